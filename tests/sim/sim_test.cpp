#include <optional>

#include <gtest/gtest.h>

#include "engine/game.h"
#include "fairness/mode.h"
#include "tests/sim/simulation.h"

namespace fairdeal::sim {
namespace {

std::optional<Promise> broken_by(Plant plant) {
  try {
    simulate({.hands = 20, .crashes = 0, .plant = plant});
  } catch (const BrokenPromise& broken) {
    return broken.promise;
  }
  return std::nullopt;
}

TEST(Simulator, ThePromisesHoldInEveryGameAndMode) {
  Tally total;
  for (std::uint64_t seed = 1; seed <= 8; ++seed) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    for (const auto& [name, count] : simulate({.seed = seed, .hands = 250, .crashes = 10})) {
      total[name] += count;
    }
  }
  for (const Game& game : games) {
    for (const std::string_view mode : names_of(Mode{})) {
      EXPECT_GT(total[fmt::format("hands: {} {}", game.id, mode)], 0) << game.id << " " << mode;
    }
  }
  for (const char* name : {"hands resumed", "power cuts", "failed commits that had happened",
                           "further crashes during recovery", "hands voided by a restore",
                           "told: action, timed out", "told: waiting_list", "told: rotation"}) {
    EXPECT_GT(total[name], 0) << name;
  }
}

TEST(Simulator, ASeedReplaysItsRun) {
  const Plan plan{.seed = 9, .hands = 60, .crashes = 4};
  EXPECT_EQ(simulate(plan), simulate(plan));
}

TEST(Simulator, CatchesASendBeforeItsSync) {
  EXPECT_EQ(broken_by(Plant::early_send), Promise::durable);
}

TEST(Simulator, CatchesALostChip) { EXPECT_EQ(broken_by(Plant::lost_chip), Promise::conserved); }

TEST(Simulator, CatchesALeakedCard) { EXPECT_EQ(broken_by(Plant::leaked_card), Promise::secret); }

}  // namespace
}  // namespace fairdeal::sim
