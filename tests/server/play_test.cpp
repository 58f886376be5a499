#include "tests/server/room_fixture.h"

namespace fairdeal {
namespace {

using testing::HasSubstr;
using testing::Not;
using Play = RoomTest;
using Clock = RoomTest;
using Recovery = RoomTest;

void expect_unseen(const Json& cards, const std::string& text) {
  ASSERT_FALSE(cards.empty());
  for (const Json& card : cards) EXPECT_THAT(text, Not(HasSubstr(card.dump())));
}

TEST_F(Play, AHandsEventsComeInOrder) {
  open(R"("mode":"per-hand")");
  seat(1);
  seat(2);
  const std::size_t from = at(1).messages.size();
  wait(3s);
  ok(at(1), "top_up", R"("to":150)");
  act("fold");
  EXPECT_EQ(at(1).types(from),
            "fairness hand_start hole_cards turn ok ok action hand_end rotation fairness seat");
}

TEST_F(Play, AnUncontestedHandIsShownToNobody) {
  deal_to(2);
  Client& spectator = connect();
  ok(spectator, "watch");
  act("call");
  for (int checks = 0; checks < 5; ++checks) act("check");
  act("raise", 10);
  const std::string late = snapshot().dump();
  act("fold");
  for (const int seat : {1, 2}) {
    expect_unseen(at(seat).last("hole_cards")["cards"],
                  at(3 - seat).frames + spectator.frames + late + Json(history()).dump());
  }
}

TEST_F(Play, AMalformedRaiseChangesNothing) {
  deal_to(2);
  const Json before = snapshot();
  for (const std::string to :
       {R"("NaN")", "null", "-50", "20.5", "1e309", "9223372036854775808", R"("20")", "true"}) {
    EXPECT_EQ(refusal(at(1), "act", turn_field() + R"(,"action":"raise","to":)" + to),
              "bad_request");
  }
  EXPECT_EQ(refusal(at(1), "act", turn_field() + R"(,"action":"raise")"), "bad_request");
  EXPECT_EQ(refusal(at(1), "act", turn_field() + R"(,"action":"raise","to":3)"), "bad_amount");
  EXPECT_EQ(refusal(at(1), "act", turn_field() + R"(,"action":"raise","to":101)"), "bad_amount");
  EXPECT_EQ(refusal(at(1), "act", turn_field() + R"(,"action":"check")"), "illegal_action");
  EXPECT_EQ(snapshot(), before);
}

TEST_F(Play, ARepeatedActionCannotLandOnALaterTurn) {
  deal_to(2);
  EXPECT_EQ(refusal(at(2), "act", turn_field() + R"(,"action":"fold")"), "not_your_turn");
  EXPECT_EQ(refusal(guest(), "act", turn_field() + R"(,"action":"fold")"), "not_seated");
  act("call");
  const std::string check = turn_field() + R"(,"action":"check")";
  ok(at(2), "act", check);
  EXPECT_EQ(refusal(at(2), "act", check), "stale_turn");
}

TEST_F(Play, TwoWhoLeaveDoNotStopTheShowdown) {
  open();
  seat(1, 50);
  seat(2, 200);
  seat(3, 200);
  wait(3s);
  act("raise", 50);
  act("raise", 150);
  act("call");
  ok(at(3), "leave");
  ok(at(2), "leave");
  wait(5s);
  const Json hand = at(1).last("hand_end")["record"]["body"];
  EXPECT_EQ(hand["actions"].back(),
            Json::parse(R"({"action":"fold","seat":2,"street":"flop","to":0})"));
  EXPECT_EQ(hand["pots"][0]["amount"], 150);
  EXPECT_EQ(hand["pots"][1]["winners"], Json::parse(R"([{"amount":200,"seat":3}])"));
  EXPECT_EQ(wallet(at(2)), 10'000 - 150);
  EXPECT_EQ(wallet(at(3)), 9'800 + hand["players"][2]["final_stack"].get<int>());
}

TEST_F(Play, AnAllInHandOutlivesItsConnectionAndRunsOutSlowly) {
  deal_to(2);
  act("raise", 100);
  disconnect(at(1));
  const std::size_t from = at(2).messages.size();
  act("call");
  EXPECT_EQ(at(2).types(from), "ok action show show");
  wait(1'499ms);
  EXPECT_TRUE(at(2).all("board").empty());
  wait(1ms);
  EXPECT_EQ(at(2).all("board").size(), 1U);
  wait(4'500ms);
  const Json hand = at(2).last("hand_end")["record"]["body"];
  EXPECT_EQ(hand["pots"][0]["eligible"], Json::parse("[1,2]"));
  EXPECT_EQ(seat_view(1)["stack"], hand["players"][0]["final_stack"]);
}

TEST_F(Play, WithoutAPauseAnAllInEndsAtOnce) {
  deal_to(2, R"("pause_ms":0)");
  act("raise", 100);
  act("call");
  EXPECT_EQ(at(1).all("hand_end").size(), 1U);
}

TEST_F(Play, HandsThatThePostsDecideLeaveRoomForOthers) {
  open(R"("pause_ms":0,"start_ms":0,"min_buy_in":1)");
  for (const int number : {1, 2}) {
    seat(number, 1);
    ok(at(number), "prefer", R"("auto_top_up":1)");
  }
  EXPECT_LE(at(1).all("hand_end").size(), 2U);
}

TEST_F(Play, RakeGoesToTheHouse) {
  deal_to(2, R"("rake_basis_points":1000,"rake_cap":3)");
  act("raise", 20);
  check_down();
  EXPECT_EQ(history().back()["rake"], 3);
  EXPECT_EQ(store_->ledger().balance({AccountKind::house, "", "play"}), Chips{3});
  EXPECT_EQ(seat_view(1)["stack"].get<int>() + seat_view(2)["stack"].get<int>(), 197);
}

TEST_F(Play, CardsAreShownByChoice) {
  deal_to(2);
  ok(at(2), "show");
  EXPECT_TRUE(at(1).all("show").empty());
  act("fold");
  EXPECT_EQ(history().back()["players"][1]["cards"], at(2).last("hole_cards")["cards"]);
  EXPECT_EQ(refusal(at(2), "show"), "illegal_action");
  ok(at(1), "show", R"("nonce":1)");
  EXPECT_EQ(at(2).last("show")["cards"], at(1).last("hole_cards")["cards"]);
  wait(3s);
  EXPECT_EQ(refusal(at(1), "show", R"("nonce":1)"), "stale_turn");
}

TEST_F(Play, AReturningPlayerGetsTheTableAsItIsNow) {
  deal_to(2);
  disconnect(at(1));
  seat(3);
  const Client& back = sign_in(at(1).token);
  EXPECT_EQ(back.types(0), "ok snapshot");
  const Json shot = back.last("snapshot");
  EXPECT_EQ(shot["seats"].size(), 3U);
  EXPECT_EQ(shot["events"], Json({at(1).last("hand_start"), at(1).last("hole_cards"), turn()}));
}

TEST_F(Play, ASnapshotRepeatsWhatWasToldAtEveryStep) {
  open(R"("mode":"sealed")");
  seat(1);
  seat(2);
  wait(3s);
  const auto expect_same = [&] {
    Json told = Json::array();
    for (const Json& message : at(1).messages) {
      if (message["type"] == "seeds_locked" || (!told.empty() && message["type"] != "ok"))
        told.push_back(message);
    }
    EXPECT_EQ(sign_in(at(1).token).last("snapshot")["events"], told);
  };
  for (const auto& [action, to] :
       {std::pair{"call", 0}, {"check", 0}, {"raise", 98}, {"call", 0}}) {
    wait(1s);
    act(action, to);
    expect_same();
  }
  for (int card = 0; card < 2; ++card) {
    wait(1'500ms);
    expect_same();
  }
}

TEST_F(Clock, ChecksIfThatIsFree) {
  deal_to(3);
  act("call");
  act("call");
  wait(40s);
  EXPECT_EQ(at(1).last("action")["action"], "check");
  EXPECT_EQ(at(1).last("action")["timed_out"], true);
  EXPECT_EQ(seat_view(3)["sitting_out"], false);
  check_down();
  EXPECT_EQ(at(1).last("seat")["seat"], 3);
  EXPECT_EQ(at(1).last("seat")["sitting_out"], true);
}

TEST_F(Clock, FoldsOnceTheTimeBankIsSpentToo) {
  deal_to(2);
  EXPECT_EQ(turn()["deadline"], now() + 20'000);
  wait(39'999ms);
  EXPECT_TRUE(at(1).all("action").empty());
  wait(1ms);
  EXPECT_EQ(at(1).last("action")["action"], "fold");
}

TEST_F(Clock, TheTimeBankRefillsWithEachHand) {
  deal_to(2);
  wait(25s);
  act("call");
  act("raise", 6);
  EXPECT_EQ(turn()["time_bank_ms"], 15'000);
  next_hand();
  act("call");
  EXPECT_EQ(turn()["time_bank_ms"], 16'000);
}

TEST_F(Clock, AnOldTurnsTimerDoesNotEndANewOne) {
  deal_to(2, R"("time_bank_ms":0)");
  wait(19'999ms);
  act("call");
  wait(19'999ms);
  EXPECT_EQ(at(1).all("action").size(), 1U);
}

TEST_F(Clock, DoesNotBeatAnActionThatWaitedInTheSameBatch) {
  deal_to(2);
  const std::string call = turn_field() + R"(,"action":"call")";
  now_ += 1min;
  ok(connect(), "watch");
  ok(at(1), "act", call);
}

TEST_F(Play, ARefusalKeepsTheIdOfAFrameThatDoesNotParse) {
  for (const char* frame : {R"({"id":9,"to":1e309})", R"({"to":1e309, "id" : 9})",
                            R"({"id":9,"a":1,"a":2})", R"({"a":[[[[[]]]]],"id":9})"}) {
    EXPECT_EQ(parse_request(frame).id, 9) << frame;
  }
  EXPECT_EQ(parse_request(R"({"id":9.5,"to":1e309})").id, std::nullopt);
}

Json without_clocks(Json shot) {
  for (Json& event : shot["events"]) {
    event.erase("deadline");
    event.erase("time_bank_ms");
  }
  return shot;
}

TEST_F(Recovery, AHandResumesWithItsCardsBetsAndPendingRotation) {
  deal_to(3);
  act("raise", 6);
  ok(at(2), "rotate");
  act("call");
  act("call");
  act("raise", 10);
  const Json before = sign_in(at(3).token).last("snapshot");
  restart();
  reconnect_all();
  EXPECT_EQ(without_clocks(at(3).last("snapshot")), without_clocks(before));
  fold_out();
  EXPECT_EQ(history().back()["reason"], "requested");
  EXPECT_EQ(next_hand()["nonce"], 2);
}

TEST_F(Recovery, WhatWasNotCommittedDidNotHappen) {
  deal_to(2);
  const Json before = snapshot();
  const std::string fold = R"({"op":"act","table":"t","action":"fold",)" + turn_field() + "}";
  room_->receive({at(1).connection, parse_request(fold)}, now_);
  restart();
  EXPECT_EQ(without_clocks(snapshot()), without_clocks(before));
}

TEST_F(Recovery, PlayersGetTimeToComeBack) {
  deal_to(2, R"("action_ms":1000)");
  now_ += 1h;
  restart();
  EXPECT_EQ(turn()["deadline"], now() + 30'000);
  reconnect_all();
  wait(29s);
  act("call");
  EXPECT_EQ(turn()["deadline"], now() + 1'000);
}

TEST_F(Recovery, ARunOutGoesOnFromItsLastCard) {
  deal_to(2);
  act("raise", 100);
  act("call");
  wait(3s);
  const Json before = snapshot();
  restart();
  EXPECT_EQ(without_clocks(snapshot()), without_clocks(before));
  wait(3s);
  EXPECT_EQ(history().at(1)["board"].size(), 5U);
}

TEST_F(Recovery, RestoredDataRefundsAndNeverDeals) {
  deal_to(2);
  act("raise", 50);
  room_.reset();
  EXPECT_THAT(Room::close_restored(*store_, entropy_, now_), testing::ElementsAre("t"));
  store_->commit();
  std::string kinds;
  for (const Json& body : history()) kinds += body["kind"].get<std::string>() + " ";
  EXPECT_EQ(kinds, "open void rotation close ");
  EXPECT_EQ(wallet(at(1)), 10'000);
  restart();
  ASSERT_EQ(room_->tables().size(), 1U);
  EXPECT_THAT(room_->tables()[0].settings.id, testing::StartsWith("t-"));
}

TEST_F(Recovery, ASignedRowThatTheChainLacksStopsTheTable) {
  deal_to(2);
  const TempDirectory old_copy;
  stop();
  std::filesystem::copy(directory_.path(), old_copy.path());
  start();
  reconnect_all();
  fold_out();
  const Json row = snapshot()["head"];
  const auto receipt = [&](const std::string& signature) {
    return "\"seq\":2," + text_field("hash", row["hash"]) + "," +
           text_field("signature", signature);
  };
  ok(at(1), "receipt", receipt(row["signature"]));
  stop();
  std::filesystem::remove_all(directory_.path());
  std::filesystem::copy(old_copy.path(), directory_.path());
  start();

  EXPECT_EQ(refusal(connect(), "receipt", receipt(std::string(128, '0'))), "bad_request");
  EXPECT_FALSE(room_->table("t")->rolled_back);
  EXPECT_EQ(refusal(connect(), "receipt", receipt(row["signature"])), "rolled_back");
  restart();
  reconnect_all();
  wait(1h);
  EXPECT_EQ(refusal(at(1), "act", R"("turn":1,"action":"fold")"), "rolled_back");
  EXPECT_EQ(history().size(), 1U);
  EXPECT_FALSE(room_->pause_table("t", false, now_));
  ASSERT_TRUE(room_->close_table("t", now_));
  EXPECT_EQ(wallet(at(1)), 10'000);
}

}  // namespace
}  // namespace fairdeal
