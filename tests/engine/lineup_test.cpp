#include <algorithm>

#include <gtest/gtest.h>

#include "tests/engine/scripted_hand.h"

namespace fairdeal {
namespace {

// Seats at a 1/2 table, from hand to hand.
class Ring {
 public:
  explicit Ring(std::initializer_list<int> seats) {
    for (const int seat : seats) join(seat);
  }

  Sitter& join(int seat) {
    const auto place = std::ranges::upper_bound(sitters_, Seat{seat}, {}, &Sitter::seat);
    return *sitters_.insert(place, {Seat{seat}, Chips{100}, false, false, BlindOwed::big_blind});
  }
  Sitter& operator[](int seat) { return *std::ranges::find(sitters_, Seat{seat}, &Sitter::seat); }
  void leave(int seat) {
    std::erase_if(sitters_, [&](const Sitter& sitter) { return sitter.seat.number == seat; });
  }

  // Deals a hand, and gives "button 1: 2 small_blind 1, 3 big_blind 2".
  std::string next(bool stopped = false) {
    const auto hand = next_hand(blinds(1, 2), last_, stopped, sitters_);
    if (!hand) return "no hand";
    lineup = hand->lineup;
    EXPECT_EQ(find_flaw(blinds(1, 2), lineup), std::nullopt);
    last_ = lineup.positions;
    for (std::size_t i = 0; i < sitters_.size(); ++i) sitters_[i].owes = hand->owed[i];
    return "button " + std::to_string(last_->button.number) + ": " + posts_of(lineup);
  }

  bool dealt_in(int seat) const {
    return std::ranges::count(lineup.players, Seat{seat}, &SeatStack::seat) == 1;
  }

  Lineup lineup;

 private:
  std::vector<Sitter> sitters_;
  std::optional<Positions> last_;
};

TEST(Blinds, MoveOnByOneSeatEachHand) {
  Ring ring{2, 5, 9};
  EXPECT_EQ(ring.next(), "button 2: 5 small_blind 1, 9 big_blind 2");
  EXPECT_EQ(ring.next(), "button 5: 9 small_blind 1, 2 big_blind 2");
  EXPECT_EQ(ring.next(), "button 9: 2 small_blind 1, 5 big_blind 2");
}

TEST(Blinds, ABustedBigBlindLeavesADeadSmallBlindAndThenADeadButton) {
  Ring ring{1, 2, 3, 4, 5};
  ring.next();
  ring[3].stack = no_chips;
  EXPECT_EQ(ring.next(), "button 2: 4 big_blind 2");
  EXPECT_FALSE(ring.dealt_in(3));
  ring.leave(3);
  EXPECT_EQ(ring.next(), "button 3: 4 small_blind 1, 5 big_blind 2");
  EXPECT_EQ(ScriptedHand(blinds(1, 2), ring.lineup).play("call call call check").turn(),
            "seat 4: check, raise 2-98");
}

TEST(Blinds, NobodyPostsTheBigBlindTwiceWhenPlayBecomesHeadsUp) {
  const std::array<std::string, 3> after{"button 3: 3 small_blind 1, 2 big_blind 2",
                                         "button 3: 3 small_blind 1, 1 big_blind 2",
                                         "button 2: 2 small_blind 1, 1 big_blind 2"};
  for (int leaver = 1; leaver <= 3; ++leaver) {
    Ring ring{1, 2, 3};
    ring.next();
    ring.leave(leaver);
    EXPECT_EQ(ring.next(), after[leaver - 1]);
  }
}

TEST(Blinds, TwoPlayHeadsUpWhileAThirdSitsOutOnTheButton) {
  Ring ring{1, 2, 3};
  ring.next();
  ring.next();
  ASSERT_EQ(ring.next(), "button 3: 1 small_blind 1, 2 big_blind 2");
  ring[3].sitting_out = true;
  EXPECT_EQ(ring.next(), "button 2: 2 small_blind 1, 1 big_blind 2");
  EXPECT_EQ(ring.next(), "button 1: 1 small_blind 1, 2 big_blind 2");
  EXPECT_EQ(ring.next(), "button 2: 2 small_blind 1, 1 big_blind 2");
}

TEST(Blinds, AHandNeedsTwoPlayersWithChips) {
  Ring ring{1, 2, 3};
  ring[1].sitting_out = true;
  ring[2].stack = no_chips;
  EXPECT_EQ(ring.next(), "no hand");
}

TEST(Newcomer, PostsALiveBigBlindAndPlaysTheNextHand) {
  Ring ring{1, 2, 3, 4};
  ring.next();
  ring.join(6);
  EXPECT_EQ(ring.next(), "button 2: 3 small_blind 1, 4 big_blind 2, 6 big_blind 2");
  EXPECT_EQ(ScriptedHand(blinds(1, 2), ring.lineup).turn(), "seat 6: check, raise 4-100");
  EXPECT_EQ(ring.next(), "button 3: 4 small_blind 1, 6 big_blind 2");
}

TEST(Newcomer, MayWaitForTheBigBlind) {
  Ring ring{1, 2, 3, 4};
  ring.next();
  ring.join(6).waits_for_big_blind = true;
  EXPECT_EQ(ring.next(), "button 2: 3 small_blind 1, 4 big_blind 2");
  EXPECT_FALSE(ring.dealt_in(6));
  EXPECT_EQ(ring.next(), "button 3: 4 small_blind 1, 6 big_blind 2");
}

TEST(Newcomer, BetweenTheButtonAndTheBlindsWaitsForTheButtonToPass) {
  Ring ring{1, 2, 4, 5};
  ring.next();
  ring.join(3);
  EXPECT_EQ(ring.next(), "button 2: 4 small_blind 1, 5 big_blind 2");
  EXPECT_FALSE(ring.dealt_in(3));
  EXPECT_EQ(ring.next(), "button 4: 5 small_blind 1, 1 big_blind 2, 3 big_blind 2");
}

TEST(Newcomer, JoinsAHeadsUpGameInTheBigBlind) {
  Ring ring{1, 3};
  ring.next();
  ring.join(2);
  EXPECT_EQ(ring.next(), "button 3: 3 small_blind 1, 1 big_blind 2");
  EXPECT_EQ(ring.next(), "button 3: 1 small_blind 1, 2 big_blind 2");
  EXPECT_EQ(ring.next(), "button 1: 2 small_blind 1, 3 big_blind 2");
}

TEST(MissedBlinds, AMissedBigBlindIsPostedOnReturn) {
  Ring ring{1, 2, 3, 4, 5};
  ring.next();
  ring[4].sitting_out = true;
  EXPECT_EQ(ring.next(), "button 2: 3 small_blind 1, 5 big_blind 2");
  ring.next();
  ring[4].sitting_out = false;
  EXPECT_EQ(ring.next(), "button 5: 1 small_blind 1, 2 big_blind 2, 4 big_blind 2");
}

TEST(MissedBlinds, AMissedSmallBlindAloneIsPostedDead) {
  Ring ring{1, 2, 3, 4, 5};
  ring.next();
  ring[3].sitting_out = true;
  ring.next();
  ring[3].sitting_out = false;
  EXPECT_EQ(ring.next(), "button 3: 4 small_blind 1, 5 big_blind 2, 3 dead 1");
  EXPECT_EQ(ScriptedHand(blinds(1, 2), ring.lineup).play("fold fold").turn(),
            "seat 3: call 2, raise 4-99");
}

TEST(MissedBlinds, AHandMissedAwayFromTheBlindsCostsNothing) {
  Ring ring{1, 2, 3, 4, 5};
  ring.next();
  ring[1].sitting_out = true;
  ring.next();
  ring[1].sitting_out = false;
  EXPECT_EQ(ring.next(), "button 3: 4 small_blind 1, 5 big_blind 2");
  EXPECT_TRUE(ring.dealt_in(1));
}

TEST(MissedBlinds, NobodyPostsExtraOrWaitsInTheFirstHandAfterAStop) {
  Ring ring{1, 2};
  ring.next();
  ring.join(3);
  ring.join(4);
  ring.join(5).waits_for_big_blind = true;
  EXPECT_EQ(ring.next(true), "button 1: 2 small_blind 1, 3 big_blind 2");
  EXPECT_EQ(ring.lineup.players.size(), 5U);
  EXPECT_EQ(ring.next(), "button 2: 3 small_blind 1, 4 big_blind 2");
}

TEST(MissedBlinds, NobodyPostsExtraWhileFewerThanThreePlay) {
  Ring ring{1, 2, 3, 4};
  ring.next();
  ring[3].sitting_out = true;
  ring.next();
  ring[3].sitting_out = false;
  ring.leave(2);
  ring.leave(4);
  EXPECT_EQ(ring.next(), "button 3: 3 small_blind 1, 1 big_blind 2");
}

TEST(Lineups, OnesThatTheRulesCannotGiveAreFlawed) {
  Ring ring{1, 2, 4, 5};
  ring.next();
  const auto flaw = [&](void (*change)(Lineup&)) {
    Lineup lineup = ring.lineup;
    change(lineup);
    return find_flaw(blinds(1, 2), lineup).value_or("none");
  };
  EXPECT_EQ(flaw([](Lineup& l) { l.players = {l.players[0]}; }),
            "fewer than two players are dealt in");
  EXPECT_EQ(flaw([](Lineup& l) { l.players[1].seat = Seat{1}; }),
            "the players are not in seat order");
  EXPECT_EQ(flaw([](Lineup& l) { l.players[0].stack = no_chips; }),
            "a player is dealt in without chips");
  EXPECT_EQ(flaw([](Lineup& l) { l.players[0].stack = max_chips; }),
            "the stacks add up to more than 2^53 - 1");
  EXPECT_EQ(flaw([](Lineup& l) { l.positions.big_blind = Seat{3}; }),
            "the big blind is not dealt in");
  EXPECT_EQ(flaw([](Lineup& l) { l.positions.button = Seat{3}; }),
            "the button and the blinds are out of order");
  EXPECT_EQ(flaw([](Lineup& l) { l.positions.button = Seat{5}; }),
            "a player is dealt in between the button and the blinds");
  EXPECT_EQ(flaw([](Lineup& l) { l.posts[1].amount = Chips{1}; }),
            "the posts are not the ones that the rules ask for");
}

TEST(Lineups, RulesThatAllowNoHandAreFlawed) {
  EXPECT_EQ(find_flaw(blinds(0, 0)), "the big blind must be at least 1");
  EXPECT_EQ(find_flaw(blinds(3, 2)), "the small blind must not exceed the big blind");
  EXPECT_TRUE(find_flaw(blinds(-1, 2)));
  EXPECT_TRUE(find_flaw(Rules{.big_blind = Chips{2}, .rake = {Rake::whole_pot + 1}}));
}

}  // namespace
}  // namespace fairdeal
