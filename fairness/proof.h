#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/card.h"
#include "fairness/mode.h"
#include "fairness/seeds.h"

namespace fairdeal {

using Salts = std::map<Card, std::string>;

// The `fairness` field of a hand's record. All of it is public. What a mode lacks is empty.
struct HandProof {
  Mode mode = Mode::table_seed;
  std::optional<std::string> deck_hash;                 // all but sealed
  std::optional<std::string> seed_hash;                 // all but csprng
  std::optional<std::string> next_seed_hash;            // all but csprng
  std::optional<std::string> table_seed;                // table-seed
  std::optional<std::vector<PlayerSeed>> player_seeds;  // the first hand of a period

  // Sealed only.
  std::optional<std::vector<SeedHash>> seed_hashes;
  std::optional<std::vector<Seat>> withheld;
  std::optional<std::vector<std::string>> leaves;
  std::optional<std::string> spare_seed;
  std::optional<Salts> salts;  // of the public cards; the table adds them when the hand ends

  friend bool operator==(const HandProof&, const HandProof&) = default;
};

}  // namespace fairdeal
