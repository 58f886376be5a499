#include "server/table/waiting_list.h"

#include <algorithm>

namespace fairdeal {
namespace {

std::size_t place_in_line(const TableState& state, const Player& player) {
  const auto is_them = [&](const Waiter& waiter) { return waiter.player.get() == &player; };
  return std::ranges::find_if(state.waiting, is_them) - state.waiting.begin();
}

}  // namespace

PerSeat<Seat> free_seats(const TableState& state) {
  PerSeat<Seat> free;
  for (Seat seat{1}; seat.number <= state.settings.seats; ++seat.number) {
    const bool taken = std::ranges::count(state.occupants, seat, &Occupant::seat) > 0 ||
                       std::ranges::count(state.waiting, std::optional(seat), &Waiter::offer) > 0;
    if (!taken) free.push_back(seat);
  }
  return free;
}

std::optional<Seat> seat_on_offer(const TableState& state, const Player& player) {
  const std::size_t place = place_in_line(state, player);
  return place < state.waiting.size() ? state.waiting[place].offer : std::nullopt;
}

Answer<std::size_t> join_waiting_list(TableState& state, const PlayerRef& player) {
  const std::size_t place = place_in_line(state, *player);
  if (place == state.waiting.size() && !free_seats(state).empty()) {
    return Refused{ErrorCode::illegal_action, "A seat is free, so there is no need to wait."};
  }
  if (place == max_waiting_list) {
    return Refused{ErrorCode::limit_reached, "The waiting list is full."};
  }
  if (place == state.waiting.size()) state.waiting.push_back({player});
  return place + 1;
}

void leave_waiting_list(TableState& state, const Player& player) {
  std::erase_if(state.waiting, [&](const Waiter& each) { return each.player.get() == &player; });
}

bool offer_seats(TableState& state, Time now, bool all_back) {
  if (state.waiting.empty()) return false;
  bool changed = 0 < std::erase_if(state.waiting, [&](const Waiter& waiter) {
                   return waiter.offer && now >= waiter.deadline;
                 });
  for (const Seat seat : free_seats(state)) {
    auto next = std::ranges::find(state.waiting, std::optional<Seat>(), &Waiter::offer);
    while (all_back && next != state.waiting.end() && next->player->viewers.empty()) {
      next = state.waiting.erase(next);
      changed = true;
    }
    if (next == state.waiting.end()) break;
    next->offer = seat;
    next->deadline = now + state.settings.seat_offer;
    changed = true;
  }
  return changed;
}

}  // namespace fairdeal
