#include "cli/lab/tally.h"

#include <algorithm>
#include <bit>

#include "engine/deal.h"
#include "engine/ranking.h"
#include "fairness/hash.h"

namespace fairdeal {
namespace {

void count_cards(Tally& tally, const Deck& deck) {
  std::size_t descents = 0;
  for (std::size_t i = 0; i < deck_size; ++i) {
    ++tally.card_at[deck[i].index][i];
    ++tally.followed_by[deck[i].index][deck[(i + 1) % deck_size].index];
    descents += i > 0 && deck[i] < deck[i - 1] ? 1 : 0;
  }
  ++tally.runs[descents];
}

HandCategory first_seat_category(const Deck& deck) {
  const Deal heads_up = deal(deck, 2, 2);
  return rank_cards(CardSet::of(heads_up.holes[0]) | CardSet::of(heads_up.board)).category();
}

// Spearman's coefficient.
double rank_correlation(const Deck& a, const Deck& b) {
  int squares = 0;
  for (std::size_t i = 0; i < deck_size; ++i) {
    const int gap = a[i].index - b[i].index;
    squares += gap * gap;
  }
  return 1 - 6.0 * squares / (deck_size * (deck_size * deck_size - 1));
}

std::uint64_t fingerprint_of(const Deck& deck) {
  const Digest digest =
      Sha256().add({reinterpret_cast<const char*>(deck.data()), sizeof(deck)}).digest();
  return std::bit_cast<std::array<std::uint64_t, 4>>(digest)[0];
}

}  // namespace

Tally tally_decks(const DeckSource& next_deck, std::int64_t count, std::int64_t fingerprint_limit) {
  Tally tally{.decks = count, .sampling = (count - 1) / fingerprint_limit + 1};
  std::vector<std::uint64_t> fingerprints;
  fingerprints.reserve(static_cast<std::size_t>(std::min(count, fingerprint_limit)));
  Deck previous{};
  for (std::int64_t dealt = 0; dealt < count; ++dealt) {
    const Deck deck = next_deck();
    count_cards(tally, deck);
    ++tally.categories[static_cast<std::size_t>(first_seat_category(deck))];
    if (dealt > 0) tally.serial_correlations += rank_correlation(previous, deck);
    previous = deck;

    // Sampling by fingerprint keeps both copies of a repeated deck, however far apart they fall.
    const std::uint64_t fingerprint = fingerprint_of(deck);
    if (fingerprint % static_cast<std::uint64_t>(tally.sampling) == 0 &&
        std::ssize(fingerprints) < fingerprint_limit) {
      fingerprints.push_back(fingerprint);
    }
  }
  std::ranges::sort(fingerprints);
  tally.fingerprinted = std::ssize(fingerprints);
  tally.duplicates = std::ssize(std::ranges::unique(fingerprints));
  return tally;
}

}  // namespace fairdeal
