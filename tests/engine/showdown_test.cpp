#include <gtest/gtest.h>

#include "tests/engine/scripted_hand.h"

// Stacks are listed from the button: button, small blind, big blind, under the gun.
namespace fairdeal {
namespace {

Layout royal_board() { return {{"2h 3d", "2d 3c", "2c 3h", "4h 5d", "4d 5c"}, "As Ks Qs Js Ts"}; }

Rules raked(int basis_points, Chips cap) {
  Rules rules = blinds(5, 10);
  rules.rake = {basis_points, cap};
  return rules;
}

// Heads-up, all-in before the flop, with nothing shown yet.
Hand all_in_hand() {
  Hand hand(blinds(1, 2), ScriptedHand(blinds(1, 2), {100, 100}).lineup());
  EXPECT_TRUE(hand.act({ActionKind::raise, Chips{100}}));
  EXPECT_TRUE(hand.act({ActionKind::call}));
  return hand;
}

TEST(UncalledBet, GoesBackToItsOwner) {
  ScriptedHand hand(blinds(1, 2), {100, 100, 100});
  hand.play("10 fold fold");
  EXPECT_EQ(hand->outcome().uncalled, Payout(Seat{1}, Chips{8}));
  EXPECT_EQ(hand.pots(), Amounts({5}));
  EXPECT_EQ(hand.stacks(), Amounts({103, 99, 98}));
}

TEST(UncalledBet, IsWhatNoShortStackCouldMatch) {
  ScriptedHand hand(blinds(1, 2), {100, 10, 6}, {{"Qs Qh", "Ks Kh", "As Ah"}});
  hand.play("100 call call");
  EXPECT_EQ(hand->outcome().uncalled, Payout(Seat{1}, Chips{90}));
  EXPECT_EQ(hand.stacks(), Amounts({90, 8, 18}));
}

TEST(SidePots, AShortStackWinsOnlyWhatItCovers) {
  ScriptedHand hand(blinds(25, 50), {100, 1000, 1000});
  hand.play("100 call call");
  EXPECT_EQ(ScriptedHand(hand).check_down().stacks(), Amounts({300, 900, 900}));
  EXPECT_EQ(hand.play("200 call").check_down().stacks(), Amounts({300, 1100, 700}));
  EXPECT_EQ(hand.pots(), Amounts({300, 400}));
}

TEST(SidePots, TheOthersPlayOnAndTheAllInIsNeverAsked) {
  ScriptedHand hand(blinds(5, 10), {50, 1000, 1000});
  hand.play("50 call call");
  for (const Street street : {Street::flop, Street::turn, Street::river}) {
    EXPECT_EQ(hand->street(), street);
    EXPECT_EQ(hand.turn(), "seat 2: check, raise 10-950");
    EXPECT_EQ(hand.play("check").turn(), "seat 3: check, raise 10-950");
    hand.play("check");
  }
  EXPECT_EQ(hand.stacks(), Amounts({150, 950, 950}));
}

TEST(SidePots, TheLastPlayerInASidePotTakesItAndTheMainPotIsShownDown) {
  ScriptedHand hand(blinds(5, 10), {50, 1000, 1000});
  EXPECT_EQ(hand.play("50 200 call fold").turn(), "over");
  EXPECT_EQ(hand.showdown(), "3 shows, 1 shows");
  EXPECT_EQ(hand.pots(), Amounts({150, 300}));
  EXPECT_EQ(hand.stacks(), Amounts({150, 800, 1100}));
}

TEST(SidePots, AFoldedPlayersChipsCloseNoPot) {
  ScriptedHand hand(blinds(50, 100), {10'000, 10'000, 10'000, 10'000, 10'000}, royal_board());
  hand.play("200 10000 call call fold fold");
  EXPECT_EQ(hand.pots(), Amounts({30'300}));
  EXPECT_EQ(hand.stacks(), Amounts({10'100, 10'100, 9'900, 9'800, 10'100}));
}

TEST(OddChips, GoToTheWinnerNearestTheButtonsLeft) {
  ScriptedHand hand(blinds(1, 2), {100, 100, 100}, royal_board());
  EXPECT_EQ(hand.play("call fold").check_down().stacks(), Amounts({100, 99, 101}));
}

TEST(OddChips, GoOneEach) {
  ScriptedHand hand(blinds(2, 5), {100, 100, 100, 100}, royal_board());
  EXPECT_EQ(hand.play("call call fold").check_down().stacks(), Amounts({100, 98, 101, 101}));
}

TEST(OddChips, EachPotIsSplitByItself) {
  // Seats 3 and 4 tie. As one pot, the 24 chips would split evenly.
  ScriptedHand hand(blinds(1, 2), {3, 3, 100, 100, 100},
                    {{"4s 5h", "4h 5s", "As Kh", "Ah Ks", "6s 4d"}});
  hand.play("6 call call call call").check_down();
  EXPECT_EQ(hand.pots(), Amounts({15, 9}));
  EXPECT_EQ(hand.stacks(), Amounts({0, 0, 107, 105, 94}));
}

TEST(Omaha, PlaysExactlyTwoHoleCards) {
  // One spade makes no flush, and loses to a pair.
  ScriptedHand hand(blinds(1, 2, plo), {100, 100},
                    {{"As Kh Qd 4c", "2h 2d 8c 8d"}, "3s 7s 9s Js 6h"});
  EXPECT_EQ(hand.play("call").check_down().stacks(), Amounts({98, 102}));
}

TEST(Showdown, TheRiversLastRaiserShowsFirst) {
  ScriptedHand hand(blinds(1, 2), {100, 100, 100});
  hand.play("call call check check check check check check check 2 10 call call");
  EXPECT_EQ(hand.showdown(), "3 shows, 1 shows, 2 mucks");
}

TEST(Showdown, WithoutARiverBetItStartsLeftOfTheButton) {
  ScriptedHand hand(blinds(1, 2), {100, 100, 100});
  hand.play("call call check check check check check check 10 call call").check_down();
  EXPECT_EQ(hand.showdown(), "2 shows, 3 mucks, 1 shows");
}

TEST(Showdown, AHandThatTiesIsShown) {
  ScriptedHand hand(blinds(1, 2), {100, 100}, royal_board());
  EXPECT_EQ(hand.play("call").check_down().showdown(), "2 shows, 1 shows");
}

TEST(Showdown, AHandThatCanWinOnlyASidePotIsShown) {
  ScriptedHand hand(blinds(1, 2), {100, 10, 100}, {{"Qs Qh", "As Ah", "Ks Kh"}});
  EXPECT_EQ(hand.play("20 call call").check_down().showdown(), "2 shows, 3 shows, 1 mucks");
  EXPECT_EQ(hand.stacks(), Amounts({80, 30, 100}));
}

TEST(Showdown, WhenNoMoreBettingIsPossibleEveryHandIsShownBeforeTheBoard) {
  Hand hand = all_in_hand();
  EXPECT_TRUE(hand.all_in());
  EXPECT_EQ(hand.phase(), HandPhase::showdown);
  EXPECT_TRUE(hand.board().empty());
  EXPECT_EQ(ScriptedHand(blinds(1, 2), {100, 100, 100}).play("100 call call").showdown(),
            "1 shows, 2 shows, 3 shows");
}

TEST(Showdown, AnUnopposedWinnerIsNotAskedToShow) {
  ScriptedHand hand(blinds(1, 2), {100, 100});
  EXPECT_EQ(hand.play("call check check check check check 10 fold").turn(), "over");
  EXPECT_EQ(hand.showdown(), "");
}

TEST(Showdown, AMuckGivesUpThePot) {
  Hand hand = all_in_hand();
  ASSERT_TRUE(hand.muck(Seat{1}));
  EXPECT_EQ(hand.stack(Seat{2}), Chips{200});
}

TEST(Showdown, WrongCardsAreRefused) {
  Hand hand = all_in_hand();
  EXPECT_EQ(hand.show(Seat{1}, cards("As")).error(), Violation::wrong_card_count);
  EXPECT_EQ(hand.show(Seat{1}, cards("As As")).error(), Violation::repeated_card);
  EXPECT_EQ(hand.show(Seat{3}, cards("As Ah")).error(), Violation::no_hand_to_show);
  ASSERT_TRUE(hand.show(Seat{1}, cards("As Ah")));
  EXPECT_EQ(hand.muck(Seat{1}).error(), Violation::no_hand_to_show);
  ASSERT_TRUE(hand.show(Seat{2}, cards("Ks Kh")));
  EXPECT_EQ(hand.muck(Seat{2}).error(), Violation::no_showdown_due);
  EXPECT_EQ(hand.deal(cards("2c 7d")).error(), Violation::wrong_card_count);
  EXPECT_EQ(hand.deal(cards("2c 7d Kh")).error(), Violation::repeated_card);
  for (const auto* street : {"2c 7d 9h", "3s", "Jd"}) ASSERT_TRUE(hand.deal(cards(street)));
  EXPECT_EQ(hand.deal(cards("4d")).error(), Violation::no_board_due);
}

TEST(Rake, IsOffByDefault) {
  ScriptedHand hand(blinds(5, 10), {1000, 1000});
  EXPECT_EQ(hand.play("1000 call").stacks(), Amounts({2000, 0}));
}

TEST(Rake, IsAShareOfTheCalledChipsRoundedDown) {
  ScriptedHand hand(raked(500, Chips{100}), {1000, 1000});
  hand.play("39 call 500 fold");
  EXPECT_EQ(hand->outcome().rake, Chips{3});
  EXPECT_EQ(hand.stacks(), Amounts({961, 1036}));
}

TEST(Rake, StopsAtTheCap) {
  ScriptedHand hand(raked(500, Chips{30}), {1000, 1000});
  EXPECT_EQ(hand.play("1000 call").stacks(), Amounts({1970, 0}));
}

TEST(Rake, ComesFromTheMainPotFirst) {
  ScriptedHand hand(raked(500, Chips{1000}), {10, 1000, 1000});
  hand.play("call 1000 call");
  EXPECT_EQ(hand->outcome().pots[0].rake, Chips{30});
  EXPECT_EQ(hand->outcome().pots[1].rake, Chips{70});
  EXPECT_EQ(hand.stacks(), Amounts({0, 1910, 0}));
}

TEST(Rake, IsNeverTakenWithoutAFlop) {
  ScriptedHand hand(raked(500, Chips{100}), {1000, 1000});
  EXPECT_EQ(hand.play("100 300 fold").stacks(), Amounts({900, 1100}));
}

TEST(Rake, IsExactInTheLargestPot) {
  const std::int64_t half = max_chips.value / 2;
  ScriptedHand hand(raked(9'999, max_chips), {half, half});
  hand.play(std::to_string(half) + " call");
  EXPECT_EQ(hand.stacks(), Amounts({900'719'925'475, 0}));
}

}  // namespace
}  // namespace fairdeal
