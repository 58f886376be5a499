#include "server/admin/collusion.h"

#include <algorithm>
#include <random>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "proto/printable.h"

namespace fairdeal {
namespace {

constexpr Chips full_stack{200};

// At 1/2, `loser` pays `winner`, and the `others` fold for nothing.
HandRecord payment(const std::string& loser, const std::string& winner, std::int64_t chips,
                   const std::vector<std::string>& others = {}) {
  HandRecord hand{.table_rules = {{nlhe, Chips{1}, Chips{2}}, 6, "play"}};
  hand.players = {{Seat{1}, loser, full_stack, full_stack - Chips{chips}},
                  {Seat{2}, winner, full_stack, full_stack + Chips{chips}}};
  for (const std::string& other : others) {
    const Seat seat{static_cast<int>(hand.players.size()) + 1};
    hand.players.push_back({seat, other, full_stack, full_stack});
  }
  return hand;
}

HandRecord fold_after(std::int64_t staked, std::int64_t raised_to,
                      const std::string& winner = "boss") {
  HandRecord hand = payment("mule", winner, staked);
  hand.actions = {{Seat{1}, Street::preflop, ActionKind::raise, Chips{staked}},
                  {Seat{2}, Street::preflop, ActionKind::raise, Chips{raised_to}},
                  {Seat{1}, Street::preflop, ActionKind::fold, Chips{staked}}};
  return hand;
}

Sitting stay(const std::string& player, std::int64_t table, int from, int to) {
  return {.player = player,
          .table = {table},
          .address = "home of " + player,
          .sat = Time{std::chrono::hours{from}},
          .left = Sitting::Left{.time = Time{std::chrono::hours{to}}}};
}

std::vector<SuspectPair> suspects_after(int times, const std::vector<HandRecord>& hands) {
  CollusionFinder finder;
  for (int i = 0; i < times; ++i) {
    for (const HandRecord& hand : hands) finder.add({1}, hand);
  }
  return finder.suspects();
}

TEST(Collusion, LosingToOnePlayerAloneIsOneWay) {
  const auto found = suspects_after(
      30, {payment("mule", "boss", 100, {"ann"}), payment("mule", "ann", 10, {"boss"}),
           payment("ann", "mule", 10, {"boss"})});
  ASSERT_EQ(found.size(), 1);
  EXPECT_EQ(found[0].from + found[0].to, "muleboss");
  EXPECT_TRUE(found[0].one_way);
  EXPECT_EQ(found[0].big_blinds, 1'500);
  EXPECT_EQ(found[0].hands, 90);
}

TEST(Collusion, LosingToEveryoneOrBeatingEveryoneIsNot) {
  EXPECT_TRUE(
      suspects_after(99, {payment("fish", "ann", 90, {"bo"}), payment("fish", "bo", 60, {"ann"})})
          .empty());
  EXPECT_TRUE(
      suspects_after(99, {payment("ann", "shark", 90, {"bo"}), payment("bo", "shark", 60, {"ann"})})
          .empty());
}

TEST(Collusion, ThreeSurrendersAreEnoughButOrdinaryFoldsAreNot) {
  EXPECT_EQ(suspects_after(3, {fold_after(190, 200)}).size(), 1);
  EXPECT_TRUE(suspects_after(2, {fold_after(190, 200)}).empty());
  EXPECT_TRUE(suspects_after(3, {fold_after(60, 200)}).empty());
}

TEST(Collusion, SurrenderingToEveryoneIsOnlyBadPlay) {
  EXPECT_TRUE(suspects_after(5, {fold_after(190, 200), fold_after(190, 200, "ann")}).empty());
}

TEST(Collusion, LuckAloneRarelyRaisesAnAlarm) {
  std::mt19937 dice(1);
  int alarms = 0;
  for (int report = 0; report < 300; ++report) {
    CollusionFinder finder;
    for (int hand = 0; hand < 300; ++hand) {
      std::vector<std::string> players{"a", "b", "c", "d", "e", "f"};
      std::ranges::shuffle(players, dice);
      const std::int64_t chips = dice() % 10 == 0 ? 200 : 6;
      finder.add({1}, payment(players[0], players[1], chips, {players.begin() + 2, players.end()}));
    }
    alarms += !finder.suspects().empty();
  }
  EXPECT_LE(alarms, 3);
}

// On twenty evenings ann joins each busy table in turn. Bo follows her, or keeps to the first.
std::vector<SuspectPair> after_evenings(std::int64_t tables, bool follows) {
  CollusionFinder finder;
  for (std::int64_t table = 1; table <= tables; ++table) {
    finder.add({table}, payment("ann", "bo", 0));
  }
  for (std::int64_t table = 1; table <= tables; ++table) {
    finder.add(stay("regular " + std::to_string(table), table, 0, 1'000));
  }
  for (int evening = 1; evening <= 20; ++evening) {
    const int start = evening * 10;
    finder.add(stay("ann", evening % tables + 1, start, start + 5));
    finder.add(stay("bo", follows ? evening % tables + 1 : 1, start + 1, start + 5));
  }
  return finder.suspects();
}

TEST(Collusion, FollowingAPlayerFromTableToTableIsSittingTogether) {
  const auto found = after_evenings(4, true);
  ASSERT_EQ(found.size(), 1);
  EXPECT_TRUE(found[0].sit_together);
  EXPECT_FALSE(found[0].one_way || found[0].shared_address);
  EXPECT_EQ(found[0].meetings, 20);
  EXPECT_EQ(found[0].chance_meetings, 5);
}

TEST(Collusion, MeetingByChanceOrAtTheOnlyTableIsNot) {
  EXPECT_TRUE(after_evenings(4, false).empty());
  EXPECT_TRUE(after_evenings(1, true).empty());
}

TEST(Collusion, SittingDownAgainAtOnceIsTheSameVisit) {
  CollusionFinder finder;
  for (std::int64_t table = 1; table <= 4; ++table) {
    finder.add({table}, payment("regular 1", "ann", 0));
    finder.add(stay("regular " + std::to_string(table), table, 0, 1'000));
  }
  for (int hour = 1; hour <= 20; ++hour) finder.add(stay("ann", 1, hour, hour + 1));
  EXPECT_TRUE(finder.suspects().empty());
}

TEST(Collusion, AnAddressCountsOnlyBetweenThoseWhoPlayedTogether) {
  CollusionFinder finder;
  finder.add({1}, payment("ann", "bo", 2));
  finder.add({1}, payment("cy", "dee", 2));
  for (const char* player : {"ann", "bo", "cy"}) {
    finder.add({.player = player, .table = {1}, .address = "192.0.2.1"});
  }
  const auto found = finder.suspects();
  ASSERT_EQ(found.size(), 1);
  EXPECT_EQ(found[0].from + found[0].to, "annbo");
  EXPECT_TRUE(found[0].shared_address);
}

TEST(PlainText, ControlCharactersCannotForgeALine) {
  EXPECT_EQ(on_one_line("a\nb\x1b[2J\u009b \u00a3\u00e9"), "a?b?[2J? \u00a3\u00e9");
  EXPECT_EQ(iso_time(Time{Millis{86'400'007}}), "1970-01-02T00:00:00.007Z");
}

}  // namespace
}  // namespace fairdeal
