#pragma once

#include <cstddef>
#include <optional>

#include "proto/refusal.h"
#include "server/table/state.h"

// A free seat is offered to the first in line, and held for them for a while.
namespace fairdeal {

inline constexpr std::size_t max_waiting_list = 100;

// Those that are neither taken nor on offer, in order.
PerSeat<Seat> free_seats(const TableState& state);
std::optional<Seat> seat_on_offer(const TableState& state, const Player& player);

// Gives the place in line, from 1. One who is in line already keeps their place.
Answer<std::size_t> join_waiting_list(TableState& state, const PlayerRef& player);
void leave_waiting_list(TableState& state, const Player& player);

// Drops those whose offer has run out, and makes new offers. True if anything changed.
bool offer_seats(TableState& state, Time now);

}  // namespace fairdeal
