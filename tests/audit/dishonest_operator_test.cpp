// An operator who holds the signing key, and relinks and signs the chain after each change.
#include <set>

#include <nlohmann/json.hpp>

#include "tests/audit/auditing.h"

namespace fairdeal {
namespace {

class Books {
 public:
  explicit Books(Mode mode) : records(HistoryMaker(mode).play(40).records) {}

  // The first record of this kind that `fits`. It becomes the one that must be named.
  template <class Details, class Fits>
  Details& first(const Fits& fits) {
    for (seq = 1;; ++seq) {
      auto* details = std::get_if<Details>(&records.at(seq - 1).details);
      if (details != nullptr && fits(*details)) return *details;
    }
  }
  HandRecord& hand(std::int64_t nonce) {
    return first<HandRecord>([&](const HandRecord& found) { return found.nonce == nonce; });
  }
  RotationRecord& rotation_after(std::int64_t nonce) {
    return first<RotationRecord>([&](const auto& found) { return found.last_nonce >= nonce; });
  }
  void drop_it() { records.erase(records.begin() + static_cast<std::ptrdiff_t>(seq) - 1); }

  void expect_caught(std::string_view check, const std::string& reason) const {
    EXPECT_THAT(verdict(audit_of(records)),
                testing::AllOf(testing::StartsWith(fmt::format("{} at {}: ", check, seq)),
                               HasSubstr(reason)));
  }

  Records records;
  std::size_t seq = 0;
};

bool won_unseen_after_a_flop(const HandRecord& hand) {
  return !hand.board.empty() &&
         std::ranges::all_of(hand.players, [](const auto& player) { return player.cards.empty(); });
}

Card card_not_in(const Board& board) {
  Card card;
  while (CardSet::of(board).contains(card)) ++card.index;
  return card;
}

TEST(DishonestOperator, ChangesACard) {
  for (const Mode mode : provable_modes) {
    Books books(mode);
    auto& hand = books.first<HandRecord>(won_unseen_after_a_flop);
    const Card dealt = std::exchange(hand.board[0], card_not_in(hand.board));
    if (auto& salts = hand.fairness.salts) {
      (*salts)[hand.board[0]] = salts->extract(dealt).mapped();
    }
    books.expect_caught("deck", std::string(to_text(hand.board[0])));
  }
}

TEST(DishonestOperator, DealsFromAStackedDeckAndPlaysItByTheRules) {
  for (const Mode mode : provable_modes) {
    HistoryMaker table(mode);
    table.play(5).stack_deck = [](Deck& deck) { std::ranges::reverse(deck); };
    const AuditReport report = audit_of(table.play(10).records);
    EXPECT_THAT(verdict(report), testing::StartsWith("deck at"));
    EXPECT_GE(report.hands().proved, 5);
  }
}

TEST(DishonestOperator, MovesAChip) {
  for (const Mode mode : every_mode) {
    Books books(mode);
    auto& hand = books.hand(1);
    std::ranges::max_element(hand.players, {}, &RecordedPlayer::final_stack)->final_stack -=
        Chips{1};
    std::ranges::min_element(hand.players, {}, &RecordedPlayer::final_stack)->final_stack +=
        Chips{1};
    books.expect_caught("play", "and the rules give it");
  }
}

TEST(DishonestOperator, RakesAChipTooManyAndMakesTheSumsAddUp) {
  Books books(Mode::csprng);
  auto& hand = books.first<HandRecord>(won_unseen_after_a_flop);
  Payout& winner = hand.pots[0].winners[0];
  hand.rake += Chips{1};
  hand.pots[0].rake += Chips{1};
  winner.amount -= Chips{1};
  std::ranges::find(hand.players, winner.seat, &RecordedPlayer::seat)->final_stack -= Chips{1};
  books.expect_caught("play", "The rake is");
}

TEST(DishonestOperator, MucksTheWinningHand) {
  for (const Mode mode : {Mode::table_seed, Mode::per_hand}) {
    HistoryMaker table(mode);
    table.table_rules.rules.game = flhe;
    table.mucks_winners = true;
    EXPECT_THAT(verdict(audit_of(table.play(40).records)), HasSubstr("which wins or ties a pot"));
  }
}

TEST(DishonestOperator, HidesAHandThatHadToBeShown) {
  Books books(Mode::csprng);
  auto& hand = books.first<HandRecord>([](const HandRecord& found) {
    return found.board.size() == board_size && !won_unseen_after_a_flop(found);
  });
  for (RecordedPlayer& player : hand.players) player.cards.clear();
  books.expect_caught("play", "had to show its hand");
}

TEST(DishonestOperator, DropsAHand) {
  for (const Mode mode : {Mode::table_seed, Mode::sealed, Mode::csprng}) {
    Books books(mode);
    books.hand(3);
    books.drop_it();
    books.expect_caught("order", "The nonce is 4 where 3 is due");
  }
}

TEST(DishonestOperator, DropsAPeriodsLastHand) {
  Books books(Mode::table_seed);
  books.hand(5);
  books.drop_it();
  books.expect_caught("order", "covers hands 1 to 5, and the seed dealt 1 to 4");
}

TEST(DishonestOperator, DropsAHandWithItsRevealAndRenumbersTheRest) {
  Books books(Mode::per_hand);
  books.hand(3);
  books.drop_it();
  books.drop_it();
  books.hand(4).nonce = 3;
  books.expect_caught("commitment", "another commitment");
}

TEST(DishonestOperator, SwapsTheServerSeed) {
  for (const Mode mode : {Mode::table_seed, Mode::per_hand}) {
    Books books(mode);
    books.rotation_after(7).server_seed = sha256("another");
    books.expect_caught("commitment", "does not match its commitment");
  }
}

TEST(DishonestOperator, DealsUnderASeedThatWasNeverAnnounced) {
  for (const Mode mode : provable_modes) {
    HistoryMaker table(mode);
    DealerState state = table.play(5).dealer.state();
    state.seed.front() = state.seed.front() == '0' ? '1' : '0';
    table.dealer = Dealer(state);
    EXPECT_THAT(verdict(audit_of(table.play(5).records)), HasSubstr("another commitment"));
  }
}

TEST(DishonestOperator, SwapsAPlayersSeed) {
  for (const Mode mode : provable_modes) {
    Books books(mode);
    HandProof& proof = books.hand(6).fairness;
    proof.player_seeds->front().seed = std::string(32, 'x');
    if (proof.table_seed) proof.table_seed = table_seed_of(*proof.player_seeds);
    if (proof.seed_hashes) proof.seed_hashes->front().seed_hash = sha256(std::string(32, 'x'));
    if (mode == Mode::table_seed) books.hand(7);
    books.expect_caught("deck", "");
  }
}

TEST(DishonestOperator, ServesASeedTwice) {
  Books books(Mode::per_hand);
  const std::string spent = *books.hand(1).fairness.seed_hash;
  books.rotation_after(9).next_seed_hash = spent;
  books.expect_caught("commitment", "no seed may serve twice");
}

TEST(DishonestOperator, ServesASeedAtTwoTables) {
  Lines lines = signed_rows(HistoryMaker(Mode::table_seed, 1, "one").play(5).records);
  const Lines twin = signed_rows(HistoryMaker(Mode::table_seed, 1, "two").play(5).records);
  lines.insert(lines.end(), twin.begin(), twin.end());
  const AuditReport report = audit_of(lines);
  ASSERT_THAT(verdict(report), HasSubstr("commitment at 1: The commitment has served before"));
  EXPECT_EQ(report.faults[0].table, "two");
}

TEST(DishonestOperator, PairsAnOldSealedDeckWithANewOne) {
  HistoryMaker table(Mode::sealed);
  const std::string old_deck = table.dealer.state().seed.substr(0, 64);
  DealerState state = table.play(3).dealer.state();
  state.next_seed.replace(0, 64, old_deck);
  table.dealer = Dealer(state);
  EXPECT_THAT(verdict(audit_of(table.play(3).records)),
              HasSubstr("commitment at 6: One of the two decks has served before"));
}

TEST(DishonestOperator, SkipsAReveal) {
  for (const Mode mode : {Mode::table_seed, Mode::per_hand}) {
    Books books(mode);
    books.rotation_after(5);
    books.drop_it();
    books.expect_caught("commitment", mode == Mode::per_hand ? "is skipped" : "another commitment");
  }
}

TEST(DishonestOperator, ClosesTheTableWithoutTheLastReveal) {
  HistoryMaker table(Mode::table_seed);
  table.play(7).close();
  EXPECT_THAT(verdict(audit_of(table.records)), HasSubstr("without revealing the seed of hands 6"));
}

TEST(DishonestOperator, RerollsASeedThatHasNotDealt) {
  HistoryMaker table(Mode::table_seed);
  Records& records = table.play(5).records;
  auto rotation = std::get<RotationRecord>(records.back().details);
  rotation.server_seed = table.dealer.state().seed;
  rotation.seed_hash = std::exchange(rotation.next_seed_hash, sha256("new"));
  records.push_back({"main", {}, rotation});
  EXPECT_THAT(verdict(audit_of(records)), HasSubstr("re-roll"));
}

TEST(DishonestOperator, DealsOnAfterAVoidOrAClose) {
  HistoryMaker voided(Mode::table_seed);
  voided.play(2).void_hand(true);
  voided.records.pop_back();
  EXPECT_THAT(verdict(audit_of(voided.play(1).records)), HasSubstr("is skipped"));

  HistoryMaker closed(Mode::csprng);
  closed.play(2).close();
  EXPECT_THAT(verdict(audit_of(closed.play(1).records)), HasSubstr("follows the table's close"));
}

TEST(DishonestOperator, SparesAFriendTheBigBlind) {
  Books books(Mode::csprng);
  books.hand(3);
  books.drop_it();
  auto& hand = books.hand(4);
  hand.nonce = 3;
  books.expect_caught("play", "it is the turn of seat");
}

TEST(DishonestOperator, ShrinksAStackBetweenHandsAndIsRemarkedOn) {
  HistoryMaker table(Mode::csprng);
  Sitter& richest = *std::ranges::max_element(table.play(3).sitters, {}, &Sitter::stack);
  richest.stack -= Chips{1};
  EXPECT_THAT(audit_of(table.play(3).records).remarks.shrunk_stacks,
              testing::ElementsAre(testing::Pair(HistoryMaker::player_in(richest.seat), 1)));
}

// Another value of the same type, as near as can be.
void nudge(nlohmann::json& value) {
  if (value.is_number()) {
    value = value.get<std::int64_t>() + 1;
  } else if (const auto card = parse_card(value.get<std::string>())) {
    value = to_text(Card{static_cast<std::uint8_t>((card->index + 1) % deck_size)});
  } else {
    char& last = value.get_ref<std::string&>().back();
    last = last == '0' ? '1' : '0';
  }
}

// The fields of `records[index]` that can be nudged without the audit noticing.
void add_free_fields(const Records& records, std::size_t index, std::set<std::string>& free) {
  const SigningKey key = operator_key();
  Lines lines = signed_rows(records);
  const auto body = nlohmann::json::parse(json_text(records[index]));
  const nlohmann::json leaves = body.flatten();
  for (const auto& [path, value] : leaves.items()) {
    if (value.is_null()) continue;  // an empty list
    const nlohmann::json::json_pointer pointer(path);
    auto changed = body;
    nudge(changed[pointer]);
    ChainHead head = read_json<Row>(lines[index - 1]).head();
    for (std::size_t i = index; i < records.size(); ++i) {
      const Row row =
          next_row(head, "main", i == index ? changed.dump() : json_text(records[i]), key);
      head = row.head();
      lines[i] = json_text(row);
    }
    if (audit_of(lines).passed()) free.insert(pointer.back());
  }
}

TEST(DishonestOperator, CanChangeNoSingleValueThatDecidesAHand) {
  for (const Mode mode : provable_modes) {
    HistoryMaker table(mode, 3);
    table.table_rules.rules.rake.cap = Chips{1};
    const Records records = table.play(3, 3).records;
    std::set<std::string> free;
    for (std::size_t index = 1; index < 3; ++index) add_free_fields(records, index, free);
    // A rate or a cap is free only where it gives the same rake.
    std::erase_if(free, [](const std::string& field) { return field.starts_with("rake_"); });
    EXPECT_THAT(free, testing::ElementsAre("currency", "player", "scale", "seats", "time"))
        << name_of(mode);
  }
}

}  // namespace
}  // namespace fairdeal
