#include "server/room/game_thread.h"

#include <future>

#include <gtest/gtest.h>

#include "server/room/room.h"
#include "storage/store.h"
#include "tests/support/seeded_entropy.h"
#include "tests/support/temp_directory.h"

namespace fairdeal {
namespace {

// What is queued before start() makes one batch.
class GameThreadTest : public testing::Test {
 protected:
  // Runs until a completion or a failure sets `ended`.
  std::string run() {
    game.start(
        [this](Released released) {
          for (Outbound& outbound : released.frames) log.push_back(std::move(outbound.frame));
        },
        [this](const std::string& cause) { ended.set_value(cause); });
    std::string how = ended.get_future().get();
    game.stop();
    return how;
  }

  static Inbound ping() { return {1, Request{.id = 1, .op = op::Ping{}}}; }

  TempDirectory directory;
  SeededEntropy entropy{1};
  Store store{
      {.directory = directory.path(), .key_file = directory.path() / "key", .checkpoint_pages = 64},
      entropy};
  Room room{{}, store, entropy, system_time()};
  std::vector<std::string> log;
  std::promise<std::string> ended;
  GameThread game{room};
};

TEST_F(GameThreadTest, AFullQueuePushesBackAndLosesNothing) {
  EXPECT_TRUE(game.submit({{1, Connected{"a"}}}, [this] { log.emplace_back("not asked for"); }));
  const std::vector pings(GameThread::max_waiting_requests, ping());
  EXPECT_FALSE(game.submit(pings, [this] { log.emplace_back("resume"); }));
  game.post([this](Room&, Time) { return [this] { ended.set_value(log.back()); }; });

  const std::string last_before_completion = run();
  EXPECT_EQ(std::ranges::count(last_before_completion, '{'), std::ssize(pings));
  EXPECT_EQ(log, (std::vector<std::string>{"resume", last_before_completion}));
}

TEST_F(GameThreadTest, AFailedBatchReleasesNothingAndIsTheLast) {
  game.submit({{1, Connected{"a"}}, ping()}, nullptr);
  game.post([this](Room&, Time) { return [this] { log.emplace_back("completed"); }; });
  game.post([](Room&, Time) -> GameThread::Completion { throw std::runtime_error("disk full"); });

  EXPECT_EQ(run(), "disk full");
  EXPECT_TRUE(log.empty());
  EXPECT_FALSE(game.submit({ping()}, nullptr));
}

TEST_F(GameThreadTest, RefusesATaskWhenTooManyWait) {
  const GameThread::Task nothing = [](Room&, Time) { return nullptr; };
  for (std::size_t i = 0; i < GameThread::max_waiting_tasks; ++i) ASSERT_TRUE(game.post(nothing));
  EXPECT_FALSE(game.post(nothing));
}

}  // namespace
}  // namespace fairdeal
