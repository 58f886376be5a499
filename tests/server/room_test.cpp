#include "tests/server/room_fixture.h"

namespace fairdeal {
namespace {

using Hello = RoomTest;
using Chat = RoomTest;
using Lobby = RoomTest;
using Operator = RoomTest;

class PrivateTable : public RoomTest {
 protected:
  static constexpr const char* stakes = R"("mode":"csprng","small_blind":1,"big_blind":2)";

  void SetUp() override {
    open();
    host_ = &guest();
    const Json created = ok(*host_, "create_table", stakes);
    table_ = created["table"];
    invite_ = text_field("invite", created["invite"]);
  }

  Client* host_ = nullptr;
};

TEST_F(Hello, RefusesWhatIsNoNameOrToken) {
  open();
  for (const std::string& name : std::vector<std::string>{"", " ", "a\nb", std::string(33, 'n')}) {
    EXPECT_EQ(refusal(connect(), "hello", text_field("name", name)), "bad_request");
  }
  EXPECT_EQ(refusal(connect(), "hello", R"("token":"guess")"), "unauthorized");
  EXPECT_EQ(store_->audit_log().page(newest, 9).items.at(0).event.what, "failed_sign_in");
}

TEST_F(Hello, AConnectionIsOnePlayer) {
  open();
  Client& client = guest();
  ok(client, "hello", text_field("token", client.token));
  EXPECT_EQ(refusal(client, "hello", text_field("token", guest().token)), "bad_request");
  EXPECT_EQ(refusal(client, "hello", R"("name":"Another")"), "bad_request");
}

TEST_F(Hello, NewGuestsAreLimitedByAddress) {
  settings_.guests_per_minute = 2;
  open();
  guest();
  guest();
  EXPECT_EQ(refusal(connect(), "hello", R"("name":"Third")"), "rate_limited");
  guest("10.0.0.2");
  wait(30s);
  guest();
}

TEST_F(Hello, OnlyTheBrokeAreRefilled) {
  settings_.guest_chips = {100};
  open(R"("min_buy_in":1)");
  seat(1);
  EXPECT_EQ(refusal(at(1), "refill"), "illegal_action");
  seat(2);
  wait(3s);
  act("raise", 95);
  act("raise", 100);
  act("fold");
  EXPECT_EQ(ok(at(1), "refill")["balances"]["play"], 95);
  EXPECT_EQ(refusal(at(1), "refill"), "illegal_action");
}

TEST_F(Chat, IsLimitedInLengthAndRate) {
  open();
  seat(1);
  EXPECT_EQ(refusal(guest(), "chat", R"("text":"hi")"), "not_seated");
  EXPECT_EQ(refusal(at(1), "chat", text_field("text", std::string(201, 'a'))), "bad_request");
  for (int i = 0; i < 5; ++i) ok(at(1), "chat", text_field("text", "\"<b>"));
  EXPECT_EQ(at(1).last("chat")["text"], "\"<b>");
  EXPECT_EQ(refusal(sign_in(at(1).token), "chat", R"("text":"hi")"), "rate_limited");
  wait(2s);
  ok(at(1), "chat", R"("text":"hi")");
}

TEST_F(Chat, CanBeTurnedOff) {
  settings_.chat = false;
  open();
  EXPECT_EQ(refusal(seat(1), "chat", R"("text":"hi")"), "forbidden");
}

TEST_F(Lobby, ASnapshotOfALongHandCountsForMore) {
  open(R"("max_buy_in":1000)");
  seat(1, 1'000);
  seat(2, 1'000);
  wait(3s);
  const auto snapshots_given = [&] {
    Client& client = connect();
    int given = 0;
    while (given < 200 && ask(client, "watch")["type"] == "ok") ++given;
    disconnect(client);
    return given;
  };
  EXPECT_EQ(snapshots_given(), 200);
  for (int to = 4; to <= 402; to += 2) act("raise", to);
  EXPECT_LT(snapshots_given(), 200);
}

TEST_F(Lobby, ListsTablesByPageAndLimitsHowManyOneWatches) {
  settings_.tables_per_connection = 2;
  settings_.tables = {table_with(R"("id":"a")"), table_with(R"("id":"b")"), table_with()};
  start();
  Client& client = seat(1);
  const Json page = ok(client, "tables", R"("after":"b","limit":5)");
  EXPECT_EQ(page["total"], 3);
  ASSERT_EQ(page["tables"].size(), 1U);
  EXPECT_EQ(page["tables"][0]["seated"], 1);
  ok(client, "watch", R"("table":"a")");
  EXPECT_EQ(refusal(client, "watch", R"("table":"b")"), "limit_reached");
  ok(client, "unwatch", R"("table":"a")");
  ok(client, "watch", R"("table":"b")");
  ok(client, "leave");
  EXPECT_EQ(ok(client, "tables")["tables"][2]["seated"], 0);
}

TEST_F(PrivateTable, DoesNotExistWithoutItsInvite) {
  EXPECT_EQ(ok(*host_, "tables")["tables"].size(), 1U);
  EXPECT_EQ(refusal(guest(), "watch"), "no_such_table");
  EXPECT_EQ(refusal(guest(), "sit", R"("buy_in":100,"invite":"guess")"), "no_such_table");
  EXPECT_EQ(refusal(guest(), "standings"), "no_such_table");
  ok(connect(), "watch", invite_);
  restart();
  ok(sign_in(host_->token), "watch");
}

TEST_F(PrivateTable, IsRunByItsHost) {
  seat(1, 100, invite_);
  seat(2, 100, invite_);
  EXPECT_EQ(refusal(at(1), "pause", R"("paused":true)"), "forbidden");
  ok(*host_, "pause", R"("paused":true)");
  wait(1min);
  EXPECT_TRUE(at(1).all("hand_start").empty());
  ok(*host_, "pause", R"("paused":false)");
  wait(3s);
  act("fold");
  ok(*host_, "remove", R"("seat":1)");
  EXPECT_EQ(refusal(at(1), "sit", R"("buy_in":100)"), "forbidden");
  restart();
  Client& host = sign_in(host_->token);
  const Json standings = ok(host, "standings")["standings"];
  EXPECT_EQ(standings[0]["net"], -1);
  EXPECT_EQ(standings[1]["net"], 1);
  ok(host, "close_table");
  EXPECT_EQ(wallet(at(2)), 10'001);
}

TEST_F(PrivateTable, IsLimitedInNumberAndClosesWhenIdle) {
  seat(1, 100, invite_);
  ok(*host_, "create_table", stakes);
  ok(*host_, "create_table", stakes);
  EXPECT_EQ(refusal(*host_, "create_table", stakes), "limit_reached");
  wait(30min);
  EXPECT_EQ(at(1).last("close")["record"]["body"]["reason"], "idle");
  EXPECT_EQ(wallet(at(1)), 10'000);
  EXPECT_EQ(refusal(*host_, "create_table", R"("small_blind":1)"), "bad_request");
  ok(*host_, "create_table", stakes);
}

TEST_F(Operator, ChangesWaitForTheEndOfTheHand) {
  deal_to(3);
  settings_.tables = {table_with(R"("big_blind":4,"seats":2,"min_buy_in":40)")};
  ASSERT_TRUE(room_->reconfigure(settings_, now_));
  EXPECT_EQ(snapshot()["summary"]["big_blind"], 2);
  EXPECT_EQ(next_hand()["posts"][1]["amount"], 4);
  EXPECT_EQ(wallet(at(3)), 10'001);
}

TEST_F(Operator, TheBigBlindMovesOnWhenATableShrinks) {
  deal_to(4);
  ASSERT_TRUE(room_->change_table(table_with(R"("seats":3)"), now_));
  EXPECT_EQ(at(1).last("hand_start")["big_blind_seat"], 3);
  EXPECT_EQ(next_hand()["big_blind_seat"], 1);
}

TEST_F(Operator, AModeIsFixed) {
  open();
  settings_.tables = {table_with(R"("id":"new")"), table_with(R"("mode":"sealed")")};
  EXPECT_FALSE(room_->reconfigure(settings_, now_));
  EXPECT_EQ(room_->tables().size(), 1U);
  EXPECT_THROW(restart(), std::invalid_argument);
}

TEST_F(Operator, ACurrencyHasOneScale) {
  open(R"("currency":"eur","scale":2)");
  EXPECT_FALSE(room_->open_table(table_with(R"("id":"u","currency":"eur")"), now_));
  EXPECT_TRUE(room_->open_table(table_with(R"("id":"u","currency":"eur","scale":2)"), now_));
}

TEST_F(Operator, AScaleIsFixed) {
  open(R"("currency":"eur","scale":2)");
  EXPECT_FALSE(room_->change_table(table_with(R"("currency":"eur","scale":3)"), now_));
  settings_.tables = {table_with(R"("currency":"eur")")};
  EXPECT_FALSE(room_->reconfigure(settings_, now_));
}

TEST_F(Operator, AClosingTableFinishesItsHandAndRevealsItsSeed) {
  deal_to(2);
  ASSERT_TRUE(room_->close_table("t", now_));
  commit();
  const std::size_t from = at(2).messages.size();
  ok(at(1), "act", turn_field() + R"(,"action":"fold")");
  EXPECT_EQ(at(2).types(from), "action hand_end rotation fairness seat seat close");
  EXPECT_EQ(wallet(at(2)), 10'001);
  EXPECT_FALSE(room_->open_table(table_with(), now_));
  restart();
  EXPECT_TRUE(room_->tables().empty());
}

TEST_F(Operator, DrainingLetsHandsFinishAndStartsNone) {
  deal_to(2);
  room_->drain(true, now_);
  EXPECT_EQ(room_->counts().open_hands, 1);
  EXPECT_TRUE(next_hand().is_null());
  room_->drain(false, now_);
  EXPECT_EQ(next_hand()["nonce"], 2);
}

TEST_F(Operator, ABanUnseatsAndEndsConnections) {
  deal_to(2);
  store_->players().set_banned(at(1).player, true);
  room_->player_changed(at(1).player, now_);
  commit();
  EXPECT_THAT(ended_, testing::ElementsAre(at(1).connection));
  EXPECT_EQ(wallet(at(1)), 9'999);
  EXPECT_EQ(refusal(connect(), "hello", text_field("token", at(1).token)), "forbidden");
}

TEST_F(PrivateTable, ItsHostCannotFoldAHandByRemovingItsPlayer) {
  seat(1, 100, invite_);
  seat(2, 100, invite_);
  wait(3s);
  ok(*host_, "remove", R"("seat":1)");
  restart();
  reconnect_all();
  check_down();
  EXPECT_EQ(history(table_).back()["board"].size(), 5U);
  EXPECT_EQ(room_->table(table_)->seats.size(), 1U);
}

TEST_F(PrivateTable, NeverIdlesIfTheLimitIsOff) {
  settings_.private_table_idle = 0ms;
  ASSERT_TRUE(room_->reconfigure(settings_, now_));
  wait(1h);
  ok(*host_, "create_table", stakes);
  EXPECT_EQ(room_->tables().size(), 3U);
}

TEST_F(PrivateTable, CannotBeChurnedToFillTheDisk) {
  for (int i = 1; i < 10; ++i) {
    ok(*host_, "close_table");
    table_ = ok(*host_, "create_table", stakes)["table"];
  }
  EXPECT_EQ(refusal(*host_, "create_table", stakes), "rate_limited");
}

TEST_F(Operator, ForgettingTheConfigClosesNoTable) {
  deal_to(2);
  settings_.tables = {table_with(R"("id":"main")")};
  settings_.tables_are_defaults = true;
  restart();
  ASSERT_EQ(room_->tables().size(), 1U);
  EXPECT_FALSE(room_->table("t")->closing);
}

}  // namespace
}  // namespace fairdeal
