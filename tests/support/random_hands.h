#pragma once

#include <algorithm>
#include <cstdint>
#include <random>

#include "engine/deal.h"
#include "engine/hand.h"

// Seeded play, for property tests and benchmarks.
namespace fairdeal {

class Dice {
 public:
  explicit Dice(std::uint64_t seed) : state_(seed) {}

  // From `least` to `most`, the same with every standard library.
  std::int64_t roll(std::int64_t least, std::int64_t most) {
    return least + static_cast<std::int64_t>(word() % static_cast<std::uint64_t>(most - least + 1));
  }
  bool one_in(std::int64_t times) { return roll(1, times) == 1; }

  Deck deck() {
    Deck cards;
    for (std::uint8_t index = 0; index < deck_size; ++index) {
      cards[index] = Card{index};
      std::swap(cards[index], cards[roll(0, index)]);
    }
    return cards;
  }

  Action action(const Options& options) {
    if (options.raise && one_in(4)) {
      const auto [least, most] = *options.raise;
      if (one_in(8)) return {ActionKind::raise, most};
      return {ActionKind::raise, one_in(4) ? Chips{roll(least.value, most.value)} : least};
    }
    if (one_in(options.call == no_chips ? 30 : 3)) return {ActionKind::fold};
    return {options.call == no_chips ? ActionKind::check : ActionKind::call};
  }

 private:
  // SplitMix64, so that a benchmark times the engine and not its dice.
  std::uint64_t word() {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
  }

  std::uint64_t state_;
};

inline const HoleCards& hole_of(const Lineup& lineup, const Deal& cards, Seat seat) {
  return cards
      .holes[std::ranges::find(lineup.players, seat, &SeatStack::seat) - lineup.players.begin()];
}

// Takes the dealer's step in a hand that is at the showdown or waits for a board.
inline void take_dealer_step(Hand& hand, const Lineup& lineup, const Deal& cards) {
  if (hand.phase() == HandPhase::dealing) {
    INVARIANT(hand.deal(cards.cards_of(hand.next_street())));
    return;
  }
  const Seat seat = hand.next_to_show();
  const HoleCards& hole = hole_of(lineup, cards, seat);
  INVARIANT(hand.must_show(hole) ? hand.show(seat, hole) : hand.muck(seat));
}

}  // namespace fairdeal
