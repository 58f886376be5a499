#include "fairness/seeds.h"

#include <algorithm>

#include "fairness/hash.h"

namespace fairdeal {

bool is_player_seed(std::string_view seed, Mode mode) {
  const std::size_t shortest = hashes_seeds_first(mode) ? min_sealed_seed : 1;
  return seed.size() >= shortest && seed.size() <= max_player_seed &&
         std::ranges::all_of(seed, [](char c) {
           return (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') ||
                  c == '_' || c == '-';
         });
}

bool is_hash(std::string_view text) { return is_hex(text, 2 * sizeof(Digest)); }

std::string joined_seeds(std::span<const PlayerSeed> seeds) {
  std::vector<std::string_view> sorted;
  sorted.reserve(seeds.size());
  for (const PlayerSeed& player : seeds) sorted.emplace_back(player.seed);
  std::ranges::sort(sorted);

  std::string joined;
  for (const std::string_view seed : sorted) joined.append(seed).push_back(':');
  if (!joined.empty()) joined.pop_back();
  return joined;
}

std::string table_seed_of(std::span<const PlayerSeed> seeds) { return sha256(joined_seeds(seeds)); }

std::vector<Seat> withheld_seats(std::span<const SeedHash> hashes,
                                 std::span<const PlayerSeed> seeds) {
  std::vector<Seat> withheld;
  for (const SeedHash& locked : hashes) {
    if (std::ranges::find(seeds, locked.seat, &PlayerSeed::seat) == seeds.end()) {
      withheld.push_back(locked.seat);
    }
  }
  return withheld;
}

}  // namespace fairdeal
