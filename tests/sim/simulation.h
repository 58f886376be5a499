#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "tests/sim/promise.h"

// Drives the real room and store with seeded clients, a fake clock and a disk that fails.
namespace fairdeal::sim {

// Faults that the harness can add, to show that its checks bite.
enum class Plant { nothing, early_send, lost_chip, leaked_card };

struct Plan {
  std::uint64_t seed = 1;
  std::int64_t hands = 1'000;  // at least
  std::int64_t crashes = 10;   // likewise
  Plant plant = Plant::nothing;
};

// How often each thing happened, by name.
using Tally = std::map<std::string, std::int64_t>;

// The same plan gives the same run. Throws BrokenPromise.
Tally simulate(const Plan& plan);

}  // namespace fairdeal::sim
