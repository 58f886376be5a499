#include "engine/pots.h"

#include <algorithm>

namespace fairdeal {
namespace {

// The next amount above `floor` at which a live hand is all-in.
Chips next_all_in(std::span<const Stake> stakes, Chips floor, Chips otherwise) {
  Chips level = otherwise;
  for (const Stake& stake : stakes) {
    if (!stake.folded && stake.stack == no_chips && stake.contributed > floor) {
      level = std::min(level, stake.contributed);
    }
  }
  return level;
}

}  // namespace

std::optional<Payout> uncalled_bet(std::span<const Stake> stakes) {
  const Stake& top = *std::ranges::max_element(stakes, {}, &Stake::contributed);
  Chips matched = no_chips;
  for (const Stake& stake : stakes) {
    if (stake.seat != top.seat) matched = std::max(matched, stake.contributed);
  }
  if (matched == top.contributed) return std::nullopt;
  return Payout{top.seat, top.contributed - matched};
}

std::vector<Pot> build_pots(std::span<const Stake> stakes, Chips dead) {
  const Chips top = std::ranges::max(stakes, {}, &Stake::contributed).contributed;
  std::vector<Pot> pots;
  pots.reserve(4);  // enough for nearly every hand
  // The first floor is below zero, because a player can be all-in on dead money alone.
  for (Chips floor{-1}; floor < top;) {
    const Chips level = next_all_in(stakes, floor, top);
    Pot pot{.amount = pots.empty() ? dead : no_chips};
    for (const Stake& stake : stakes) {
      const Chips from = std::max(floor, no_chips);
      pot.amount += std::clamp(stake.contributed, from, level) - from;
      // A hand with chips behind can have put in less only if all who put in more have folded.
      const bool covers = stake.contributed >= level || stake.stack > no_chips;
      if (!stake.folded && covers) pot.eligible.push_back(stake.seat);
    }
    if (pot.eligible.empty() && !pots.empty()) {
      pots.back().amount += pot.amount;  // only folded players put in this much
    } else {
      pots.push_back(pot);
    }
    floor = level;
  }
  return pots;
}

Chips take_rake(Rake rake, std::span<Pot> pots) {
  Chips called = no_chips;
  for (const Pot& pot : pots) called += pot.amount;
  // In two parts, because the plain product can pass 2^63.
  const Chips share{called.value / Rake::whole_pot * rake.basis_points +
                    called.value % Rake::whole_pot * rake.basis_points / Rake::whole_pot};
  const Chips total = std::min(share, rake.cap);
  Chips due = total;
  for (Pot& pot : pots) {
    pot.rake = std::min(due, pot.amount);
    due -= pot.rake;
  }
  return total;
}

void split_pot(Pot& pot, std::span<const Seat> winners) {
  INVARIANT(!winners.empty());
  const std::int64_t prize = (pot.amount - pot.rake).value;
  const std::int64_t ways = std::ssize(winners);
  for (std::int64_t i = 0; i < ways; ++i) {
    pot.winners.push_back({winners[i], Chips{prize / ways + (i < prize % ways ? 1 : 0)}});
  }
}

}  // namespace fairdeal
