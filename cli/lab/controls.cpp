#include "cli/lab/controls.h"

#include <cstdint>
#include <utility>

#include "fairness/draws.h"
#include "fairness/shuffle.h"

// Each control has good randomness and one flaw, so a failure is owed to that flaw alone.
namespace fairdeal {
namespace {

using FairDraws = WordDraws<EntropyBlocks>;

// A 32-bit linear congruential generator.
struct WeakDraws {
  std::uint32_t state;

  std::uint32_t below(std::uint32_t n) {
    state = state * 134'775'813 + 1;
    return static_cast<std::uint32_t>(std::uint64_t{state} * n >> 32);
  }
};

struct ByteModuloDraws {
  FairDraws& fair;

  std::uint32_t below(std::uint32_t n) { return fair.below(256) % n; }
};

// Seeded with the milliseconds since midnight. Each hand is dealt at a random time of day: on the
// real clock hundreds would share one millisecond, which would make the flaw too easy to find.
Deck weak_seed_deck(FairDraws& fair) {
  return shuffled(ordered_deck(), WeakDraws{fair.below(24 * 60 * 60 * 1000)});
}

// An insertion sort, since std::sort may crash on a comparator that tosses a coin.
Deck random_sort_deck(FairDraws& fair) {
  Deck deck = ordered_deck();
  for (std::size_t next = 1; next < deck_size; ++next) {
    for (std::size_t i = next; i > 0 && fair.below(2) == 0; --i) std::swap(deck[i], deck[i - 1]);
  }
  return deck;
}

Deck modulo_deck(FairDraws& fair) { return shuffled(ordered_deck(), ByteModuloDraws{fair}); }

Deck naive_swap_deck(FairDraws& fair) {
  Deck deck = ordered_deck();
  for (Card& card : deck) std::swap(card, deck[fair.below(deck_size)]);
  return deck;
}

}  // namespace

DeckSource control_decks(Control control, Entropy& entropy) {
  constexpr std::array shuffles{weak_seed_deck, random_sort_deck, modulo_deck, naive_swap_deck};
  return [shuffle = shuffles[static_cast<std::size_t>(control)],
          fair = FairDraws(EntropyBlocks(entropy))]() mutable { return shuffle(fair); };
}

}  // namespace fairdeal
