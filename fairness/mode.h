#pragma once

#include <array>
#include <string_view>

#include "engine/names.h"

namespace fairdeal {

// How a table's decks are made and proved: see docs/fairness.md.
enum class Mode { table_seed, per_hand, sealed, csprng };

constexpr std::array<std::string_view, 4> names_of(Mode) {
  return {"table-seed", "per-hand", "sealed", "csprng"};
}

// The table shows a current and a next commitment, and takes players' seeds.
constexpr bool has_commitments(Mode mode) { return mode != Mode::csprng; }

// Players send a seed's hash first, and the seed itself only after the lock.
constexpr bool hashes_seeds_first(Mode mode) { return mode == Mode::sealed; }

// The dealer rotates after every hand.
constexpr bool period_is_one_hand(Mode mode) { return mode != Mode::table_seed; }

// A rotation publishes the server seed, and with it every card of the period.
constexpr bool reveals_seed(Mode mode) {
  return mode == Mode::table_seed || mode == Mode::per_hand;
}

}  // namespace fairdeal
