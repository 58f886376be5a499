#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "tests/support/random_hands.h"

namespace fairdeal {

// A table of any game and stakes, where players come, go and sit out between hands. Many stacks are
// short, since that is where the rules are hard.
class RandomTable {
 public:
  explicit RandomTable(Dice& dice) : dice_(dice) {
    rules_.game = games[dice.roll(0, games.size() - 1)];
    seats_ = static_cast<int>(dice.roll(2, rules_.game.most_seats));
    const std::int64_t big = dice.one_in(20) ? dice.roll(1, 1'000'000'000) : dice.roll(1, 20);
    rules_.big_blind = Chips{big};
    rules_.small_blind = Chips{dice.one_in(4) ? dice.roll(0, big) : big / 2};
    if (dice.one_in(2)) rules_.ante = Chips{dice.roll(1, big)};
    rules_.big_blind_ante = rules_.ante > no_chips && dice.one_in(2);
    if (dice.one_in(3)) rules_.rake = {static_cast<int>(dice.roll(1, 1000)), Chips{3 * big}};
  }

  const Rules& rules() const { return rules_; }
  int seats() const { return seats_; }
  const std::vector<Sitter>& sitters() const { return sitters_; }
  // Whether play stopped before the hand that `next_lineup` gave.
  bool stopped() const { return stopped_; }

  Lineup next_lineup() {
    for (stopped_ = false;; stopped_ = true) {
      for (int seat = 1; seat <= seats_; ++seat) stir(Seat{seat});
      const auto next = next_hand(rules_, last_, stopped_, sitters_);
      if (!next) continue;
      for (std::size_t i = 0; i < sitters_.size(); ++i) sitters_[i].owes = next->owed[i];
      last_ = next->lineup.positions;
      return next->lineup;
    }
  }

  Sitter& at(Seat seat) { return *std::ranges::find(sitters_, seat, &Sitter::seat); }

  void settle(const Outcome& outcome) {
    for (const auto [seat, stack] : outcome.stacks) at(seat).stack = stack;
  }

 private:
  Chips buy_in() {
    return Chips{dice_.roll(1, rules_.big_blind.value * (dice_.one_in(2) ? 4 : 60))};
  }

  void stir(Seat seat) {
    const auto place = std::ranges::lower_bound(sitters_, seat, {}, &Sitter::seat);
    if (place == sitters_.end() || place->seat != seat) {
      if (!dice_.one_in(4)) return;
      sitters_.insert(place, {.seat = seat,
                              .stack = buy_in(),
                              .waits_for_big_blind = dice_.one_in(3),
                              .owes = BlindOwed::big_blind,
                              .straddles = dice_.one_in(3)});
    } else if (dice_.one_in(20)) {
      sitters_.erase(place);
    } else if (dice_.one_in(place->sitting_out ? 2 : 20)) {
      place->sitting_out = !place->sitting_out;
    } else if (place->stack == no_chips && dice_.one_in(2)) {
      place->stack = buy_in();
    }
  }

  Dice& dice_;
  Rules rules_;
  int seats_ = 0;
  std::vector<Sitter> sitters_;
  std::optional<Positions> last_;
  bool stopped_ = false;
};

}  // namespace fairdeal
