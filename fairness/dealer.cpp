#include "fairness/dealer.h"

#include <algorithm>
#include <utility>

#include "engine/invariant.h"
#include "fairness/hash.h"
#include "fairness/sealed.h"
#include "fairness/shuffle.h"

namespace fairdeal {
namespace {

// Never more: HMAC replaces a key of over 64 hex digits with its hash, the public commitment.
constexpr std::size_t server_seed_bytes = 32;

std::size_t secret_bytes(Mode mode) {
  if (!has_commitments(mode)) return 0;
  return mode == Mode::sealed ? 2 * server_seed_bytes : server_seed_bytes;
}

// One of the two seeds in a sealed table's secret.
std::string_view deck_seed(std::string_view secret, int deck) {
  return secret.substr(static_cast<std::size_t>(deck) * 2 * server_seed_bytes,
                       2 * server_seed_bytes);
}

std::string commitment_to(std::string_view secret, Mode mode) {
  INVARIANT(is_hex(secret, 2 * secret_bytes(mode)));
  if (!has_commitments(mode)) return {};
  if (mode != Mode::sealed) return sha256(secret);
  return sealed_commitment(root_of_seed(deck_seed(secret, 0)), root_of_seed(deck_seed(secret, 1)));
}

}  // namespace

Dealer::Dealer(Mode mode, Entropy& entropy)
    : Dealer(DealerState{.mode = mode,
                         .seed = entropy.hex(secret_bytes(mode)),
                         .next_seed = entropy.hex(secret_bytes(mode))}) {}

Dealer::Dealer(DealerState state)
    : state_(std::move(state)),
      seed_hash_(commitment_to(state_.seed, mode())),
      next_seed_hash_(commitment_to(state_.next_seed, mode())) {
  if (mode() == Mode::sealed && has_dealt()) {
    played_order_ = sealed_order(deck_seed(state_.seed, state_.played));
  }
}

Shuffled Dealer::deal(std::string_view hand_id, std::int64_t nonce, PlayerSeeds players,
                      Entropy& entropy) {
  const bool opens_period = !has_dealt();
  INVARIANT(nonce > state_.last_nonce);
  INVARIANT(opens_period || !period_is_one_hand(mode()));
  close_seeds();
  if (opens_period) state_.first_nonce = nonce;
  state_.last_nonce = nonce;

  Shuffled hand{.proof = commitments()};
  switch (mode()) {
    case Mode::table_seed:
      if (opens_period) state_.table_seed = table_seed_of(players.seeds);
      hand.proof.table_seed = state_.table_seed;
      hand.deck = table_seed_deck(state_.seed, state_.table_seed, nonce);
      break;
    case Mode::per_hand:
      hand.deck = per_hand_deck(state_.seed, joined_seeds(players.seeds));
      break;
    case Mode::sealed:
      hand.deck = deal_sealed(players, hand.proof);
      break;
    case Mode::csprng:
      hand.deck = csprng_deck(entropy);
      break;
  }
  if (mode() != Mode::sealed) hand.proof.deck_hash = deck_hash(hand_id, hand.deck);
  if (opens_period && has_commitments(mode())) hand.proof.player_seeds = std::move(players.seeds);
  return hand;
}

// Only the played deck's leaves are worked out again here. Keeping those of all four committed
// decks would cost every table about 7 KB, to save a few microseconds a hand.
Deck Dealer::deal_sealed(PlayerSeeds& players, HandProof& proof) {
  const SealedDraw draw = sealed_draw(seed_hash_, joined_seeds(players.seeds));
  state_.played = draw.played;
  const std::string_view played_seed = deck_seed(state_.seed, draw.played);
  played_order_ = sealed_order(played_seed);

  proof.withheld = withheld_seats(players.hashes, players.seeds);
  proof.seed_hashes = std::move(players.hashes);
  proof.leaves = sealed_leaves(played_seed, played_order_);
  proof.spare_seed = deck_seed(state_.seed, 1 - draw.played);

  Deck deck;
  for (std::size_t k = 0; k < deck_size; ++k) deck[k] = played_order_[draw.position[k]];
  return deck;
}

HandProof Dealer::commitments() const {
  if (!has_commitments(mode())) return {.mode = mode()};
  return {.mode = mode(), .seed_hash = seed_hash_, .next_seed_hash = next_seed_hash_};
}

std::string Dealer::salt(Card card) const {
  INVARIANT(mode() == Mode::sealed && has_dealt());
  const auto index = std::ranges::find(played_order_, card) - played_order_.begin();
  return sealed_salt(deck_seed(state_.seed, state_.played), static_cast<std::size_t>(index));
}

std::optional<Reveal> Dealer::rotate(Entropy& entropy) {
  INVARIANT(seeds_closed());
  std::optional<Reveal> reveal;
  if (reveals_seed(mode()) && has_dealt()) {
    reveal = Reveal{std::move(state_.seed), state_.first_nonce, state_.last_nonce};
  }
  state_ = DealerState{.mode = mode(),
                       .seed = std::move(state_.next_seed),
                       .next_seed = entropy.hex(secret_bytes(mode()))};
  seed_hash_ = std::exchange(next_seed_hash_, commitment_to(state_.next_seed, mode()));
  return reveal;
}

}  // namespace fairdeal
