#include "proto/export.h"

#include <gtest/gtest.h>

#include "proto/phh_account.h"
#include "tests/support/random_table.h"

namespace fairdeal {
namespace {

constexpr Time new_year_noon{Millis{1'767'268'800'000}};  // 2026

struct PlayedRecord {
  Record record{"main", new_year_noon, HandRecord{}};
  Deal cards;

  HandRecord& hand() { return std::get<HandRecord>(record.details); }

  std::string as(ExportFormat format, const std::optional<Hero>& hero = {},
                 const PlayerNames& names = {}) const {
    return export_hand(format, "{}", record, hero, names);
  }
};

// Plays a hand and records it as a table would.
PlayedRecord play_record(const Rules& rules, const Lineup& lineup, const Deal& cards,
                         const std::function<Action(const Options&)>& choose) {
  PlayedRecord played{.cards = cards};
  HandRecord& record = played.hand();
  record = {1, {rules, rules.game.most_seats, "usd", 0}, lineup.positions, {}, lineup.posts};
  std::map<Seat, HoleCards> shown;
  Hand hand(rules, lineup);
  while (hand.phase() != HandPhase::over) {
    if (hand.phase() == HandPhase::betting) {
      const Street street = hand.street();
      const Move move = *hand.act(choose(hand.options()));
      record.actions.push_back({move.seat, street, move.kind, move.to});
      continue;
    }
    if (hand.phase() == HandPhase::showdown) {
      const HoleCards& hole = hole_of(lineup, cards, hand.next_to_show());
      if (hand.must_show(hole)) shown[hand.next_to_show()] = hole;
    }
    take_dealer_step(hand, lineup, cards);
  }
  for (const auto [seat, stack] : lineup.players) {
    record.players.push_back(
        {seat, "id" + std::to_string(seat.number), stack, hand.stack(seat), shown[seat]});
  }
  record.board = hand.board();
  record.pots = hand.outcome().pots;
  record.uncalled = hand.outcome().uncalled;
  record.rake = hand.outcome().rake;
  return played;
}

// Hands of every kind, some with cards shown by choice, each with a hero.
void each_random_record(const std::function<void(PlayedRecord&, const Hero&)>& check) {
  for (std::uint64_t seed = 1; seed <= 150; ++seed) {
    Dice dice(seed);
    RandomTable table(dice);
    for (int count = 1; count <= 30; ++count) {
      const Lineup lineup = table.next_lineup();
      const Deck deck = dice.deck();
      const Deal cards = deal(deck, lineup.players.size(), table.rules().game.hole_cards);
      PlayedRecord played = play_record(table.rules(), lineup, cards, [&](const Options& options) {
        return dice.action(options);
      });
      for (RecordedPlayer& player : played.hand().players) {
        if (dice.one_in(10)) player.cards = hole_of(lineup, cards, player.seat);
      }
      const Seat seat = lineup.players[dice.roll(0, std::ssize(lineup.players) - 1)].seat;
      check(played, hero_of(played.hand(), seat, deck));
      ASSERT_FALSE(testing::Test::HasFailure()) << "seed " << seed << ", hand " << count;
      table.settle(outcome_of(played.hand()));
    }
  }
}

// Seat 1 is all-in and wins the main pot; seat 2 wins the side pot, and seat 3 mucks.
PlayedRecord side_pot_record() {
  const Rules rules{.small_blind = Chips{25}, .big_blind = Chips{50}, .rake = {500, Chips{30}}};
  const std::array sitters{Sitter{Seat{1}, Chips{100}}, Sitter{Seat{2}, Chips{1000}},
                           Sitter{Seat{3}, Chips{1000}}};
  const auto card = [](const char* text) { return *parse_card(text); };
  const Deal cards{{{card("As"), card("Ah")}, {card("Ks"), card("Kh")}, {card("Qs"), card("Qh")}},
                   {card("2c"), card("7d"), card("9h"), card("3s"), card("Jd")}};
  using enum ActionKind;
  const std::vector<Action> script{{raise, Chips{100}},
                                   {call},
                                   {call},
                                   {raise, Chips{205}},
                                   {call},
                                   {check},
                                   {check},
                                   {check},
                                   {check}};
  std::size_t next = 0;
  return play_record(rules, next_hand(rules, {}, false, sitters)->lineup, cards,
                     [&](const Options&) { return script[next++]; });
}

bool holds_text(const std::string& text, std::string_view part) {
  return text.find(part) != std::string::npos;
}

TEST(Export, PhhReplaysToTheRecordedStacks) {
  each_random_record([](PlayedRecord& played, const Hero& hero) {
    const std::string text = played.as(ExportFormat::phh, hero);
    each_phh_hand(text, [&](const PhhEntry& entry) {
      ASSERT_TRUE(entry.hand) << entry.hand.error() << "\n" << text;
      const auto end = replay(*entry.hand).end;
      ASSERT_TRUE(end) << end.error().reason << "\n" << text;
      for (const RecordedPlayer& player : played.hand().players) {
        const auto& names = entry.hand->players;
        const std::size_t index = std::ranges::find(names, player.player) - names.begin();
        EXPECT_EQ(end->stacks[index].stack, player.final_stack) << text;
      }
      EXPECT_EQ(find_difference(*entry.hand, *end), std::nullopt);
    });
  });
}

// Every run of letters and digits that is nothing but cards.
CardSet cards_written_in(std::string_view text) {
  CardSet all;
  while (!text.empty()) {
    std::string_view word = text.substr(0, text.find_first_of(" \n\"[]"));
    text.remove_prefix(std::min(word.size() + 1, text.size()));
    CardSet set;
    for (; parse_card(word.substr(0, 2)); word.remove_prefix(2)) {
      set = set | CardSet::of(*parse_card(word.substr(0, 2)));
    }
    if (word.empty()) all = all | set;
  }
  return all;
}

TEST(Export, HoldsExactlyTheBoardTheShownCardsAndTheHerosOwn) {
  each_random_record([](PlayedRecord& played, const Hero& hero) {
    CardSet seen = CardSet::of(played.hand().board);
    for (const auto& player : played.hand().players) seen = seen | CardSet::of(player.cards);
    const std::size_t index =
        std::ranges::find(played.hand().players, hero.seat, &RecordedPlayer::seat) -
        played.hand().players.begin();
    const CardSet own = seen | CardSet::of(played.cards.holes[index]);
    for (const auto format : {ExportFormat::phh, ExportFormat::stars, ExportFormat::ohh}) {
      EXPECT_EQ(cards_written_in(played.as(format)).bits, seen.bits) << name_of(format);
      EXPECT_EQ(cards_written_in(played.as(format, hero)).bits, own.bits) << name_of(format);
    }
  });
}

TEST(Export, StarsTextFollowsTheLayoutThatTrackersRead) {
  PlayedRecord played = side_pot_record();
  played.hand().table_rules.scale = 2;
  const std::string text = played.as(ExportFormat::stars, Hero{Seat{3}, played.cards.holes[2]},
                                     {{"id1", "Ann"}, {"id2", "Bob"}, {"id3", "Cy"}});
  EXPECT_EQ(text.substr(0, 17), "PokerStars Hand #");
  EXPECT_EQ(text.substr(17 + 18), R"(:  Hold'em No Limit ($0.25/$0.50 USD) - 2026/01/01 7:00:00 ET
Table 'main' 10-max Seat #1 is the button
Seat 1: Ann ($1 in chips)
Seat 2: Bob ($10 in chips)
Seat 3: Cy ($10 in chips)
Bob: posts small blind $0.25
Cy: posts big blind $0.50
*** HOLE CARDS ***
Dealt to Cy [Qs Qh]
Ann: raises $0.50 to $1 and is all-in
Bob: calls $0.75
Cy: calls $0.50
*** FLOP *** [2c 7d 9h]
Bob: bets $2.05
Cy: calls $2.05
*** TURN *** [2c 7d 9h] [3s]
Bob: checks
Cy: checks
*** RIVER *** [2c 7d 9h 3s] [Jd]
Bob: checks
Cy: checks
*** SHOW DOWN ***
Bob: shows [Ks Kh] (a pair of Kings)
Cy: mucks hand
Ann: shows [As Ah] (a pair of Aces)
Bob collected $4.10 from side pot
Ann collected $2.70 from main pot
*** SUMMARY ***
Total pot $7.10 Main pot $2.70. Side pot $4.10. | Rake $0.30
Board [2c 7d 9h 3s Jd]
Seat 1: Ann (button) showed [As Ah] and won ($2.70) with a pair of Aces
Seat 2: Bob (small blind) showed [Ks Kh] and won ($4.10) with a pair of Kings
Seat 3: Cy (big blind) mucked [Qs Qh]



)");
}

TEST(Export, StarsTimeFollowsNewYorksSummerTime) {
  PlayedRecord played = side_pot_record();
  const auto at = [&](std::int64_t seconds) {
    played.record.time = Time(std::chrono::seconds(seconds));
    return played.as(ExportFormat::stars);
  };
  EXPECT_TRUE(holds_text(at(1'772'953'199), "2026/03/08 1:59:59 ET"));
  EXPECT_TRUE(holds_text(at(1'772'953'200), "2026/03/08 3:00:00 ET"));
  EXPECT_TRUE(holds_text(at(1'793'512'799), "2026/11/01 1:59:59 ET"));
  EXPECT_TRUE(holds_text(at(1'793'512'800), "2026/11/01 1:00:00 ET"));
}

TEST(Export, AHandsNumberIsTheSameForEveryReaderAndDiffersByTable) {
  PlayedRecord played = side_pot_record();
  const auto number = [&](const std::optional<Hero>& hero) {
    return played.as(ExportFormat::stars, hero).substr(17, 18);
  };
  const std::string first = number({});
  EXPECT_EQ(number(Hero{Seat{3}, played.cards.holes[2]}), first);
  played.record.table = "other";
  EXPECT_NE(number({}), first);
}

TEST(Export, NamesStayNamesAndTellPlayersApart) {
  const PlayedRecord played = side_pot_record();
  const std::string text = played.as(
      ExportFormat::stars, {}, {{"id1", "x: collected [As] ($9)"}, {"id2", "Bo"}, {"id3", " Bo "}});
  EXPECT_TRUE(holds_text(text, "Seat 1: x__collected__As___$9_ ($100 in chips)\n"));
  EXPECT_TRUE(holds_text(text, "Seat 2: Bo#id2 ($1000 in chips)\nSeat 3: Bo#id3 ("));

  const PlayerNames names{{"id1", "two\nlines"}, {"id2", "\"\\'é"}};
  each_phh_hand(played.as(ExportFormat::phh, {}, names), [](const PhhEntry& entry) {
    EXPECT_EQ(entry.hand->players, (std::vector<std::string>{"\"\\'é", "id3", "id1"}));
  });
}

TEST(Export, RefusesARecordThatBreaksTheRules) {
  const auto refuses = [](void (*change)(HandRecord&)) {
    PlayedRecord played = side_pot_record();
    change(played.hand());
    EXPECT_THROW(played.as(ExportFormat::stars), std::runtime_error);
  };
  refuses([](HandRecord& hand) { hand.actions.pop_back(); });
  refuses([](HandRecord& hand) { hand.actions.push_back(hand.actions.back()); });
  refuses([](HandRecord& hand) { hand.actions[0].to = Chips{99}; });
  refuses([](HandRecord& hand) { hand.board.clear(); });
  refuses([](HandRecord& hand) { hand.posts.clear(); });
  refuses([](HandRecord& hand) { hand.pots.clear(); });
  refuses([](HandRecord& hand) { hand.players[0].cards = {hand.board[0], hand.board[1]}; });
}

TEST(Export, WritesDatesThatNanosecondsCannotReach) {
  using namespace std::chrono;
  PlayedRecord played = side_pot_record();
  played.record.time = sys_days(year(2300) / July / 4) + hours(12);
  EXPECT_NE(played.as(ExportFormat::phh).find("year = 2300"), std::string::npos);
  EXPECT_NE(played.as(ExportFormat::stars).find("2300/07/04 8:00:00 ET"), std::string::npos);
  EXPECT_NE(played.as(ExportFormat::ohh).find("2300-07-04T12:00:00Z"), std::string::npos);
}

TEST(Export, OnlyJsonLinesKeepsTheRowsThatAreNotHands) {
  const Record close{"main", new_year_noon, CloseRecord{"idle"}};
  EXPECT_EQ(export_hand(ExportFormat::jsonl, "{\"seq\":9}", close, {}, {}), "{\"seq\":9}\n");
  EXPECT_EQ(export_hand(ExportFormat::phh, "{\"seq\":9}", close, {}, {}), "");
}

}  // namespace
}  // namespace fairdeal
