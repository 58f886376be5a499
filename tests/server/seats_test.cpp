#include <set>

#include "tests/server/room_fixture.h"

namespace fairdeal {
namespace {

using Seats = RoomTest;
using WaitingList = RoomTest;
using HouseBot = RoomTest;

std::string posts_of(const Json& start) {
  std::string text;
  for (const Json& post : start["posts"]) {
    text += post["seat"].dump() + ":" + post["kind"].get<std::string>() + " ";
  }
  return text;
}

TEST_F(Seats, ARefusedSitCostsNothing) {
  settings_.guest_chips = {150};
  open(R"("seats":2)");
  seat(1);
  Client& other = guest();
  EXPECT_EQ(refusal(connect(), "sit", R"("buy_in":100)"), "unauthorized");
  EXPECT_EQ(refusal(other, "sit", R"("table":"u","buy_in":100)"), "no_such_table");
  EXPECT_EQ(refusal(other, "sit", R"("buy_in":100,"seat":1)"), "seat_taken");
  EXPECT_EQ(refusal(other, "sit", R"("buy_in":100,"seat":3)"), "bad_request");
  EXPECT_EQ(refusal(other, "sit", R"("buy_in":39)"), "bad_amount");
  EXPECT_EQ(refusal(other, "sit", R"("buy_in":201)"), "bad_amount");
  EXPECT_EQ(refusal(other, "sit", R"("buy_in":151)"), "insufficient_funds");
  EXPECT_EQ(refusal(other, "sit", R"("buy_in":100,"seed":"a","commitment":"b")"),
            "stale_commitment");
  EXPECT_EQ(refusal(sign_in(at(1).token), "sit", R"("buy_in":40)"), "already_seated");
  seat(2);
  EXPECT_EQ(refusal(other, "sit", R"("buy_in":100)"), "table_full");
  EXPECT_EQ(wallet(other), 150);
}

TEST_F(Seats, AnyFreeSeatMayBeDrawn) {
  open();
  Client& player = guest();
  std::set<int> drawn;
  for (int i = 0; i < 40; ++i) {
    drawn.insert(ok(player, "sit", R"("buy_in":100)")["seat"].get<int>());
    ok(player, "leave");
  }
  EXPECT_EQ(drawn.size(), 6U);
  EXPECT_EQ(wallet(player), 10'000);
}

TEST_F(Seats, ALeaverIsFoldedOnTheirTurnAndCashedOutAtTheEnd) {
  deal_to(3);
  ok(at(2), "leave");
  EXPECT_TRUE(at(1).all("action").empty());
  act("call");
  EXPECT_EQ(at(1).last("action")["action"], "fold");
  EXPECT_EQ(wallet(at(2)), 9'900);
  check_down();
  EXPECT_EQ(wallet(at(2)), 9'999);
  EXPECT_EQ(at(2).last("seat")["player"], nullptr);
}

TEST_F(Seats, OneWhoReturnsSoonBringsTheirStackBack) {
  open();
  seat(1, 200);
  seat(2, 200);
  wait(3s);
  act("fold");
  ok(at(2), "leave");
  EXPECT_EQ(refusal(at(2), "sit", R"("buy_in":200)"), "bad_amount");
  ok(at(2), "sit", R"("buy_in":201)");
  ok(at(2), "leave");
  wait(30min);
  ok(at(2), "sit", R"("buy_in":40)");
}

TEST_F(Seats, ATopUpPaysOnceAndWaitsForTheEndOfTheHand) {
  settings_.guest_chips = {170};
  open();
  seat(1);
  ok(at(1), "top_up", R"("to":120)");
  ok(at(1), "top_up", R"("to":120)");
  EXPECT_EQ(wallet(at(1)), 50);
  EXPECT_EQ(refusal(at(1), "top_up", R"("to":201)"), "bad_amount");
  EXPECT_EQ(refusal(at(1), "top_up", R"("to":200)"), "insufficient_funds");
  seat(2);
  wait(3s);
  ok(at(1), "top_up", R"("to":200)");
  EXPECT_EQ(wallet(at(1)), 50);
  act("fold");
  EXPECT_EQ(seat_view(1)["stack"], 169);
  EXPECT_EQ(at(1).last("balances")["balances"]["play"], 0);
}

TEST_F(Seats, AnAutomaticTopUpFollowsEveryHand) {
  deal_to(2);
  ok(at(1), "prefer", R"("auto_top_up":100)");
  act("fold");
  EXPECT_EQ(seat_view(1)["stack"], 100);
  EXPECT_EQ(wallet(at(1)), 9'899);
}

TEST_F(Seats, ASeatWithoutChipsNeedsATopUpAndThenSitIn) {
  deal_to(2, R"("run_out_ms":0)");
  while (!turn().is_null()) {
    act("raise", 100);
    act("call");
    wait(3s);
  }
  const int broke = seat_view(1)["stack"] == 0 ? 1 : 2;
  EXPECT_EQ(seat_view(broke)["sitting_out"], true);
  EXPECT_EQ(refusal(at(broke), "sit_in"), "insufficient_funds");
  ok(at(broke), "top_up", R"("to":40)");
  EXPECT_TRUE(next_hand().is_null());
  ok(at(broke), "sit_in");
  EXPECT_FALSE(next_hand().is_null());
}

TEST_F(Seats, OneWhoStaysOutIsCashedOut) {
  open();
  ok(seat(1), "sit_out");
  wait(10min - 1ms);
  EXPECT_FALSE(seat_view(1).is_null());
  wait(1ms);
  EXPECT_TRUE(seat_view(1).is_null());
  EXPECT_EQ(wallet(at(1)), 10'000);
}

TEST_F(Seats, ANewcomerPostsOrWaitsForTheBigBlind) {
  deal_to(3);
  seat(5);
  seat(6, 100, R"("wait_for_big_blind":true)");
  seat(4, 100, R"("wait_for_big_blind":true)");
  EXPECT_EQ(posts_of(next_hand()), "3:small_blind 4:big_blind 5:big_blind ");
  EXPECT_EQ(seat_view(6)["waits_for_big_blind"], true);
  EXPECT_EQ(next_hand()["players"].size(), 5U);
  EXPECT_EQ(posts_of(next_hand()), "5:small_blind 6:big_blind ");
}

TEST_F(Seats, OneWhoSitsOutTheBigBlindOwesIt) {
  deal_to(5);
  ok(at(5), "sit_out", R"("next_big_blind":true)");
  EXPECT_EQ(next_hand()["players"].size(), 5U);
  EXPECT_EQ(posts_of(next_hand()), "4:small_blind 1:big_blind ");
  next_hand();
  ok(at(5), "sit_in");
  EXPECT_EQ(posts_of(next_hand()), "2:small_blind 3:big_blind 5:big_blind ");
}

TEST_F(Seats, NobodyPostsExtraAfterAStop) {
  deal_to(2);
  ok(at(2), "leave");
  fold_out();
  for (const int number : {3, 4, 5}) seat(number);
  EXPECT_EQ(next_hand()["posts"].size(), 2U);
}

TEST_F(Seats, AStraddleNeedsTheTableAndThePlayer) {
  open(R"("straddle":true)");
  for (const int number : {1, 2, 3, 4}) seat(number);
  ok(at(4), "prefer", R"("straddle":true)");
  EXPECT_EQ(posts_of(next_hand()), "2:small_blind 3:big_blind 4:straddle ");
  EXPECT_EQ(posts_of(next_hand()), "3:small_blind 4:big_blind ");
  ASSERT_TRUE(room_->change_table(table_with(), now_));
  next_hand();
  EXPECT_EQ(refusal(at(4), "prefer", R"("straddle":true)"), "illegal_action");
}

TEST_F(Seats, ATableCanRefuseTwoFromOneAddress) {
  open(R"("one_per_address":true)");
  seat(1);
  EXPECT_EQ(refusal(guest(), "sit", R"("buy_in":100)"), "forbidden");
  ok(guest("10.0.0.2"), "sit", R"("buy_in":100)");
}

TEST_F(Seats, GuestsStayAwayFromMoneyTables) {
  open(R"("currency":"eur")");
  EXPECT_EQ(refusal(guest(), "sit", R"("buy_in":100)"), "forbidden");
}

TEST_F(WaitingList, HoldsAFreedSeatForAWhileAndThenMovesOn) {
  open(R"("seats":2)");
  ok(seat(1), "sit_out");
  seat(2);
  const std::string first_token = guest().token;
  Client& first = sign_in(first_token);
  Client& second = guest();
  EXPECT_EQ(ok(first, "join_waiting_list")["position"], 1);
  EXPECT_EQ(ok(second, "join_waiting_list")["position"], 2);
  EXPECT_EQ(ok(first, "join_waiting_list")["position"], 1);
  ok(at(2), "leave");
  const Json offer = at(1).last("waiting_list")["players"][0];
  EXPECT_EQ(offer["seat"], 2);
  EXPECT_EQ(offer["deadline"], now() + 30'000);
  EXPECT_EQ(refusal(second, "sit", R"("buy_in":100)"), "table_full");

  restart();
  Client& next_in_line = sign_in(second.token);
  wait(30s);
  EXPECT_EQ(refusal(sign_in(first_token), "sit", R"("buy_in":100,"seat":2)"), "seat_taken");
  EXPECT_EQ(ok(next_in_line, "sit", R"("buy_in":100)")["seat"], 2);
  EXPECT_TRUE(snapshot()["waiting_list"]["players"].empty());
}

TEST_F(WaitingList, TellsEachWaiterOnceWhetherOrNotTheyWatch) {
  open(R"("seats":2)");
  ok(seat(1), "sit_out");
  seat(2);
  Client& absent = guest();
  ok(absent, "join_waiting_list");
  Client& watching = sign_in(absent.token);
  ok(watching, "watch");
  ok(at(2), "leave");
  EXPECT_EQ(absent.last("waiting_list")["players"][0]["seat"], 2);
  EXPECT_EQ(watching.all("waiting_list").size(), 1U);
}

TEST_F(HouseBot, PlaysOnlyWithAPersonAndLeavesWithThem) {
  open(R"("house_bots":true)");
  EXPECT_EQ(refusal(guest(), "add_bot"), "not_seated");
  ok(seat(1), "sit_out");
  const int bot_seat = ok(at(1), "add_bot")["seat"];
  ok(at(1), "add_bot");
  EXPECT_EQ(seat_view(bot_seat)["bot"], true);
  EXPECT_EQ(sign_in(bot_tokens_.at(0)).all("snapshot").size(), 1U);
  EXPECT_TRUE(next_hand().is_null());
  ok(at(1), "leave");
  EXPECT_TRUE(snapshot()["seats"].empty());
}

TEST_F(HouseBot, IsCalledBackAfterARestart) {
  open(R"("house_bots":true)");
  ok(seat(1), "add_bot");
  restart();
  ASSERT_EQ(bot_tokens_.size(), 2U);
  EXPECT_EQ(sign_in(bot_tokens_[1]).all("snapshot").size(), 1U);
}

TEST_F(HouseBot, MakesWayForTheWaitingList) {
  open(R"("house_bots":true,"seats":3)");
  ok(seat(1), "add_bot");
  ok(at(1), "add_bot");
  EXPECT_EQ(refusal(at(1), "add_bot"), "table_full");
  Client& waiter = guest();
  ok(waiter, "join_waiting_list");
  EXPECT_EQ(snapshot()["seats"].size(), 2U);
  ok(waiter, "sit", R"("buy_in":100)");
}

TEST_F(HouseBot, PlaysItsHandOut) {
  open(R"("house_bots":true)");
  ok(seat(1), "add_bot");
  wait(3s);
  act("raise", 100);
  ok(at(1), "leave");
  EXPECT_FALSE(turn().is_null());
}

TEST_F(HouseBot, IsNotMadeForATableThatIsClosing) {
  deal_to(2, R"("house_bots":true)");
  ASSERT_TRUE(room_->close_table("t", now_));
  commit();
  EXPECT_EQ(refusal(at(1), "add_bot"), "no_such_table");
  EXPECT_TRUE(store_->players().house_bots().empty());
}

TEST_F(WaitingList, HoldsNoSeatForOneWhoCannotTakeIt) {
  settings_.guest_chips = {100};
  open(R"("seats":2)");
  Client& absent = guest();
  EXPECT_EQ(refusal(absent, "join_waiting_list"), "illegal_action");
  seat(1);
  seat(2);
  ok(absent, "join_waiting_list");
  disconnect(absent);
  wait(31s);
  fold_out();
  ok(at(2), "leave");
  ok(guest(), "sit", R"("buy_in":100)");

  ASSERT_TRUE(room_->change_table(table_with(R"("seats":2,"min_buy_in":101)"), now_));
  commit();
  EXPECT_EQ(refusal(guest(), "join_waiting_list"), "insufficient_funds");
}

TEST_F(WaitingList, CannotBeChurnedToFloodTheTable) {
  deal_to(2, R"("seats":2)");
  Client& fidget = guest();
  for (int i = 0; i < 50; ++i) {
    ok(fidget, "join_waiting_list");
    ok(fidget, "leave_waiting_list");
  }
  EXPECT_EQ(refusal(fidget, "join_waiting_list"), "rate_limited");
}

TEST_F(Seats, SittingInWithoutPlayingDoesNotKeepASeat) {
  deal_to(2, R"("action_ms":3600000)");
  ok(seat(3), "sit_out");
  wait(9min);
  ok(at(3), "sit_in");
  ok(at(3), "sit_out");
  wait(1min);
  EXPECT_TRUE(seat_view(3).is_null());
}

TEST_F(Seats, ATopUpThatIsAcceptedIsMade) {
  deal_to(2);
  EXPECT_EQ(refusal(at(1), "top_up", R"("to":30)"), "bad_amount");
}

TEST_F(Seats, AnEventInMidHandHasTheStackAsItStands) {
  deal_to(2);
  act("raise", 30);
  ok(at(1), "sit_out");
  EXPECT_EQ(at(2).last("seat")["stack"], 70);
  EXPECT_EQ(seat_view(1)["stack"], 100);
}

}  // namespace
}  // namespace fairdeal
