#include "fairness/check.h"

#include <algorithm>
#include <array>
#include <utility>

#include "fairness/hash.h"
#include "fairness/sealed.h"
#include "fairness/shuffle.h"

namespace fairdeal {
namespace {

bool has_fields_of_its_mode(const HandProof& proof) {
  const bool committed = has_commitments(proof.mode);
  const bool sealed = proof.mode == Mode::sealed;
  const bool table_seed = proof.mode == Mode::table_seed;
  return proof.deck_hash.has_value() == !sealed && proof.seed_hash.has_value() == committed &&
         proof.next_seed_hash.has_value() == committed &&
         proof.table_seed.has_value() == table_seed &&
         (proof.player_seeds.has_value() == committed || table_seed) &&
         proof.seed_hashes.has_value() == sealed && proof.withheld.has_value() == sealed &&
         proof.leaves.has_value() == sealed && proof.spare_seed.has_value() == sealed &&
         (!proof.salts || sealed);
}

template <class Entry>
bool in_seat_order(const std::vector<Entry>& entries) {
  Seat last;
  for (const Entry& entry : entries) {
    if (entry.seat <= last || entry.seat.number > max_seats) return false;
    last = entry.seat;
  }
  return true;
}

Result<Done, Flaw> check_player_seeds(const HandProof& proof) {
  const std::vector<PlayerSeed>& seeds = *proof.player_seeds;
  if (!in_seat_order(seeds)) return Flaw("the players' seeds are not in seat order");
  for (const PlayerSeed& player : seeds) {
    if (!is_player_seed(player.seed, proof.mode)) return Flaw("a player's seed is malformed");
  }
  if (proof.table_seed && proof.table_seed != table_seed_of(seeds)) {
    return Flaw("the table seed does not follow from the players' seeds");
  }
  return Done{};
}

Result<Done, Flaw> check_sealed_form(const HandProof& proof) {
  const std::vector<SeedHash>& hashes = *proof.seed_hashes;
  if (proof.leaves->size() != deck_size || !std::ranges::all_of(*proof.leaves, is_hash)) {
    return Flaw("the leaves are not 52 hashes");
  }
  if (!in_seat_order(hashes) || !std::ranges::all_of(hashes, is_hash, &SeedHash::seed_hash)) {
    return Flaw("the seed hashes are malformed or not in seat order");
  }
  for (const PlayerSeed& player : *proof.player_seeds) {
    if (std::ranges::find(hashes, SeedHash{player.seat, sha256(player.seed)}) == hashes.end()) {
      return Flaw("a player's seed does not match a hash locked for that seat");
    }
  }
  if (proof.withheld != withheld_seats(hashes, *proof.player_seeds)) {
    return Flaw("the withheld seats are not those whose seeds are missing");
  }
  return Done{};
}

}  // namespace

Result<Done, Flaw> check_form(const HandProof& proof) {
  if (!has_fields_of_its_mode(proof)) return Flaw("the fairness fields do not fit the mode");
  for (const auto* field : {&proof.deck_hash, &proof.seed_hash, &proof.next_seed_hash,
                            &proof.table_seed, &proof.spare_seed}) {
    if (*field && !is_hash(**field)) return Flaw("a hash or seed is not 64 lowercase hex digits");
  }
  if (proof.player_seeds) {
    if (const auto seeds = check_player_seeds(proof); !seeds) return seeds;
  }
  return proof.mode == Mode::sealed ? check_sealed_form(proof) : Done{};
}

Result<Deck, Flaw> rebuild_deck(const HandProof& proof, std::string_view hand_id,
                                std::int64_t nonce, std::string_view server_seed) {
  if (!reveals_seed(proof.mode)) return Flaw("this mode reveals no server seed");
  if (const auto form = check_form(proof); !form) return form.error();
  if (!is_hash(server_seed)) return Flaw("the revealed seed is not 64 lowercase hex digits");
  if (sha256(server_seed) != proof.seed_hash) {
    return Flaw("the revealed seed does not match its commitment");
  }
  const Deck deck = proof.mode == Mode::table_seed
                        ? table_seed_deck(server_seed, *proof.table_seed, nonce)
                        : per_hand_deck(server_seed, joined_seeds(*proof.player_seeds));
  if (deck_hash(hand_id, deck) != proof.deck_hash) {
    return Flaw("the deck that the seeds give does not match the deck hash");
  }
  return deck;
}

Result<SealedHand, Flaw> SealedHand::check(const HandProof& proof) {
  if (proof.mode != Mode::sealed) return Flaw("the hand is not sealed");
  if (const auto form = check_form(proof); !form) return form.error();

  const SealedDraw draw = sealed_draw(*proof.seed_hash, joined_seeds(*proof.player_seeds));
  std::array roots{root_of_leaves(*proof.leaves), root_of_seed(*proof.spare_seed)};
  if (draw.played == 1) std::ranges::reverse(roots);
  if (sealed_commitment(roots[0], roots[1]) != proof.seed_hash) {
    return sealed_commitment(roots[1], roots[0]) == proof.seed_hash
               ? Flaw("the deck that was played is not the one that the seeds chose")
               : Flaw("the leaves and the spare deck do not match the commitment");
  }

  // The spare's seed is public, so it would show every card of its twin.
  if (roots[0] == roots[1]) return Flaw("the played deck and the spare have the same seed");

  SealedHand hand;
  hand.roots_ = std::move(roots);
  hand.leaves_.reserve(deck_size);
  for (const std::uint8_t index : draw.position) hand.leaves_.push_back((*proof.leaves)[index]);
  return hand;
}

bool SealedHand::proves(std::size_t deck_index, Card card, std::string_view salt) const {
  return deck_index < leaves_.size() && is_hex(salt, salt_digits) &&
         sealed_leaf(salt, card) == leaves_[deck_index];
}

}  // namespace fairdeal
