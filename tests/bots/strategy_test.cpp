#include "server/bots/strategy.h"

#include <gtest/gtest.h>

#include "server/bots/tally.h"

namespace fairdeal::bots {
namespace {

template <class Cards>
Cards cards(std::string_view text) {
  Cards list;
  for (std::size_t at = 0; at < text.size(); at += 3)
    list.push_back(*parse_card(text.substr(at, 2)));
  return list;
}

Situation holding(std::string_view hole, std::string_view board = "", Game game = nlhe) {
  return {game, Chips{2}, cards<HoleCards>(hole), cards<Board>(board), 1};
}

int times_in_a_hundred(ActionKind kind, const Situation& situation, const Options& options) {
  Random random(1);
  int times = 0;
  for (int i = 0; i < 100; ++i) times += decide(situation, options, 200, random).kind == kind;
  return times;
}

const Options facing_a_pot_bet{Seat{1}, Chips{40}, Chips{20}, RaiseRange{Chips{40}, Chips{45}}};

TEST(Strategy, KnowsWhatAHandIsWorth) {
  Random random(1);
  EXPECT_NEAR(equity(holding("As Ah"), 20'000, random), 0.852, 0.01);
  EXPECT_NEAR(equity(holding("3s 2h"), 20'000, random), 0.323, 0.01);
  EXPECT_EQ(equity(holding("2c 3c", "As Ks Qs Js Ts"), 100, random), 0.5);
}

TEST(Strategy, RaisesAcesAndFoldsRagsToABet) {
  EXPECT_EQ(times_in_a_hundred(ActionKind::raise, holding("As Ah"), facing_a_pot_bet), 100);
  EXPECT_EQ(times_in_a_hundred(ActionKind::fold, holding("7s 2h"), facing_a_pot_bet), 100);
}

TEST(Strategy, OneSpadeIsNoFlushInOmaha) {
  const std::string_view board = "Ks Qs 9s 7s Jd";
  EXPECT_EQ(times_in_a_hundred(ActionKind::fold, holding("As 2h", board), facing_a_pot_bet), 0);
  EXPECT_GT(
      times_in_a_hundred(ActionKind::fold, holding("As 2h 3d 4c", board, plo), facing_a_pot_bet),
      90);
}

TEST(Strategy, NeverFoldsWhenItCanCheck) {
  const Options free{Seat{1}, Chips{4}, no_chips, std::nullopt};
  EXPECT_EQ(times_in_a_hundred(ActionKind::check, holding("7s 2h", "Ad Kd Qc"), free), 100);
}

TEST(Strategy, RaisesNoMoreThanItMay) {
  Random random(1);
  EXPECT_EQ(decide(holding("As Ah"), facing_a_pot_bet, 200, random),
            (Action{ActionKind::raise, Chips{45}}));
}

TEST(Latencies, GivePercentilesToOnePercent) {
  Latencies latencies;
  EXPECT_EQ(latencies.percentile(0.5), 0);
  for (int ms = 1; ms <= 1'000; ++ms) latencies.add(std::chrono::milliseconds(ms));
  EXPECT_NEAR(latencies.percentile(0.5), 500, 5);
  EXPECT_NEAR(latencies.percentile(0.99), 990, 10);
  EXPECT_NEAR(latencies.percentile(1), 1'000, 10);
}

}  // namespace
}  // namespace fairdeal::bots
