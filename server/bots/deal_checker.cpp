#include "server/bots/deal_checker.h"

#include <algorithm>

namespace fairdeal::bots {
namespace {

constexpr std::size_t max_unproved_hands = 1'000;

void demand(bool holds, const char* otherwise) {
  if (!holds) throw Cheated(otherwise);
}

template <class T>
T proved(Result<T, Flaw> result) {
  if (!result) throw Cheated(std::string(result.error()));
  return std::move(*result);
}

}  // namespace

DealChecker::DealChecker(std::string table, std::string_view server_key)
    : table_(std::move(table)), key_(VerifyKey::parse(server_key)) {}

void DealChecker::check_signed(const Row& row) const {
  demand(link_row(row.prev_hash, row.body) == Link{row.body_hash, row.hash},
         "a history row does not match its hash");
  demand(key_ && row_is_signed(*key_, table_, row.seq, row.hash, row.signature),
         "a history row is not signed by the server's key");
}

void DealChecker::on_head(const Row& head) {
  check_signed(head);
  demand(head.seq > head_.seq || head.head() == head_, "the history has been rolled back");
  head_ = head.head();
  open_.reset();
}

int DealChecker::on_row(const Row& row) {
  const ChainHead before = std::exchange(head_, row.head());
  check_signed(row);
  demand(row.seq == before.seq + 1 && row.prev_hash == before.hash,
         "a history row does not follow the last one");
  const auto record = read_json<Record>(row.body);
  if (const auto* hand = std::get_if<HandRecord>(&record.details)) return on_hand_end(*hand);
  const auto* rotation = std::get_if<RotationRecord>(&record.details);
  return rotation != nullptr ? on_rotation(*rotation) : 0;
}

void DealChecker::on_lock(const Lock& lock, std::string_view signature) const {
  demand(key_ && lock_is_signed(*key_, table_, json_text(lock), signature),
         "a lock is not signed by the server's key");
}

void DealChecker::on_start(std::int64_t nonce, HandProof proof, std::vector<Seat> seats,
                           const Game& game, std::string_view commitment) {
  open_.reset();
  sealed_.reset();
  demand(std::ssize(seats) <= game.most_seats, "a hand has too many players");
  demand(proof.seed_hash.value_or("") == commitment,
         "a hand is dealt from a commitment that was not announced");
  if (proof.mode == Mode::sealed) {
    sealed_ = proved(SealedHand::check(proof));
  } else {
    proved(check_form(proof));
  }
  const DealIndices layout = deal_indices(seats.size(), game.hole_cards);
  open_ = SeenHand{nonce, std::move(proof), std::move(seats), layout};
}

void DealChecker::on_hole_cards(Seat seat, const HoleCards& cards, const Salts& salts) {
  if (!open_) return;
  const auto place =
      static_cast<std::size_t>(std::ranges::find(open_->seats, seat) - open_->seats.begin());
  demand(place < open_->seats.size() && cards.size() == open_->layout.holes[place].size(),
         "a seat has cards that it was not dealt");
  for (std::size_t i = 0; i < cards.size(); ++i)
    see(open_->layout.holes[place][i], cards[i], salts);
}

void DealChecker::on_board(const Board& board, const Salts& new_salts) {
  if (!open_) return;
  for (std::size_t i = 0; i < board.size(); ++i) see(open_->layout.board[i], board[i], new_salts);
}

void DealChecker::see(std::uint8_t index, Card card, const Salts& salts) {
  const auto [seen, is_new] = open_->cards.emplace(index, card);
  demand(seen->second == card, "a card changed during the hand");
  if (!is_new || !sealed_) return;
  const auto salt = salts.find(card);
  demand(salt != salts.end() && sealed_->proves(index, card, salt->second),
         "a card is not the one that was sealed");
}

int DealChecker::on_hand_end(const HandRecord& record) {
  if (!open_ || open_->nonce != record.nonce) return 0;
  SeenHand hand = *std::exchange(open_, std::nullopt);
  hand.proof.salts = record.fairness.salts;
  demand(hand.proof == record.fairness, "a hand's record has another proof than its start");
  if (reveals_seed(hand.proof.mode)) unproved_.push_back(std::move(hand));
  if (unproved_.size() > max_unproved_hands) unproved_.pop_front();
  return sealed_ ? 1 : 0;
}

// Hands whose rotation came while we were away stay unproved.
int DealChecker::on_rotation(const RotationRecord& rotation) {
  int count = 0;
  for (const SeenHand& hand : std::exchange(unproved_, {})) {
    if (hand.nonce < rotation.first_nonce) continue;
    const Deck deck = proved(
        rebuild_deck(hand.proof, hand_id_of(table_, hand.nonce), hand.nonce, rotation.server_seed));
    for (const auto& [index, card] : hand.cards) {
      demand(deck[index] == card, "a card is not the one that the seeds give");
    }
    ++count;
  }
  return count;
}

}  // namespace fairdeal::bots
