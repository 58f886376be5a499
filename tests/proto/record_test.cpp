#include <gmock/gmock.h>

#include "proto/row.h"
#include "tests/support/history_maker.h"

namespace fairdeal {
namespace {

// Every kind of record, with every optional field somewhere.
std::vector<Record> records_of_every_kind(Mode mode) {
  HistoryMaker table(mode);
  table.table_rules.rules.ante = Chips{1};
  table.table_rules.rules.big_blind_ante = true;
  if (mode == Mode::sealed) table.withholder = Seat{2};
  std::get<HandRecord>(table.play(20).records[1].details).actions[0].timed_out = true;
  table.void_hand(mode != Mode::sealed);
  table.close();
  return table.records;
}

TEST(Records, AreWrittenCanonicallyAndReadBackTheSame) {
  for (const Mode mode : {Mode::table_seed, Mode::per_hand, Mode::sealed, Mode::csprng}) {
    for (const Record& record : records_of_every_kind(mode)) {
      const std::string text = json_text(record);
      const JsonDocument document(text);
      EXPECT_EQ(text, document.root().canonical());
      EXPECT_TRUE(document.root().as<Record>() == record) << text;
    }
  }
}

TEST(Records, LeaveOutWhatTheModeLacks) {
  const Record open{"t", Time{Millis{5}}, OpenRecord{Mode::csprng, "ab"}};
  EXPECT_EQ(json_text(open),
            R"({"kind":"open","mode":"csprng","server_key":"ab","table":"t","time":5,"v":1})");
}

TEST(Records, ALockIsCanonicalToo) {
  const Lock lock{7, sha256("c"), {Seat{1}, Seat{3}}, {{Seat{3}, sha256("s")}}};
  const JsonDocument document(json_text(lock));
  EXPECT_EQ(json_text(lock), document.root().canonical());
  EXPECT_EQ(document.root().as<Lock>(), lock);
}

std::string field_refused_after(std::string_view from, std::string_view to) {
  std::string text = json_text(HistoryMaker(Mode::table_seed).play(1).records[1]);
  text.replace(text.find(from), from.size(), to);
  try {
    read_json<Record>(text);
  } catch (const BadJson& bad) {
    return bad.key();
  }
  return "none";
}

TEST(Records, AreRefusedWithTheFieldAtFault) {
  EXPECT_EQ(field_refused_after(R"("v":1)", R"("v":2)"), "v");
  EXPECT_EQ(field_refused_after("main-1", "main-2"), "hand_id");
  EXPECT_EQ(field_refused_after("nlhe", "stud"), "rules.game");
  EXPECT_EQ(field_refused_after(R"("stack":200)", R"("stack":-1)"), "players[0].stack");
  EXPECT_EQ(field_refused_after(R"("button":1)", R"("button":11)"), "button");
  EXPECT_EQ(field_refused_after(R"("v":1)", R"("v":1,"later":[true])"), "none");
}

TEST(Rows, FollowTheContractsHashesAndSignedText) {
  const SigningKey key = operator_key();
  const Row first = next_row({}, "t", "{}", key);
  const Row second = next_row(first.head(), "t", R"({"a":1})", key);
  EXPECT_EQ(first.prev_hash, "GENESIS");
  EXPECT_EQ(first.body_hash, "44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a");
  EXPECT_EQ(second.seq, 2);
  EXPECT_EQ(second.hash, sha256(first.hash + ":" + sha256(R"({"a":1})")));
  EXPECT_TRUE(VerifyKey::parse(key.public_key())
                  ->verify("fairdeal:v1:t:2:" + second.hash, second.signature));
  EXPECT_EQ(read_json<Row>(json_text(second)), second);
}

TEST(Rows, MakeASavedBodyCanonicalWithItsUnknownFields) {
  const auto row = read_json<Row>(R"({"body": {"z": "\u0041", "a": [1, 2]}, "seq": 1,
      "prev_hash": "", "body_hash": "", "hash": "", "signature": ""})");
  EXPECT_EQ(row.body, R"({"a":[1,2],"z":"A"})");
}

}  // namespace
}  // namespace fairdeal
