#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/game.h"
#include "engine/lineup.h"

namespace fairdeal {

struct Payout {
  Seat seat;
  Chips amount;

  friend constexpr bool operator==(Payout, Payout) = default;
};

struct Pot {
  Chips amount;  // with its rake
  Chips rake;
  PerSeat<Seat> eligible;   // in seat order; a mucked hand still counts
  PerSeat<Payout> winners;  // from the button's left, after rake

  friend bool operator==(const Pot&, const Pot&) = default;
};

struct Outcome {
  PerSeat<SeatStack> stacks;  // final, in seat order
  std::vector<Pot> pots;      // the main pot first
  std::optional<Payout> uncalled;
  Chips rake;

  friend bool operator==(const Outcome&, const Outcome&) = default;
};

// One player's part in the pots.
struct Stake {
  Seat seat;
  Chips stack;        // what is left behind
  Chips contributed;  // bets and ante, without dead money
  bool folded = false;
};

// The bet that nobody matched, if there is one.
std::optional<Payout> uncalled_bet(std::span<const Stake> stakes);

// The pots, without rake or winners, once the uncalled bet is taken out of `contributed` and before
// it is added to `stack`. `dead` joins the main pot.
std::vector<Pot> build_pots(std::span<const Stake> stakes, Chips dead);

// Takes the rake from the main pot first, and returns its total.
Chips take_rake(Rake rake, std::span<Pot> pots);

// Shares `pot` out. Odd chips go one each to the first `winners`.
void split_pot(Pot& pot, std::span<const Seat> winners);

}  // namespace fairdeal
