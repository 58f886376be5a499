#include <gtest/gtest.h>

#include "tests/engine/scripted_hand.h"

// Stacks are listed from the button: button, small blind, big blind, under the gun.
namespace fairdeal {
namespace {

Lineup with_straddler(const Rules& rules, const Amounts& stacks, int seat) {
  auto sitters = sitters_with(stacks);
  sitters[seat - 1].straddles = true;
  return next_hand(rules, {}, false, sitters).value().lineup;
}

Rules with_ante(Rules rules, std::int64_t ante, bool big_blind_pays = false) {
  rules.ante = Chips{ante};
  rules.big_blind_ante = big_blind_pays;
  return rules;
}

TEST(Turns, StartAfterTheBigBlindAndThenLeftOfTheButton) {
  ScriptedHand hand(blinds(1, 2), {100, 100, 100, 100});
  EXPECT_EQ(hand.turn(), "seat 4: call 2, raise 4-100");
  EXPECT_EQ(hand.play("call call").turn(), "seat 2: call 1, raise 4-100");
  EXPECT_EQ(hand.play("call").turn(), "seat 3: check, raise 4-100");
  EXPECT_EQ(hand.play("check").turn(), "seat 2: check, raise 2-98");
  EXPECT_EQ(hand->street(), Street::flop);
}

TEST(Turns, EachWrongActionHasItsReason) {
  ScriptedHand hand(blinds(1, 2), {100, 100, 100});
  EXPECT_EQ(hand.refusal_of("check"), Violation::cannot_check);
  EXPECT_EQ(hand.refusal_of("3"), Violation::raise_too_small);
  EXPECT_EQ(hand.refusal_of("-50"), Violation::raise_too_small);
  EXPECT_EQ(hand.refusal_of("101"), Violation::raise_too_large);
  EXPECT_EQ(hand.refusal_of("9223372036854775807"), Violation::raise_too_large);
  EXPECT_EQ(hand.play("call call").refusal_of("call"), Violation::nothing_to_call);
  EXPECT_EQ(hand.play("fold fold").refusal_of("check"), Violation::no_action_due);
}

TEST(MinimumRaise, IsTheLastFullBetOrRaiseOfTheStreet) {
  ScriptedHand hand(blinds(5, 10), {1000, 1000, 1000});
  EXPECT_EQ(hand.play("35").turn(), "seat 2: call 30, raise 60-1000");
  EXPECT_EQ(hand.play("100").turn(), "seat 3: call 90, raise 165-1000");
  EXPECT_EQ(hand.play("call call").turn(), "seat 2: check, raise 10-900");
  EXPECT_EQ(hand.play("12").turn(), "seat 3: call 12, raise 24-900");
}

TEST(MinimumRaise, IsAtLeastTheBigBlindOverAShortBet) {
  ScriptedHand hand(blinds(5, 10), {1000, 13, 1000});
  EXPECT_EQ(hand.play("call call check 3").turn(), "seat 3: call 3, raise 13-990");
}

TEST(MinimumRaise, IsNotLoweredByAnOpponentsShortStack) {
  ScriptedHand hand(blinds(10, 20), {1000, 200});
  EXPECT_EQ(hand.play("100 180").turn(), "seat 1: call 80, raise 260-1000");
}

TEST(ShortAllIn, IsAlwaysAllowedAndLeavesTheBettorACallOrAFold) {
  ScriptedHand hand(blinds(1, 2), {31, 200, 200});
  hand.play("call call check check check check check check check");
  ASSERT_EQ(hand->street(), Street::river);
  EXPECT_EQ(hand.play("22 call").turn(), "seat 1: call 22, raise 29");
  EXPECT_EQ(hand.play("29").turn(), "seat 2: call 7");
  EXPECT_EQ(hand.refusal_of("51"), Violation::betting_not_reopened);
}

TEST(ShortAllIn, LeavesARaiseToAPlayerWhoHasNotActed) {
  ScriptedHand hand(blinds(5, 10), {150, 1000, 1000, 1000});
  EXPECT_EQ(hand.play("100 150").turn(), "seat 2: call 145, raise 240-1000");
}

TEST(ShortAllIn, DoesNotReopenForAPlayerWhoChecked) {
  ScriptedHand hand(blinds(5, 10), {1000, 1000, 13});
  EXPECT_EQ(hand.play("call call check check 3 call").turn(), "seat 2: call 3");
}

TEST(ShortAllIn, SeveralAddUpToAFullRaiseForThoseWhoFaceThemAll) {
  // Seat 4 raises by 90. Seat 6 calls between the two all-ins.
  ScriptedHand hand(blinds(5, 10), {190, 1000, 1000, 1000, 150, 1000});
  EXPECT_EQ(hand.play("100 150 call 190 fold fold").turn(), "seat 4: call 90, raise 280-1000");
  EXPECT_EQ(hand.play("call").turn(), "seat 6: call 40");
}

TEST(ShortAllIn, SeveralThatFallOneChipShortReopenNothing) {
  ScriptedHand hand(blinds(5, 10), {189, 1000, 1000, 1000, 150, 1000});
  EXPECT_EQ(hand.play("100 150 call 189 fold fold").turn(), "seat 4: call 89");
}

TEST(ShortAllIn, AFullRaiseAlreadyCalledDoesNotCount) {
  ScriptedHand hand(blinds(1, 2), {200, 19, 200, 16});
  EXPECT_EQ(hand.play("16 call 19 call").turn(), "seat 1: call 3");
}

TEST(ShortAllIn, AStackThatOnlyCoversTheBetCannotRaise) {
  ScriptedHand hand(blinds(1, 2), {200, 20, 200});
  EXPECT_EQ(hand.play("30").turn(), "seat 2: call 19");
  EXPECT_EQ(hand.refusal_of("20"), Violation::too_short_to_raise);
}

TEST(ShortBigBlind, OthersStillCallTheFullBlind) {
  ScriptedHand hand(blinds(5, 10), {100, 100, 4}, {{"Ks Kh", "Qs Qh", "As Ah"}});
  EXPECT_EQ(hand.turn(), "seat 1: call 10, raise 20-100");
  EXPECT_EQ(hand.play("call").turn(), "seat 2: call 5, raise 20-100");
  EXPECT_EQ(hand.play("call").check_down().stacks(), Amounts({102, 90, 12}));
}

TEST(ShortBigBlind, AllInForExactlyTheBlindIsNeverAsked) {
  ScriptedHand hand(blinds(5, 10), {100, 100, 10}, {{"Ks Kh", "Qs Qh", "As Ah"}});
  hand.play("call call check check check check check check");
  EXPECT_EQ(hand.turn(), "over");
  EXPECT_EQ(hand.stacks(), Amounts({90, 90, 30}));
}

TEST(Straddle, IsTwiceTheBigBlindAndActsLast) {
  const Rules rules = blinds(1, 2);
  ScriptedHand hand(rules, with_straddler(rules, {100, 100, 100, 100}, 4));
  EXPECT_EQ(posts_of(hand.lineup()), "2 small_blind 1, 3 big_blind 2, 4 straddle 4");
  EXPECT_EQ(hand.turn(), "seat 1: call 4, raise 8-100");
  EXPECT_EQ(hand.play("call call call").turn(), "seat 4: check, raise 8-100");
  EXPECT_EQ(hand.play("check").turn(), "seat 2: check, raise 2-96");
}

TEST(Straddle, ComesFromTheButtonWhenThreePlay) {
  const Rules rules = blinds(1, 2, plo);
  ScriptedHand hand(rules, with_straddler(rules, {100, 100, 100}, 1));
  EXPECT_EQ(hand.turn(), "seat 2: call 3, raise 8-14");
}

TEST(Straddle, NeedsTheSeatAfterTheBigBlindTheChipsAndABigBetGame) {
  const std::string plain = "2 small_blind 1, 3 big_blind 2";
  EXPECT_EQ(posts_of(with_straddler(blinds(1, 2), {100, 100, 100, 100, 100}, 5)), plain);
  EXPECT_EQ(posts_of(with_straddler(blinds(1, 2), {100, 100, 100, 3}, 4)), plain);
  EXPECT_EQ(posts_of(with_straddler(blinds(1, 2, flhe), {100, 100, 100, 100}, 4)), plain);
  EXPECT_EQ(posts_of(with_straddler(blinds(1, 2), {100, 100}, 1)),
            "1 small_blind 1, 2 big_blind 2");
}

TEST(PotLimit, TheLargestRaiseIsThePotAfterCalling) {
  ScriptedHand hand(blinds(5, 10, plo), {1000, 1000, 1000});
  EXPECT_EQ(hand.turn(), "seat 1: call 10, raise 20-35");
  EXPECT_EQ(hand.play("35").turn(), "seat 2: call 30, raise 60-115");
  EXPECT_EQ(hand.play("call call").turn(), "seat 2: check, raise 10-105");
  EXPECT_EQ(hand.play("105").turn(), "seat 3: call 105, raise 210-420");
}

TEST(PotLimit, ShortBlindsCountAsFullBeforeTheFlopOnly) {
  ScriptedHand hand(blinds(5, 10, plo), {1000, 2, 3, 1000});
  EXPECT_EQ(hand.turn(), "seat 4: call 10, raise 20-35");
  EXPECT_EQ(hand.play("call call").turn(), "seat 4: check, raise 10-25");
}

TEST(PotLimit, AntesCountTowardThePot) {
  EXPECT_EQ(ScriptedHand(with_ante(blinds(5, 10, plo), 2), {100, 100, 100}).turn(),
            "seat 1: call 10, raise 20-41");
}

TEST(FixedLimit, TheBetDoublesAfterTheFlop) {
  ScriptedHand hand(blinds(5, 10, flhe), {1000, 1000});
  EXPECT_EQ(hand.turn(), "seat 1: call 5, raise 20");
  EXPECT_EQ(hand.play("call check").turn(), "seat 2: check, raise 10");
  EXPECT_EQ(hand.play("check check").turn(), "seat 2: check, raise 20");
  EXPECT_EQ(hand.play("check check 20").turn(), "seat 1: call 20, raise 40");
}

TEST(FixedLimit, AllowsABetAndThreeRaisesAndTheBigBlindIsTheBet) {
  ScriptedHand hand(blinds(5, 10, flhe), {1000, 1000, 1000});
  EXPECT_EQ(hand.play("20 30 40").turn(), "seat 1: call 20");
  EXPECT_EQ(hand.refusal_of("50"), Violation::betting_capped);
  EXPECT_EQ(hand.play("call fold 10 20 30").turn(), "seat 1: call 10, raise 40");
  EXPECT_EQ(hand.play("40").turn(), "seat 3: call 10");
}

TEST(FixedLimit, AnAllInOfHalfABetIsAFullBet) {
  ScriptedHand hand(blinds(5, 10, flhe), {1000, 1000, 15});
  EXPECT_EQ(hand.play("call call check check 5").turn(), "seat 1: call 5, raise 15");
  EXPECT_EQ(hand.play("call").turn(), "seat 2: call 5, raise 15");
  EXPECT_EQ(hand.play("15 25 35").turn(), "seat 1: call 10");
}

TEST(FixedLimit, LessThanHalfMayBeCompletedAndIsOutsideTheCap) {
  ScriptedHand hand(blinds(5, 10, flhe), {1000, 1000, 14});
  EXPECT_EQ(hand.play("call call check check 4").turn(), "seat 1: call 4, raise 10");
  EXPECT_EQ(ScriptedHand(hand).play("call").turn(), "seat 2: call 4");
  EXPECT_EQ(hand.play("10 20 30").turn(), "seat 2: call 10, raise 40");
  EXPECT_EQ(hand.play("40").turn(), "seat 1: call 10");
}

TEST(FixedLimit, ARaiseOfLessThanHalfMayBeCompletedToo) {
  ScriptedHand hand(blinds(5, 10, flhe), {24, 1000, 1000, 1000});
  EXPECT_EQ(hand.play("20 24").turn(), "seat 2: call 19, raise 30");
  EXPECT_EQ(hand.play("call call").turn(), "seat 4: call 4");
}

TEST(Antes, AreNoPartOfABet) {
  ScriptedHand hand(with_ante(blinds(5, 10), 1), {100, 100, 100});
  EXPECT_EQ(hand->pot(), Chips{18});
  EXPECT_EQ(hand.turn(), "seat 1: call 10, raise 20-99");
  EXPECT_EQ(hand.play("fold fold").stacks(), Amounts({99, 94, 107}));
}

TEST(Antes, APlayerShortOfTheAnteWinsOnlyThatMuchFromEach) {
  ScriptedHand hand(with_ante(blinds(5, 10), 4), {3, 100, 100});
  EXPECT_EQ(hand.play("call").check_down().stacks(), Amounts({9, 108, 86}));
}

TEST(Antes, TheBigBlindsAnteIsDeadMoneyInTheMainPot) {
  ScriptedHand hand(with_ante(blinds(5, 10), 10, true), {4, 100, 100});
  EXPECT_EQ(posts_of(hand.lineup()), "2 small_blind 5, 3 big_blind 10, 3 ante 10");
  EXPECT_EQ(hand.play("call call").turn(), "seat 3: check, raise 20-90");
  EXPECT_EQ(hand.check_down().stacks(), Amounts({22, 102, 80}));
}

TEST(Antes, ABigBlindShortOfBothPostsTheBlindFirst) {
  ScriptedHand hand(with_ante(blinds(5, 10), 10, true), {100, 100, 13},
                    {{"Ks Kh", "Qs Qh", "As Ah"}});
  EXPECT_EQ(posts_of(hand.lineup()), "2 small_blind 5, 3 big_blind 10, 3 ante 3");
  EXPECT_EQ(hand.play("call call").check_down().stacks(), Amounts({90, 90, 33}));
}

TEST(HeadsUp, TheButtonPostsTheSmallBlindAndActsFirstThenLast) {
  ScriptedHand hand(blinds(1, 2), {100, 100});
  EXPECT_EQ(posts_of(hand.lineup()), "1 small_blind 1, 2 big_blind 2");
  EXPECT_EQ(hand.turn(), "seat 1: call 1, raise 4-100");
  EXPECT_EQ(hand.play("call check").turn(), "seat 2: check, raise 2-98");
}

TEST(HeadsUp, EqualBlindsKeepThatOrder) {
  ScriptedHand hand(blinds(2, 2), {100, 100});
  EXPECT_EQ(hand.turn(), "seat 1: check, raise 4-100");
  EXPECT_EQ(hand.play("check").turn(), "seat 2: check, raise 4-100");
  EXPECT_EQ(hand.play("check").turn(), "seat 2: check, raise 2-98");
}

TEST(LonePlayer, WhoCoversEveryBetIsNotAsked) {
  EXPECT_EQ(ScriptedHand(blinds(5, 10), {7, 100, 100}).play("call fold").stacks(),
            Amounts({19, 95, 93}));
  EXPECT_EQ(ScriptedHand(blinds(5, 10), {100, 4}).stacks(), Amounts({104, 0}));
  EXPECT_EQ(ScriptedHand(blinds(5, 10), {100, 50}).play("call 50 call").turn(), "over");
}

TEST(LonePlayer, WhoFacesABetMayOnlyCallOrFold) {
  ScriptedHand hand(blinds(5, 10), {50, 100});
  EXPECT_EQ(hand.play("50").turn(), "seat 2: call 40");
  EXPECT_EQ(hand.refusal_of("100"), Violation::nobody_to_raise);
}

}  // namespace
}  // namespace fairdeal
