#include "server/table/seeding.h"

#include <algorithm>
#include <utility>

#include "fairness/hash.h"

namespace fairdeal {
namespace {

// All who were dealt in under a seed may ask for it, so a busy door ends its period early.
constexpr std::size_t max_players_per_seed = 200;

void add_once(std::vector<std::string>& ids, const std::string& id) {
  if (std::ranges::find(ids, id) == ids.end()) ids.push_back(id);
}

// The seeds or hashes of those dealt in. Everyone's are spent, as their commitment closes.
template <class Sent>
std::vector<Sent> collect_seeds(TableState& state) {
  std::vector<Sent> sent;
  for (Occupant& occupant : state.occupants) {
    std::string seed = std::exchange(occupant.seed, {});
    if (occupant.in_hand && !seed.empty()) sent.push_back({occupant.seat, std::move(seed)});
  }
  return sent;
}

Answer<> open_seed(HandState& hand, Seat seat, const std::string& seed) {
  const std::vector<SeedHash>& hashes = hand.lock->seed_hashes;
  if (!is_player_seed(seed, Mode::sealed) ||
      std::ranges::find(hashes, SeedHash{seat, sha256(seed)}) == hashes.end()) {
    return Refused{ErrorCode::bad_seed,
                   "The seed must have at least 32 characters and match your locked hash."};
  }
  const auto place = std::ranges::lower_bound(hand.opened, seat, {}, &PlayerSeed::seat);
  if (place != hand.opened.end() && place->seat == seat) return Done{};
  if (hand.shuffled) return Refused{ErrorCode::stale_commitment, "The hand has been dealt."};
  hand.opened.insert(place, {seat, seed});
  return Done{};
}

}  // namespace

Answer<> check_seed(const Dealer& dealer, const SeedOffer& offer) {
  if (!has_commitments(dealer.mode())) {
    return Refused{ErrorCode::stale_commitment, "This table takes no seeds."};
  }
  if (offer.commitment != dealer.accepting()) {
    return Refused{ErrorCode::stale_commitment, "That commitment is not the one accepting seeds."};
  }
  if (offer.hashed == hashes_seeds_first(dealer.mode())) return Done{};
  return Refused{ErrorCode::bad_request,
                 offer.hashed ? "This table takes a seed, not a seed_hash."
                              : "Send a seed_hash first, and the seed only after the lock."};
}

Answer<> take_seed(TableState& state, Occupant& occupant, const SeedOffer& offer) {
  if (!offer.hashed && state.hand && state.hand->lock &&
      offer.commitment == state.hand->lock->commitment) {
    return open_seed(*state.hand, occupant.seat, offer.value);
  }
  if (occupant.leaving) return Refused{ErrorCode::not_seated, "You are leaving this table."};
  if (const auto sound = check_seed(state.dealer, offer); !sound) return sound;
  if (!occupant.seed.empty() && occupant.seed != offer.value) {
    return Refused{ErrorCode::seed_already_set, "You have sent another seed for this commitment."};
  }
  occupant.seed = offer.value;
  return Done{};
}

void lock_seeds(TableState& state) {
  state.dealer.close_seeds();
  Lock lock{state.nonce, state.dealer.seed_hash(), {}, collect_seeds<SeedHash>(state)};
  for (const SeatStack& player : state.hand->lineup.players) lock.seats.push_back(player.seat);
  state.hand->lock = std::move(lock);
}

bool lock_is_open(const HandState& hand) {
  return hand.opened.size() == hand.lock->seed_hashes.size();
}

void shuffle_deck(TableState& state, Entropy& entropy) {
  HandState& hand = *state.hand;
  PlayerSeeds seeds;
  if (hand.lock) seeds = {hand.opened, hand.lock->seed_hashes};
  if (!state.dealer.seeds_closed()) seeds.seeds = collect_seeds<PlayerSeed>(state);
  hand.shuffled = state.dealer.deal(hand_id_of(state.settings.id, state.nonce), state.nonce,
                                    std::move(seeds), entropy);
  for (const Occupant& occupant : state.occupants) {
    if (occupant.in_hand) add_once(state.dealt_in, occupant.player->id);
  }
}

Answer<> ask_rotation(TableState& state, const Player& player, bool seated) {
  if (!seated && std::ranges::find(state.dealt_in, player.id) == state.dealt_in.end()) {
    return Refused{ErrorCode::not_seated, "Only those seated or dealt in under a seed may ask."};
  }
  if (!reveals_seed(state.dealer.mode())) {
    return Refused{ErrorCode::nothing_to_reveal, "This table's mode never reveals a seed."};
  }
  if (!state.dealer.has_dealt()) {
    return Refused{ErrorCode::nothing_to_reveal, "The current seed has dealt no hand."};
  }
  if (state.rotation_by.size() < max_players_per_seed) add_once(state.rotation_by, player.id);
  return Done{};
}

std::optional<RotationReason> rotation_due(const TableState& state) {
  if (!state.dealer.seeds_closed()) return std::nullopt;
  if (!state.rotation_by.empty()) return RotationReason::requested;
  const DealerState& period = state.dealer.state();
  if (period_is_one_hand(period.mode) || state.dealt_in.size() >= max_players_per_seed ||
      period.last_nonce - period.first_nonce + 1 >= state.settings.rotate_after_hands) {
    return RotationReason::scheduled;
  }
  return state.stopped ? std::optional(RotationReason::idle) : std::nullopt;
}

std::optional<RotationRecord> rotate_seed(TableState& state, RotationReason reason,
                                          Entropy& entropy) {
  std::optional<Reveal> reveal = state.dealer.rotate(entropy);
  std::vector<std::string> requested_by = std::exchange(state.rotation_by, {});
  state.dealt_in.clear();
  if (!reveal) return std::nullopt;
  return RotationRecord{.server_seed = std::move(reveal->server_seed),
                        .first_nonce = reveal->first_nonce,
                        .last_nonce = reveal->last_nonce,
                        .reason = reason,
                        .requested_by = std::move(requested_by),
                        .seed_hash = state.dealer.seed_hash(),
                        .next_seed_hash = state.dealer.next_seed_hash()};
}

}  // namespace fairdeal
