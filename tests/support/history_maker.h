#pragma once

#include <algorithm>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "fairness/dealer.h"
#include "fairness/hash.h"
#include "fairness/shuffle.h"
#include "proto/row.h"
#include "tests/support/random_hands.h"
#include "tests/support/seeded_entropy.h"

// Seeded histories without a server, for the auditor's tests, fuzzing and benchmarks.
namespace fairdeal {

inline SigningKey operator_key(char fill = 'k') { return SigningKey(std::string(32, fill)); }

// Links and signs `records` as a chain, one line each.
inline std::vector<std::string> signed_rows(const std::vector<Record>& records,
                                            const SigningKey& key = operator_key()) {
  std::vector<std::string> lines;
  ChainHead head;
  for (const Record& record : records) {
    const Row row = next_row(head, record, key);
    head = row.head();
    lines.push_back(json_text(row));
  }
  return lines;
}

// A table of random players. It is honest until a test sets one of its cheats.
class HistoryMaker {
 public:
  std::vector<Record> records;
  std::vector<Sitter> sitters;
  RecordedRules table_rules{
      {nlhe, Chips{1}, Chips{2}, no_chips, false, {500, Chips{6}}}, 6, "play"};
  std::optional<Seat> withholder;  // in sealed
  Dealer dealer;

  std::function<void(Deck&)> stack_deck;
  bool mucks_winners = false;

  explicit HistoryMaker(Mode mode, std::uint64_t seed = 1, std::string table = "main")
      : dealer(new_dealer(mode, seed)), table_(std::move(table)), dice_(seed), entropy_(~seed) {
    for (int seat = 1; seat <= 6; ++seat) sitters.push_back({Seat{seat}, buy_in});
    write(
        OpenRecord{mode, operator_key().public_key(), dealer.seed_hash(), dealer.next_seed_hash()});
  }

  static constexpr Chips buy_in{200};
  static std::string player_in(Seat seat) { return "p" + std::to_string(seat.number); }

  HistoryMaker& play(int hands, int period = 5) {
    for (int i = 0; i < hands; ++i) {
      play_hand();
      if (period_is_one_hand(dealer.mode()) || nonce_ % period == 0) rotate();
    }
    return *this;
  }

  void void_hand(bool dealt) {
    INVARIANT(dealt || dealer.mode() == Mode::sealed);
    const HandProof proof = dealt ? shuffle(next_lineup()).proof : dealer.commitments();
    if (!dealt) ++nonce_;
    dealer.close_seeds();
    write(VoidRecord{nonce_, "restored", proof});
    rotate();
  }

  void rotate() {
    if (const auto reveal = dealer.rotate(entropy_)) {
      write(RotationRecord{.server_seed = reveal->server_seed,
                           .first_nonce = reveal->first_nonce,
                           .last_nonce = reveal->last_nonce,
                           .seed_hash = dealer.seed_hash(),
                           .next_seed_hash = dealer.next_seed_hash()});
    }
  }

  void close() { write(CloseRecord{"closed"}); }

 private:
  static Dealer new_dealer(Mode mode, std::uint64_t seed) {
    SeededEntropy entropy(seed);
    return {mode, entropy};
  }

  void write(Record::Details details) {
    time_ += Millis{1'000};
    records.push_back({table_, time_, std::move(details)});
  }

  Lineup next_lineup() {
    for (Sitter& sitter : sitters) {
      if (sitter.stack == no_chips) sitter.stack = buy_in;
    }
    const NextHand next = *next_hand(table_rules.rules, last_, false, sitters);
    for (std::size_t i = 0; i < sitters.size(); ++i) sitters[i].owes = next.owed[i];
    last_ = next.lineup.positions;
    return next.lineup;
  }

  Shuffled shuffle(const Lineup& lineup) {
    PlayerSeeds players;
    for (const SeatStack& player : lineup.players) {
      const std::string seed = entropy_.hex(16);
      players.hashes.push_back({player.seat, sha256(seed)});
      if (player.seat != withholder) players.seeds.push_back({player.seat, seed});
    }
    ++nonce_;
    return dealer.deal(hand_id_of(table_, nonce_), nonce_, players, entropy_);
  }

  void play_hand() {
    const Lineup lineup = next_lineup();
    Shuffled shuffled = shuffle(lineup);
    if (stack_deck) stack_deck(shuffled.deck);
    HandRecord record{.nonce = nonce_,
                      .table_rules = table_rules,
                      .positions = lineup.positions,
                      .posts = lineup.posts,
                      .fairness = shuffled.proof};
    for (const auto [seat, stack] : lineup.players) {
      record.players.push_back({seat, player_in(seat), stack});
    }
    const Deal cards =
        deal(shuffled.deck, lineup.players.size(), table_rules.rules.game.hole_cards);
    Hand hand(table_rules.rules, lineup);
    while (hand.phase() != HandPhase::over) take_step(hand, lineup, cards, record);
    settle(hand, record);
    write(std::move(record));
  }

  void take_step(Hand& hand, const Lineup& lineup, const Deal& cards, HandRecord& record) {
    if (hand.phase() == HandPhase::betting) {
      const Street street = hand.street();
      const Move move = *hand.act(dice_.action(hand.options()));
      record.actions.push_back({move.seat, street, move.kind, move.to});
      return;
    }
    if (hand.phase() == HandPhase::showdown) {
      const Seat seat = hand.next_to_show();
      const bool any_shown = std::ranges::any_of(
          record.players, [](const RecordedPlayer& player) { return !player.cards.empty(); });
      if (mucks_winners && any_shown && !hand.all_in()) return INVARIANT(hand.muck(seat));
      const HoleCards& hole = hole_of(lineup, cards, seat);
      if (hand.must_show(hole)) {
        std::ranges::find(record.players, seat, &RecordedPlayer::seat)->cards = hole;
      }
    }
    take_dealer_step(hand, lineup, cards);
  }

  void settle(const Hand& hand, HandRecord& record) {
    record.board = hand.board();
    record.pots = hand.outcome().pots;
    record.uncalled = hand.outcome().uncalled;
    record.rake = hand.outcome().rake;
    std::vector<Card> shown(record.board.begin(), record.board.end());
    for (RecordedPlayer& player : record.players) {
      player.final_stack = hand.stack(player.seat);
      std::ranges::find(sitters, player.seat, &Sitter::seat)->stack = player.final_stack;
      shown.insert(shown.end(), player.cards.begin(), player.cards.end());
    }
    if (dealer.mode() != Mode::sealed) return;
    record.fairness.salts.emplace();
    for (const Card card : shown) (*record.fairness.salts)[card] = dealer.salt(card);
  }

  std::string table_;
  Dice dice_;
  SeededEntropy entropy_;
  Time time_{Millis{1'700'000'000'000}};
  std::int64_t nonce_ = 0;
  std::optional<Positions> last_;
};

}  // namespace fairdeal
