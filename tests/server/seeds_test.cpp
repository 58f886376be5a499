#include "fairness/chain.h"
#include "fairness/hash.h"
#include "tests/server/room_fixture.h"

namespace fairdeal {
namespace {

class Seeds : public RoomTest {
 protected:
  Json fairness() { return snapshot()["fairness"]; }

  static std::string offer(const std::string& key, const std::string& value,
                           const std::string& commitment) {
    return text_field(key, value) + "," + text_field("commitment", commitment);
  }
  std::string seed(const std::string& value) {
    return offer("seed", value, fairness()["accepting"]);
  }
};

using Rotation = Seeds;

class SealedTable : public Seeds {
 protected:
  static std::string secret(int seat) { return std::string(32, 's') + std::to_string(seat); }

  void lock() {
    open(R"("mode":"sealed")");
    commitment_ = fairness()["accepting"];
    for (const int number : {1, 2}) {
      seat(number, 100, offer("seed_hash", sha256(secret(number)), commitment_));
    }
    wait(3s);
  }
  void open_seed(int seat) { ok(at(seat), "seed", offer("seed", secret(seat), commitment_)); }

  std::string commitment_;
};

TEST_F(Seeds, TheFirstStandsUntilSeedsClose) {
  open();
  const std::string first = seed("first");
  seat(1, 100, first);
  ok(at(1), "seed", first);
  EXPECT_EQ(refusal(at(1), "seed", seed("second")), "seed_already_set");
  EXPECT_EQ(sign_in(at(1).token).last("snapshot")["my_seed"], "first");
  EXPECT_EQ(snapshot().count("my_seed"), 0U);
  seat(2);
  EXPECT_EQ(fairness()["closes_at"], now() + 3'000);
  EXPECT_EQ(next_hand()["fairness"]["player_seeds"], Json::parse(R"([{"seat":1,"seed":"first"}])"));
  EXPECT_EQ(fairness()["accepting"], fairness()["next_seed_hash"]);
  EXPECT_EQ(fairness()["table_seed"], sha256("first"));
  EXPECT_EQ(refusal(at(1), "seed", first), "stale_commitment");
}

TEST_F(Seeds, CountOnlyForThoseDealtIn) {
  open();
  ok(seat(1, 100, seed("left")), "leave");
  ok(at(1), "sit", R"("buy_in":100,"seat":1)");
  seat(2, 100, seed("kept"));
  ok(seat(3, 100, seed("out")), "sit_out");
  EXPECT_EQ(next_hand()["fairness"]["player_seeds"], Json::parse(R"([{"seat":2,"seed":"kept"}])"));
}

TEST_F(Rotation, WaitsForTheEndOfTheHand) {
  deal_to(2);
  const Json before = fairness();
  ok(at(2), "seed", seed("next"));
  EXPECT_EQ(ok(at(1), "rotate")["scheduled"], true);
  ok(at(2), "rotate");
  EXPECT_EQ(at(2).last("fairness")["rotation_pending"], true);
  EXPECT_TRUE(at(2).all("rotation").empty());
  act("fold");
  const Json rotation = at(2).last("rotation")["record"]["body"];
  EXPECT_EQ(before["seed_hash"], sha256(rotation["server_seed"].get<std::string>()));
  EXPECT_EQ(rotation["seed_hash"], before["next_seed_hash"]);
  EXPECT_EQ(rotation["requested_by"], Json({at(1).player, at(2).player}));
  EXPECT_EQ(refusal(at(1), "rotate"), "nothing_to_reveal");
  EXPECT_EQ(next_hand()["fairness"]["table_seed"], sha256("next"));
}

TEST_F(Rotation, IsForThoseSeatedOrDealtIn) {
  deal_to(3);
  ok(at(1), "leave");
  fold_out();
  EXPECT_EQ(refusal(guest(), "rotate"), "not_seated");
  EXPECT_EQ(ok(at(1), "rotate")["scheduled"], false);
  EXPECT_EQ(history().back()["reason"], "requested");
  EXPECT_EQ(refusal(at(1), "rotate"), "not_seated");
}

TEST_F(Rotation, ComesByItself) {
  deal_to(2, R"("rotate_after_hands":2)");
  next_hand();
  next_hand();
  EXPECT_EQ(history().back()["reason"], "scheduled");
  EXPECT_EQ(history().back()["last_nonce"], 2);
  ok(at(1), "sit_out");
  const std::size_t from = at(2).messages.size();
  act("fold");
  EXPECT_EQ(at(2).types(from), "action hand_end rotation fairness");
  EXPECT_EQ(history().back()["reason"], "idle");
}

TEST_F(Seeds, ACsprngTableHasNone) {
  deal_to(2, R"("mode":"csprng")");
  EXPECT_EQ(fairness(), Json::parse(R"({"mode":"csprng","rotation_pending":false})"));
  EXPECT_EQ(refusal(at(1), "seed", offer("seed", "a", "")), "stale_commitment");
  EXPECT_EQ(refusal(at(1), "rotate"), "nothing_to_reveal");
  EXPECT_EQ(next_hand()["nonce"], 2);
  EXPECT_EQ(history().size(), 2U);
}

TEST_F(SealedTable, DealsOnceEverySeedIsOpen) {
  lock();
  const Json locked = at(1).last("seeds_locked");
  const auto key = VerifyKey::parse(at(1).messages[0]["server_key"].get<std::string>());
  EXPECT_TRUE(
      lock_is_signed(*key, "t", locked["lock"].dump(), locked["signature"].get<std::string>()));
  EXPECT_EQ(refusal(at(1), "seed", offer("seed", secret(2), commitment_)), "bad_seed");
  EXPECT_EQ(refusal(at(1), "seed", seed(secret(1))), "bad_request");
  open_seed(1);
  EXPECT_THAT(at(2).frames + snapshot().dump(), testing::Not(testing::HasSubstr(secret(1))));
  open_seed(2);
  EXPECT_EQ(at(1).last("hole_cards")["salts"].size(), 2U);
  EXPECT_EQ(refusal(at(1), "rotate"), "nothing_to_reveal");
  act("call");
  act("check");
  act("fold");
  const Json proof = history().back()["fairness"];
  EXPECT_EQ(proof["withheld"], Json::array());
  EXPECT_EQ(proof["salts"], at(1).last("board")["salts"]);
  EXPECT_EQ(fairness()["seed_hash"], proof["next_seed_hash"]);
}

TEST_F(SealedTable, GoesOnWithoutAWithheldSeed) {
  lock();
  open_seed(1);
  wait(1'999ms);
  EXPECT_TRUE(at(1).all("hand_start").empty());
  wait(1ms);
  EXPECT_EQ(at(1).last("hand_start")["fairness"]["withheld"], Json::parse("[2]"));
  EXPECT_EQ(refusal(at(2), "seed", offer("seed", secret(2), commitment_)), "stale_commitment");
}

TEST_F(SealedTable, DealsInALockedSeatThatLeaves) {
  lock();
  ok(at(1), "leave");
  open_seed(1);
  open_seed(2);
  EXPECT_EQ(history().back()["players"].size(), 2U);
  EXPECT_EQ(wallet(at(1)), 9'999);
}

TEST_F(SealedTable, RepeatsItsLockAfterARestart) {
  lock();
  open_seed(1);
  const Json before = at(1).last("seeds_locked");
  restart();
  wait(29s);
  reconnect_all();
  const Json after = at(2).last("snapshot")["events"].at(0);
  EXPECT_EQ(after["lock"], before["lock"]);
  EXPECT_EQ(after["signature"], before["signature"]);
  open_seed(2);
  EXPECT_EQ(at(1).last("hand_start")["fairness"]["player_seeds"].size(), 2U);
}

}  // namespace
}  // namespace fairdeal
