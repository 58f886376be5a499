#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/seat.h"
#include "fairness/mode.h"

// What players add to a deal. Lists are in seat order.
namespace fairdeal {

inline constexpr std::size_t max_player_seed = 64;

// A sealed seed's hash is public before the seed is, so a short one could be guessed.
inline constexpr std::size_t min_sealed_seed = 32;

struct PlayerSeed {
  Seat seat;
  std::string seed;

  friend bool operator==(const PlayerSeed&, const PlayerSeed&) = default;
};

struct SeedHash {
  Seat seat;
  std::string seed_hash;

  friend bool operator==(const SeedHash&, const SeedHash&) = default;
};

// What a sealed table signs when seeds close, before any player opens a seed.
struct Lock {
  std::int64_t nonce = 0;
  std::string commitment;
  std::vector<Seat> seats;
  std::vector<SeedHash> seed_hashes;

  friend bool operator==(const Lock&, const Lock&) = default;
};

// 1 to 64 of A-Z a-z 0-9 _ -, and in sealed at least 32.
bool is_player_seed(std::string_view seed, Mode mode);

// 64 lowercase hex digits, as are commitments, seed hashes and server seeds.
bool is_hash(std::string_view text);

// The seeds sorted by byte and joined with ':'.
std::string joined_seeds(std::span<const PlayerSeed> seeds);

// sha256(joined seeds).
std::string table_seed_of(std::span<const PlayerSeed> seeds);

// The seats that locked a hash and sent no seed.
std::vector<Seat> withheld_seats(std::span<const SeedHash> hashes,
                                 std::span<const PlayerSeed> seeds);

}  // namespace fairdeal
