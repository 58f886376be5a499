#pragma once

#include <cstddef>
#include <optional>

#include "proto/refusal.h"
#include "server/table/state.h"

// A free seat is offered to the first in line, and held for them for a while.
namespace fairdeal {

inline constexpr std::size_t max_waiting_list = 50;

// Those that are neither taken nor on offer, in order.
PerSeat<Seat> free_seats(const TableState& state);
std::optional<Seat> seat_on_offer(const TableState& state, const Player& player);

// Gives the place in line, from 1. One who is in line already keeps their place.
Answer<std::size_t> join_waiting_list(TableState& state, const PlayerRef& player);
void leave_waiting_list(TableState& state, const Player& player);

// Makes new offers, and drops those who let one run out or are not connected when their turn comes.
// `all_back` is false just after a restart. True if anything changed.
bool offer_seats(TableState& state, Time now, bool all_back);

}  // namespace fairdeal
