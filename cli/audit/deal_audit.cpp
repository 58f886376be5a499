#include "cli/audit/deal_audit.h"

#include <algorithm>
#include <cstring>
#include <type_traits>
#include <utility>

#include "fairness/check.h"
#include "fairness/hash.h"
#include "fairness/shuffle.h"

namespace fairdeal {
namespace {

// Kept as raw bytes, which only this process reads back.
struct UnrevealedHand {
  RowPlace place;
  std::array<char, 2 * sizeof(Digest)> deck_hash{};
  std::optional<CardClaims> claims;  // nothing for a void
};
static_assert(std::is_trivially_copyable_v<UnrevealedHand>);

// Half of a hash tells seeds apart as well as the whole.
constexpr std::size_t remembered_digits = 32;

}  // namespace

DealAudit::DealAudit(std::string table, const OpenRecord& open, DealMemory& memory)
    : table_(std::move(table)),
      mode_(open.mode),
      memory_(memory),
      seed_hash_(open.seed_hash),
      next_seed_hash_(open.next_seed_hash) {
  memory_.unrevealed.clear();
  if (!has_commitments(mode_)) return;
  take_first_use(seed_hash_, "The commitment");
  take_first_use(next_seed_hash_, "The next commitment");
}

void DealAudit::add(const HandRecord& hand, const DealClaims& claims, RowPlace place) {
  take_nonce(hand.nonce, hand.fairness);
  if (mode_ == Mode::sealed) take_sealed(hand.fairness, claims);
  if (reveals_seed(mode_)) {
    await_reveal(hand.fairness, claims.cards, place);
    reveal_due_ = period_is_one_hand(mode_);
    ++tally_.awaiting_reveal;
  } else {
    ++(mode_ == Mode::sealed ? tally_.proved : tally_.not_checkable);
  }
}

void DealAudit::add(const VoidRecord& voided, const DealClaims& claims, RowPlace place) {
  take_nonce(voided.nonce, voided.fairness);
  if (mode_ == Mode::sealed) take_sealed(voided.fairness, claims);
  if (reveals_seed(mode_)) {
    if (was_dealt(voided.fairness)) await_reveal(voided.fairness, std::nullopt, place);
    reveal_due_ = true;
  }
  ++tally_.voided;
}

void DealAudit::add(const RotationRecord& rotation) {
  demand(reveals_seed(mode_), Check::order, "A {} table has no rotations.", name_of(mode_));
  demand(first_nonce_ != 0, Check::commitment,
         "The rotation replaces a seed that has dealt no hand, which is a re-roll.");
  demand(rotation.first_nonce == first_nonce_ && rotation.last_nonce == nonce_, Check::order,
         "The rotation covers hands {} to {}, and the seed dealt {} to {}.", rotation.first_nonce,
         rotation.last_nonce, first_nonce_, nonce_);
  demand(sha256(rotation.server_seed) == seed_hash_, Check::commitment,
         "The revealed seed does not match its commitment.");
  prove_period(rotation.server_seed);
  demand(rotation.seed_hash == next_seed_hash_, Check::commitment,
         "The new commitment is not the one that was announced as next.");
  take_first_use(rotation.next_seed_hash, "The next commitment");
  seed_hash_ = std::exchange(next_seed_hash_, rotation.next_seed_hash);
  first_nonce_ = 0;
  reveal_due_ = false;
  period_.reset();
}

void DealAudit::close() const {
  demand(first_nonce_ == 0, Check::commitment,
         "The table closes without revealing the seed of hands {} to {}.", first_nonce_, nonce_);
}

void DealAudit::take_nonce(std::int64_t nonce, const HandProof& proof) {
  demand(nonce == nonce_ + 1, Check::order, "The nonce is {} where {} is due, so a hand is {}.",
         nonce, nonce_ + 1, nonce > nonce_ ? "missing" : "repeated");
  demand(proof.mode == mode_, Check::order, "The hand is dealt as {} at a {} table.",
         name_of(proof.mode), name_of(mode_));
  demand(!reveal_due_, Check::commitment, "The reveal that must follow hand {} is skipped.",
         nonce_);
  if (has_commitments(mode_)) take_commitments(proof);
  nonce_ = nonce;
  if (reveals_seed(mode_) && first_nonce_ == 0) first_nonce_ = nonce;
}

void DealAudit::take_commitments(const HandProof& proof) {
  demand(proof.seed_hash == seed_hash_, Check::commitment,
         "The hand is dealt under another commitment than the current one.");
  if (next_seed_hash_.empty() && is_hash(proof.next_seed_hash.value_or(""))) {
    next_seed_hash_ = *proof.next_seed_hash;
    take_first_use(next_seed_hash_, "The next commitment");
  }
  demand(!next_seed_hash_.empty() && proof.next_seed_hash == next_seed_hash_, Check::commitment,
         "The hand's next commitment is not the one that was announced.");
}

// A deck could come back under a new commitment, beside another deck. Its root gives it away.
void DealAudit::take_sealed(const HandProof& proof, const DealClaims& claims) {
  if (was_dealt(proof)) {
    for (const std::string& root : claims.roots) take_first_use(root, "One of the two decks");
  }
  seed_hash_ = std::exchange(next_seed_hash_, "");
}

void DealAudit::take_first_use(std::string_view hash, std::string_view what) {
  demand(memory_.seeds.add(*from_hex(hash.substr(0, remembered_digits)), 0), Check::commitment,
         "{} has served before, and no seed may serve twice.", what);
}

void DealAudit::await_reveal(const HandProof& proof, const std::optional<CardClaims>& claims,
                             RowPlace place) {
  demand(proof.player_seeds.has_value() == !period_, Check::deck,
         "The players' seeds belong in a period's first hand, and in no other.");
  if (!period_) period_ = proof;
  demand(proof.table_seed == period_->table_seed, Check::deck,
         "The table seed changes within a period.");
  UnrevealedHand hand{.place = place, .claims = claims};
  std::ranges::copy(*proof.deck_hash, hand.deck_hash.begin());
  memory_.unrevealed.add("", nonce_, {reinterpret_cast<const char*>(&hand), sizeof(hand)});
}

void DealAudit::prove_period(std::string_view server_seed) {
  // The table seed has been checked against them, and stands for them from here on.
  if (period_ && period_->table_seed) period_->player_seeds.reset();
  for (std::int64_t nonce = first_nonce_; nonce <= nonce_; ++nonce) {
    const auto kept = memory_.unrevealed.first("", nonce);
    if (!kept) break;  // voided before its deal
    UnrevealedHand hand;
    std::memcpy(&hand, kept->value.data(), sizeof(hand));
    period_->deck_hash->assign(hand.deck_hash.begin(), hand.deck_hash.end());
    try {
      const auto deck = rebuild_deck(*period_, hand_id_of(table_, nonce), nonce, server_seed);
      if (!deck) throw fault_from(Check::deck, deck.error());
      if (!hand.claims) continue;
      audit_cards(*hand.claims, *deck);
    } catch (Fault& fault) {
      fault.place = hand.place;
      throw;
    }
    --tally_.awaiting_reveal;
    ++tally_.proved;
  }
  memory_.unrevealed.clear();
}

}  // namespace fairdeal
