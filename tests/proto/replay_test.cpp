#include "proto/replay.h"

#include <filesystem>
#include <map>

#include <gtest/gtest.h>

#include "proto/json_writer.h"
#include "proto/phh_account.h"
#include "proto/text_file.h"

namespace fairdeal {
namespace {

using PhhKeys = std::map<std::string, std::string>;

// A three-handed 5/10 game unless `keys` says otherwise. `actions` are joined by commas.
std::string phh_with(std::string_view actions, PhhKeys keys = {}) {
  keys.insert({{"variant", "'NT'"},
               {"antes", "[0, 0, 0]"},
               {"blinds_or_straddles", "[5, 10, 0]"},
               {"min_bet", "10"},
               {"starting_stacks", "[100, 100, 100]"}});
  std::string text;
  for (const auto& [key, value] : keys) {
    if (!value.empty()) text.append(key).append(" = ").append(value).append("\n");
  }
  text += "actions = ['";
  for (const char letter : actions) text += letter == ',' ? "','" : std::string(1, letter);
  return text + "']\n";
}

// Each hand's stacks as "[95,105,100]", or its fault as "3: reason".
std::vector<std::string> results_of(std::string_view text) {
  std::vector<std::string> results;
  each_phh_hand(text, [&](const PhhEntry& entry) {
    if (!entry.hand) {
      results.push_back(entry.hand.error());
    } else if (const auto end = replay(*entry.hand).end) {
      results.push_back(json_text(finishing_stacks(*entry.hand, *end)));
    } else {
      results.push_back(std::to_string(end.error().action) + ": " + end.error().reason);
    }
  });
  return results;
}

std::string replayed(std::string_view actions, const PhhKeys& keys = {}) {
  return results_of(phh_with(actions, keys)).at(0);
}

// These two deal first, so the first of `actions` is number 3.
std::string face_up(const std::string& actions, const PhhKeys& keys = {}) {
  return replayed("d dh p1 AsAh,d dh p2 KsKh,d dh p3 QsQh," + actions, keys);
}

std::string face_down(const std::string& actions, const PhhKeys& keys = {}) {
  return replayed("d dh p1 ????,d dh p2 ????,d dh p3 ????," + actions, keys);
}

std::string all_in_then(const char* actions) {
  return std::string("p3 f,p1 cbr 100,p2 cc,") + actions;
}

TEST(Replay, ComputesTheStacksAndNeverCopiesThem) {
  EXPECT_EQ(face_up("p3 f,p1 f", {{"finishing_stacks", "[1, 2, 3]"}}), "[95,105,100]");
}

TEST(Replay, NamesEachIllegalAction) {
  EXPECT_EQ(face_up("p1 f"), R"(3: "p1 f": it is out of turn: p3 is to act)");
  EXPECT_EQ(face_up("p3 cbr 19"), R"(3: "p3 cbr 19": the amount is below the minimum of 20)");
  EXPECT_EQ(face_up("p3 cbr 101"), R"(3: "p3 cbr 101": the amount is above the maximum of 100)");
  EXPECT_EQ(face_up("p3 f,p3 cc"), R"(4: "p3 cc": p3 has folded)");
  EXPECT_EQ(face_up("p3 cbr 100,p3 cc"), R"(4: "p3 cc": p3 is all-in)");
  EXPECT_EQ(face_up("p3 f,p1 f,p2 cc"), R"(5: "p2 cc": the hand is over)");
  EXPECT_EQ(face_up("d db 2c7d9h"), R"(3: "d db 2c7d9h": the betting is not over: p3 is to act)");
  EXPECT_EQ(face_up("p3 f,p1 f,d db 2c7d9h"), R"(5: "d db 2c7d9h": no board card is due)");
  EXPECT_EQ(face_up("p3 f,p1 cc,p2 cc,d db 2c7dQs"), R"(6: "d db 2c7dQs": Qs appears twice)");
  EXPECT_EQ(face_up("p3 sm -"), R"(3: "p3 sm -": no hand is due to be shown)");
  EXPECT_EQ(face_up(all_in_then("p1 sm AsAd")), R"(6: "p1 sm AsAd": p1 was not dealt Ad)");
  EXPECT_EQ(face_up(all_in_then("p1 sm AsAs")), R"(6: "p1 sm AsAs": a card appears twice)");
  EXPECT_EQ(face_up(all_in_then("p3 sm ????")),
            R"(6: "p3 sm ????": that seat has no hand left to show or muck)");
  EXPECT_EQ(replayed("d dh p1 AsAh,p3 f"), R"(1: "p3 f": p2 has been dealt 0 of 2 hole cards)");
}

TEST(Replay, NamesWhatItCannotRead) {
  EXPECT_EQ(face_up("p4 f"), R"(3: "p4 f": the players are p1 to p3)");
  EXPECT_EQ(face_up("p3 cbr lots"), R"(3: "p3 cbr lots": the amount is not a plain number)");
  EXPECT_EQ(face_up("p3 cbr nan"),
            R"(3: "p3 cbr nan": the action has an amount that is not from 0 to 2^53 - 1)");
  EXPECT_EQ(face_up("p3 cbr 20.5"),
            R"(3: "p3 cbr 20.5": the action has the fractional amount 20.5, and chips are whole)");
  EXPECT_EQ(replayed("d dh p1 AsA"),
            R"(0: "d dh p1 AsA": a card is a rank and a suit, such as Ts, or ??)");
  EXPECT_EQ(replayed("", {{"variant", "'F7S'"}}),
            R"(the variant "F7S" is not supported: only NT, FT and PO are)");
  EXPECT_EQ(replayed("", {{"blinds_or_straddles", "[0.25, 0.5, 0]"}}),
            "`blinds_or_straddles` has the fractional amount 0.25, and chips are whole");
  EXPECT_EQ(replayed("", {{"antes", "[0, 0]"}}), "`antes` has 2 items for 3 players");
  EXPECT_EQ(replayed("", {{"antes", "[0, true, 0]"}}), "`antes` has a value that is not a number");
  EXPECT_EQ(replayed("", {{"min_bet", ""}}), "`min_bet` is missing");
  EXPECT_EQ(replayed("", {{"starting_stacks", "[5]"}}), "a hand has 2 to 10 players, not 1");
  EXPECT_EQ(replayed("", {{"starting_stacks", "[9007199254740991, 1, 1]"}}),
            "the stacks add up to more than 2^53 - 1");
}

TEST(Replay, SaysWhatAnUnfinishedHandWaitsFor) {
  EXPECT_EQ(face_up("p3 f"), "4: the hand is unfinished: p1 is to act");
  EXPECT_EQ(face_up("p3 f,p1 cc,p2 cc"), "6: the hand is unfinished: the flop is due");
  EXPECT_EQ(face_up(all_in_then("p1 sm -")), "7: the hand is unfinished: p2 is to show or muck");
}

TEST(Replay, TakesRemarksSpacingLetterCaseAndWholeDecimals) {
  EXPECT_EQ(replayed("# start,d dh p1 as,D DH P1 AH,d dh p2 ????,d dh p3 ??Qh,, \tP3  cbr 20.0 # x,"
                     "p1 f#y,p2 f",
                     {{"variant", "'nt'"}, {"min_bet", "10.0"}, {"_note", "{ a = 1 }"}}),
            "[95,90,115]");
}

TEST(Replay, HeadsUpTheForcedBetsAreReversed) {
  const std::string deal = "d dh p1 ????,d dh p2 ????,";
  PhhKeys keys{
      {"antes", "[0, 3]"}, {"blinds_or_straddles", "[1, 2]"}, {"starting_stacks", "[50, 50]"}};
  EXPECT_EQ(replayed(deal + "p2 cc,p1 f", keys), "[45,55]");
  keys["blinds_or_straddles"] = "[2, 2]";
  EXPECT_EQ(replayed(deal + "p2 f", keys), "[52,48]");
}

TEST(Replay, ThePlayerAfterTheLastBlindOpensAndANegativeOneIsAPost) {
  EXPECT_EQ(face_down("p1 f,p2 f", {{"blinds_or_straddles", "[5, 10, 20]"}}), "[95,90,115]");
  EXPECT_EQ(face_down("p2 f,p3 f", {{"blinds_or_straddles", "[10, 0, 0]"}}), "[100,100,100]");
  EXPECT_EQ(face_down("p3 cc,p1 f,p2 f", {{"blinds_or_straddles", "[5, 10, -10]"}}), "[95,90,115]");
}

TEST(Replay, TheLastLiveHandWinsEvenPostsThatItNeverMatched) {
  EXPECT_EQ(face_down("p2 f,p3 f", {{"blinds_or_straddles", "[10, -20, -20]"}}), "[140,80,80]");
}

TEST(Replay, AShortAnteWinsEveryAnteUnlessTheyAreTrimmed) {
  const std::string play = "p2 cbr 96,p3 cc,p1 sm -,p2 sm -,p3 sm -,d db 2c7d9h,d db 3s,d db Jd";
  PhhKeys keys{{"antes", "[4, 4, 4]"}, {"starting_stacks", "[1, 100, 100]"}};
  EXPECT_EQ(face_up("p3 cc," + play, keys), "[9,192,0]");
  keys["ante_trimming_status"] = "true";
  EXPECT_EQ(face_up("p3 cc," + play, keys), "[3,198,0]");
}

TEST(Replay, ABigBlindShortOfItsAntePostsTheBlindFirst) {
  EXPECT_EQ(face_up("p3 cc,p1 f,p2 sm -,p3 sm -,d db 2c7d9h,d db 3s,d db Jd",
                    {{"antes", "[0, 10, 0]"}, {"starting_stacks", "[100, 12, 100]"}}),
            "[95,27,90]");
}

TEST(Replay, ToleratesOneCheckFromALonePlayer) {
  const PhhKeys keys{{"starting_stacks", "[100, 100, 7]"}};
  const std::string rest = "p2 sm -,p3 sm -,d db 2c7d9h,d db 3s,d db Jd";
  EXPECT_EQ(face_up("p3 cc,p1 f," + rest, keys), "[95,112,0]");
  EXPECT_EQ(face_up("p3 cc,p1 f,p2 cc," + rest, keys), "[95,112,0]");
  EXPECT_EQ(face_up("p3 cc,p1 f,p2 cc,p2 cc", keys),
            R"(6: "p2 cc": it is out of turn: p2 is to show or muck)");
}

TEST(Replay, AMuckForfeitsEvenTheBestHand) {
  EXPECT_EQ(face_up(all_in_then("p2 sm KhKs,p1 sm")), "[0,200,100]");
  EXPECT_EQ(face_up(all_in_then("p1 sm,p2 sm -,d db 2c7d9h,d db 3s,d db Jd")), "[0,200,100]");
}

TEST(Replay, AnUnopposedWinnerMayShow) {
  EXPECT_EQ(face_down("p3 f,p1 f,p2 sm 7c2d"), "[95,105,100]");
}

TEST(Replay, CardsMayStayFaceDownUntilTheRiver) {
  EXPECT_EQ(face_down(all_in_then("p1 sm ????,p2 sm KsKh,d db 2c7d9h,p1 sm ??Ah,p2 sm KsKh,d db 3s,"
                                  "d db Jd,p1 sm AsAh")),
            "[200,0,100]");
}

TEST(Replay, AHandThatIsNeverShownLosesToOneThatIs) {
  const std::string board = "d db 2c7d9h,d db 3s,d db Jd,";
  EXPECT_EQ(face_down(all_in_then("") + board + "p1 sm ????,p2 sm 5c4c"), "[0,200,100]");
  EXPECT_EQ(face_down(all_in_then("") + board + "p1 sm ????,p2 sm ????"),
            "11: the winner depends on cards that are not known");
}

TEST(Replay, AnUnknownBoardMattersOnlyAtAShowdown) {
  EXPECT_EQ(face_down("p3 f,p1 cc,p2 cc,d db ??????,p1 cc,p2 cc,d db 2s,p1 f"), "[90,110,100]");
  EXPECT_EQ(face_up(all_in_then("p1 sm -,p2 sm -,d db 2c7d9h,d db 3s,d db ??")),
            "11: the winner depends on cards that are not known");
}

TEST(Replay, AnUnknownStackStaysUnknown) {
  EXPECT_EQ(face_down("p3 cbr 5000,p1 f,p2 f", {{"starting_stacks", "[100, 100, inf]"}}),
            "[95,90,null]");
}

TEST(PhhFiles, HandsComeInFileOrderAndABadOneStopsNoOther) {
  const std::string deal = "d dh p1 ????,d dh p2 ????,d dh p3 ????,";
  const std::string file = "\xef\xbb\xbf# hands\r\n[9]\r\n" + phh_with(deal + "p3 f,p1 f") +
                           "[_notes]\nby = 1\n[10]\nvariant = 'FR'\n[1]\n" +
                           phh_with(deal + "p3 cbr 20,p1 f,p2 f");
  EXPECT_EQ(results_of(file),
            (std::vector<std::string>{
                "[95,105,100]", R"(the variant "FR" is not supported: only NT, FT and PO are)",
                "[95,90,115]"}));
}

TEST(PhhFiles, TextThatIsNoPhhIsRefusedWhole) {
  for (const auto* text : {"", "title = 'x'", "variant = NT", "\xff\xfev"}) {
    EXPECT_THROW(results_of(text), BadPhh) << text;
  }
}

TEST(PhhFiles, AnEndlessDottedKeyIsRefused) {
  std::string key;
  for (int part = 0; part < 200'000; ++part) key += "a.";
  EXPECT_THROW(results_of(key + "a = 1\n" + phh_with("")), BadPhh);
}

// The hands in ../shared/hands, which are not part of the repository.
class PhhCorpus : public testing::Test {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists(folder_)) GTEST_SKIP() << folder_ << " is absent";
  }

  int each_hand(const char* name, const std::function<void(const PhhHand&)>& check) const {
    int hands = 0;
    each_phh_hand(read_text_file(folder_ / name, max_phh_bytes), [&](const PhhEntry& entry) {
      SCOPED_TRACE(name + (" " + entry.key));
      ASSERT_TRUE(entry.hand) << entry.hand.error();
      check(*entry.hand);
      ++hands;
    });
    return hands;
  }

 private:
  std::filesystem::path folder_ = FAIRDEAL_SHARED "/hands";
};

TEST_F(PhhCorpus, LegalHandsGiveTheirFinishingStacks) {
  const auto check = [](const PhhHand& hand) {
    const auto end = replay(hand).end;
    ASSERT_TRUE(end) << end.error().reason;
    ASSERT_TRUE(hand.finishing_stacks);
    EXPECT_EQ(find_difference(hand, *end), std::nullopt);
  };
  EXPECT_EQ(each_hand("real.phhs", check) + each_hand("hard.phhs", check) +
                each_hand("odd_chips.phhs", check),
            9'993);
}

TEST_F(PhhCorpus, IllegalHandsAreRefusedAtTheirLastAction) {
  const auto check = [](const PhhHand& hand) {
    const auto end = replay(hand).end;
    ASSERT_FALSE(end);
    EXPECT_EQ(end.error().action + 1, hand.actions.size()) << end.error().reason;
  };
  EXPECT_EQ(each_hand("illegal.phhs", check), 280);
}

}  // namespace
}  // namespace fairdeal
