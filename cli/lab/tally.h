#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "cli/lab/sources.h"
#include "engine/card.h"

namespace fairdeal {

// Fewer would leave too few cards in each cell for a chi-square test.
inline constexpr std::int64_t min_lab_decks = 1'000;

// 128 MiB of fingerprints. A longer run keeps a sample.
inline constexpr std::int64_t max_fingerprints = 1 << 24;

using CountGrid = std::array<std::array<std::int64_t, deck_size>, deck_size>;

// What the tests need to know of a run of decks.
struct Tally {
  std::int64_t decks = 0;
  CountGrid card_at{};                         // [card][index]
  CountGrid followed_by{};                     // [card][next card], with the deck as a ring
  std::array<std::int64_t, deck_size> runs{};  // [ascending runs - 1]
  std::array<std::int64_t, 9> categories{};    // [HandCategory] of the first seat's seven cards
  double serial_correlations = 0;              // summed over each deck and the one before
  std::int64_t fingerprinted = 0;              // decks compared with one another
  std::int64_t sampling = 1;                   // one fingerprint in so many is kept
  std::int64_t duplicates = 0;                 // among those kept
};

Tally tally_decks(const DeckSource& next_deck, std::int64_t count,
                  std::int64_t fingerprint_limit = max_fingerprints);

}  // namespace fairdeal
