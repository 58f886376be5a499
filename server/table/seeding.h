#pragma once

#include <optional>

#include "proto/refusal.h"
#include "proto/request.h"
#include "server/table/state.h"

// The table's side of fairness: it gathers players' seeds, and says when the server's is revealed.
namespace fairdeal {

// Whether a new occupant could send `offer`.
Answer<> check_seed(const Dealer& dealer, const SeedOffer& offer);
// Takes a seed or hash for the commitment that is accepting, or a seed that opens the lock.
Answer<> take_seed(TableState& state, Occupant& occupant, const SeedOffer& offer);

// These three need `state.hand`. The first closes a sealed table's seeds, and the last any other's.
void lock_seeds(TableState& state);
bool lock_is_open(const HandState& hand);
void shuffle_deck(TableState& state, Entropy& entropy);

// Makes a rotation pending.
Answer<> ask_rotation(TableState& state, const Player& player, bool seated);
// Between hands: why the period must end now, if it must.
std::optional<RotationReason> rotation_due(const TableState& state);
// Ends the period. Gives the row to publish, if the mode reveals its seed.
std::optional<RotationRecord> rotate_seed(TableState& state, RotationReason reason,
                                          Entropy& entropy);

}  // namespace fairdeal
