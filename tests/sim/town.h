#pragma once

#include <map>
#include <string>
#include <vector>

#include "server/room/room.h"
#include "tests/support/random_hands.h"

namespace fairdeal::sim {

inline constexpr std::string_view real_money = "usd";

// What everyone in a simulation shares.
struct Town {
  Dice dice;
  Time now{Millis{1'800'000'000'000}};
  std::vector<TableStatus> lobby;  // a little out of date
  std::map<std::string, std::string> invites;

  const auto& pick(const auto& items) { return items[dice.roll(0, std::ssize(items) - 1)]; }
  Time within(std::int64_t millis) { return now + Millis{dice.roll(0, millis)}; }
};

}  // namespace fairdeal::sim
