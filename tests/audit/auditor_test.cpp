#include <sstream>

#include "cli/audit/row_source.h"
#include "tests/audit/auditing.h"

namespace fairdeal {
namespace {

using testing::ElementsAre;
using testing::Pair;
using testing::StartsWith;

Lines honest_lines(int hands = 12) {
  return signed_rows(HistoryMaker(Mode::table_seed).play(hands).records);
}

// Players come and go, straddle and run short.
void play_a_lively_game(HistoryMaker& table, Dice& dice) {
  for (int hand = 0; hand < 60; ++hand) {
    for (std::size_t i = 2; i < table.sitters.size(); ++i) {
      Sitter& sitter = table.sitters[i];
      if (dice.one_in(6)) sitter.sitting_out = !sitter.sitting_out;
      if (dice.one_in(9)) sitter.stack = Chips{dice.roll(1, 9)};
      sitter.straddles = dice.one_in(4);
    }
    table.play(1);
  }
}

TEST(Auditor, PassesHonestTablesOfEveryModeAndGame) {
  std::uint64_t seed = 0;
  for (const Mode mode : every_mode) {
    for (const Game& game : games) {
      HistoryMaker table(mode, ++seed);
      Dice dice(seed);
      table.table_rules.rules.game = game;
      table.table_rules.rules.ante = Chips{dice.roll(0, 2)};
      table.table_rules.rules.big_blind_ante = dice.one_in(2);
      play_a_lively_game(table, dice);
      table.close();
      const AuditReport report = audit_of(table.records);
      EXPECT_EQ(verdict(report), "passed") << "seed " << seed;
      const HandTally due =
          mode == Mode::csprng ? HandTally{.not_checkable = 60} : HandTally{.proved = 60};
      EXPECT_EQ(report.hands(), due) << "seed " << seed;
    }
  }
}

TEST(Auditor, CountsHandsThatAwaitTheirReveal) {
  EXPECT_EQ(audit_of(honest_lines(12)).hands(), (HandTally{.proved = 10, .awaiting_reveal = 2}));
}

TEST(Auditor, CountsVoidsInEveryMode) {
  for (const Mode mode : every_mode) {
    HistoryMaker table(mode);
    table.play(2).void_hand(true);
    table.void_hand(mode != Mode::sealed);
    const AuditReport report = audit_of(table.play(1).records);
    EXPECT_EQ(verdict(report), "passed");
    EXPECT_EQ(report.hands().voided, 2);
    EXPECT_EQ(report.hands().total(), 5);
  }
}

TEST(Auditor, CountsWithheldSeedsByPlayer) {
  HistoryMaker table(Mode::sealed);
  table.play(1).withholder = Seat{4};
  const AuditReport report = audit_of(table.play(3).records);
  EXPECT_EQ(verdict(report), "passed");
  EXPECT_THAT(report.remarks.withheld, ElementsAre(Pair("p4", 3)));
  EXPECT_THAT(report_text(report), HasSubstr("withheld seeds  3 by p4\n"));
  EXPECT_THAT(report_json(report), HasSubstr(R"("withheld":{"p4":3})"));
}

TEST(Auditor, GivesTheSameReportOnAnyNumberOfThreads) {
  Lines lines = honest_lines(700);
  lines.erase(lines.begin() + 800);
  lines.erase(lines.begin() + 500);
  const AuditReport alone = audit_of(lines);
  EXPECT_THAT(verdict(alone), StartsWith("link at 502: Row 501 is due"));
  EXPECT_EQ(report_json(audit_of(lines, {.jobs = 4})), report_json(alone));
}

// Changes the character after `marker` in row 4.
std::string verdict_after_changing(std::string_view marker) {
  Lines lines = honest_lines();
  char& digit = lines[3][lines[3].find(marker) + marker.size()];
  digit = digit == '1' ? '2' : '1';
  return verdict(audit_of(lines));
}

TEST(Auditor, NamesTheFirstRowThatWasEdited) {
  EXPECT_THAT(verdict_after_changing(R"("nonce":)"), StartsWith("link at 4: The body does not"));
  EXPECT_THAT(verdict_after_changing(R"("prev_hash":")"), StartsWith("link at 4: The hash does"));
  EXPECT_THAT(verdict_after_changing(R"("signature":")"), StartsWith("signature at 4"));
  EXPECT_THAT(verdict_after_changing(R"("body":)"), StartsWith("format at 4"));
}

TEST(Auditor, RefusesARowFromAnotherChainUnderTheSameKey) {
  Lines lines = honest_lines();
  lines[3] = signed_rows(HistoryMaker(Mode::table_seed, 2).play(5).records)[3];
  EXPECT_THAT(verdict(audit_of(lines)), StartsWith("link at 4: The prev_hash"));
  lines[3] = signed_rows(HistoryMaker(Mode::table_seed, 2, "\x1b[2J").play(5).records)[3];
  EXPECT_EQ(verdict(audit_of(lines)), "order at 4: The row belongs to table \\x1b[2J.\n");
}

TEST(Auditor, RefusesAHistoryThatStartsLateOrRepeats) {
  const Lines lines = honest_lines();
  EXPECT_THAT(verdict(audit_of(Lines(lines.begin() + 2, lines.end()))),
              StartsWith("link at 3: The history does not start at row 1"));
  Lines twice = lines;
  twice.insert(twice.end(), lines.begin(), lines.end());
  EXPECT_THAT(verdict(audit_of(twice)), StartsWith("link at 1: Row 16 is due"));
}

TEST(Auditor, APinnedKeyCatchesAChainThatWasSignedAgain) {
  Records records = HistoryMaker(Mode::per_hand).play(2).records;
  const AuditOptions pinned{.server_key = operator_key().public_key()};
  EXPECT_EQ(verdict(audit_of(signed_rows(records), pinned)), "passed");

  std::get<OpenRecord>(records[0].details).server_key = operator_key('x').public_key();
  const Lines lines = signed_rows(records, operator_key('x'));
  EXPECT_EQ(verdict(audit_of(lines)), "passed");
  EXPECT_THAT(verdict(audit_of(lines, pinned)), StartsWith("signature at 1: The table's key is"));
}

TEST(Auditor, TextThatIsNoHistoryIsUnreadableAndNotAFault) {
  EXPECT_THAT(error_of([] { audit_of(Lines{"<html>"}); }), StartsWith("This is not a history"));
}

AuditReport audit_with_receipt(const Lines& history, const Lines& kept) {
  Receipts receipts;
  for (const std::string& row : kept) receipts.add(row, 1);
  return audit_of(history, {.receipts = &receipts});
}

TEST(Receipts, MatchInAnyOrderAndLeaveOtherTablesAside) {
  const Lines lines = honest_lines();
  const std::string other = signed_rows(HistoryMaker(Mode::csprng, 1, "other").records)[0];
  const AuditReport report = audit_with_receipt(lines, {lines.back(), other, lines[2], lines[2]});
  EXPECT_EQ(verdict(report), "passed");
  EXPECT_EQ(report.receipts->matched, 3);
}

TEST(Receipts, ProveAForkThatNoOtherCheckCanSee) {
  Records records = HistoryMaker(Mode::sealed).play(8).records;
  const Lines first = signed_rows(records);
  records[2].time += Millis{1};
  const Lines second = signed_rows(records);
  ASSERT_EQ(verdict(audit_of(second)), "passed");

  const AuditReport report = audit_with_receipt(second, {first[1], first[5], first[7]});
  ASSERT_THAT(verdict(report), StartsWith("fork at 6"));
  ASSERT_EQ(report.faults.size(), 1);
  EXPECT_THAT(report.faults[0].proof, ElementsAre(first[5], second[5]));
  EXPECT_THAT(report_text(report), HasSubstr(first[5] + "\n" + second[5] + "\n"));
}

TEST(Receipts, ProveAForkBeyondAnotherFault) {
  Records records = HistoryMaker(Mode::csprng).play(8).records;
  const Lines first = signed_rows(records);
  std::get<HandRecord>(records[2].details).rake += Chips{1};
  EXPECT_THAT(verdict(audit_with_receipt(signed_rows(records), {first[7]})),
              testing::AllOf(StartsWith("play at 3"), HasSubstr("\nfork at 8")));
}

TEST(Receipts, ProveAShortenedHistory) {
  const Lines lines = honest_lines();
  const AuditReport report = audit_with_receipt({lines.begin(), lines.begin() + 7}, {lines[9]});
  ASSERT_THAT(verdict(report), StartsWith("shortened at 10"));
  EXPECT_THAT(report.faults[0].proof, ElementsAre(lines[9], lines[6]));
}

TEST(Receipts, ThatTheServerDidNotSignAccuseNobody) {
  const Lines forged =
      signed_rows(HistoryMaker(Mode::table_seed, 2).play(20).records, operator_key('x'));
  for (const std::string& row : {forged[4], forged.back()}) {
    const AuditReport report = audit_with_receipt(honest_lines(), {row});
    ASSERT_THAT(verdict(report), StartsWith("receipt at"));
    EXPECT_TRUE(report.faults[0].proof.empty());
  }
  std::string edited = honest_lines()[1];
  edited.replace(edited.find("p1"), 2, "p9");
  EXPECT_THAT(error_of([&] { Receipts().add(edited, 3); }), StartsWith("Line 3 of the receipt"));
}

std::vector<std::pair<std::string, std::int64_t>> rows_in(const std::string& text) {
  std::vector<std::pair<std::string, std::int64_t>> rows;
  std::istringstream input(text);
  each_row_in(input, [&](std::string_view row, auto line) { rows.emplace_back(row, line); });
  return rows;
}

TEST(RowSource, ReadsFilesAsPeopleSaveThem) {
  EXPECT_THAT(rows_in("\xEF\xBB\xBF{\"a\":1}\r\n\r\n  {\"a\":2} \r\n{\"a\":3}"),
              ElementsAre(Pair(R"({"a":1})", 1), Pair(R"({"a":2})", 3), Pair(R"({"a":3})", 4)));
  const std::string indented = "{\n  \"a\": {\n  }\n}";
  EXPECT_THAT(rows_in(indented + "\n" + indented + "\n"),
              ElementsAre(Pair(indented, 1), Pair(indented, 5)));
  EXPECT_THAT(rows_in(" \n\n"), testing::IsEmpty());
}

TEST(RowSource, NamesWhatItCannotRead) {
  EXPECT_THAT(error_of([] { rows_in("[{}]"); }), HasSubstr("one row to a line"));
  EXPECT_THAT(error_of([] { rows_in(std::string("\xFF\xFE{\0}\0", 6)); }), HasSubstr("UTF-16"));
  EXPECT_THAT(error_of([] { rows_in("{}\n" + std::string(max_row_bytes + 1, 'x')); }),
              HasSubstr("line 2 is longer than 16 MiB"));
}

TEST(ScratchMap, RemembersMoreThanItKeepsInMemory) {
  ScratchMap map;
  const auto value = [](int number) { return std::string(900, 'x') + std::to_string(number); };
  for (int number = 0; number < 20'000; number += 2)
    ASSERT_TRUE(map.add("a", number, value(number)));
  EXPECT_FALSE(map.add("a", 2, "again"));
  EXPECT_EQ(map.first("a", 1)->value, value(2));
  EXPECT_FALSE(map.first("a", 20'000));
  EXPECT_FALSE(map.first("b"));
  map.clear();
  EXPECT_FALSE(map.first("a"));
}

}  // namespace
}  // namespace fairdeal
