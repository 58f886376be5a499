#include "server/table/seating.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "fairness/draws.h"

namespace fairdeal {
namespace {

Refused out_of_range(std::string_view what, Chips least, Chips most) {
  return {ErrorCode::bad_amount,
          fmt::format("{} must be from {} to {}.", what, least.value, most.value)};
}

Refused short_of_funds() { return {ErrorCode::insufficient_funds, "Your balance is too low."}; }

bool is_ready(const Occupant& occupant) { return !occupant.sitting_out && !occupant.leaving; }

bool is_person(const Occupant& occupant) { return !occupant.player->is_house_bot(); }

}  // namespace

Occupant* Seating::find(const Player& player) const {
  const auto found = std::ranges::find(state_.occupants, &player,
                                       [](const Occupant& each) { return each.player.get(); });
  return found == state_.occupants.end() ? nullptr : &*found;
}

Occupant* Seating::find(Seat seat) const {
  const auto found = std::ranges::find(state_.occupants, seat, &Occupant::seat);
  return found == state_.occupants.end() ? nullptr : &*found;
}

Answer<Occupant*> Seating::sit(const PlayerRef& player, std::string_view address,
                               const op::Sit& request, Time now) {
  const Answer<Seat> seat = choose_seat(*player, request.seat);
  if (!seat) return seat.error();
  if (const auto fits = check_buy_in(*player, request.buy_in, now); !fits) return fits.error();
  if (!books_.buy_in(*player, *seat, request.buy_in, address, now)) return short_of_funds();

  leave_waiting_list(state_, *player);
  const Sitter sitter{.seat = *seat,
                      .stack = request.buy_in,
                      .waits_for_big_blind = request.wait_for_big_blind,
                      .owes = BlindOwed::big_blind};
  Occupant occupant{sitter, player, std::string(address)};
  occupant.time_bank = state_.settings.time_bank;
  state_.occupants.reserve(state_.settings.seats);
  const auto place = std::ranges::upper_bound(state_.occupants, *seat, {}, &Occupant::seat);
  return &*state_.occupants.insert(place, std::move(occupant));
}

Answer<Seat> Seating::choose_seat(const Player& player, std::optional<Seat> wanted) const {
  if (wanted && wanted->number > state_.settings.seats) {
    return Refused{ErrorCode::bad_request, "This table has no such seat."};
  }
  const std::optional<Seat> offer = seat_on_offer(state_, player);
  if (offer && wanted.value_or(*offer) == *offer) return *offer;
  const PerSeat<Seat> free = free_seats(state_);
  if (wanted) {
    if (std::ranges::binary_search(free, *wanted)) return *wanted;
    return Refused{ErrorCode::seat_taken, "That seat is taken."};
  }
  if (free.empty()) return Refused{ErrorCode::table_full, "Every seat is taken."};
  return free[WordDraws(EntropyBlocks(house_.entropy)).below(free.size())];
}

Answer<> Seating::check_buy_in(const Player& player, Chips buy_in, Time now) const {
  const TableSettings& settings = state_.settings;
  const Chips taken_away =
      player.is_house_bot() ? no_chips : books_.stack_left_with(player, now - settings.rejoin);
  const Chips least = std::max(settings.min_buy_in, taken_away);
  const Chips most = std::max(settings.max_buy_in, taken_away);
  if (least <= buy_in && buy_in <= most) return Done{};
  return out_of_range(taken_away > settings.min_buy_in
                          ? "You must bring back the stack that you left with, so the buy-in"
                          : "The buy-in",
                      least, most);
}

void Seating::leave(Occupant& occupant) {
  occupant.leaving = true;
  occupant.seed.clear();
}

void Seating::sit_out(Occupant& occupant, Time now) {
  occupant.sitting_out = true;
  if (occupant.out_since == Time{}) occupant.out_since = now;
  occupant.out_at_big_blind = false;
}

Answer<> Seating::sit_in(Occupant& occupant, bool wait_for_big_blind) {
  if (occupant.stack == no_chips) {
    return Refused{ErrorCode::insufficient_funds, "You have no chips: top up first."};
  }
  occupant.sitting_out = occupant.timed_out = occupant.out_at_big_blind = false;
  occupant.waits_for_big_blind = wait_for_big_blind;
  return Done{};
}

Answer<> Seating::top_up(Occupant& occupant, Chips to, Time now) {
  const TableSettings& settings = state_.settings;
  const bool may_pay = occupant.in_hand || to > occupant.stack;
  if (to > settings.max_buy_in || (to < settings.min_buy_in && may_pay)) {
    return out_of_range("The stack to top up to", settings.min_buy_in, settings.max_buy_in);
  }
  if (occupant.in_hand) {
    occupant.top_up_to = to;
  } else if (to > occupant.stack) {
    if (!books_.top_up(*occupant.player, to - occupant.stack, now)) return short_of_funds();
    occupant.stack = to;
  }
  return Done{};
}

Answer<> Seating::prefer(Occupant& occupant, const op::Prefer& preferences) const {
  const TableSettings& settings = state_.settings;
  const Chips to = preferences.auto_top_up.value_or(no_chips);
  if (to != no_chips && (to < settings.min_buy_in || to > settings.max_buy_in)) {
    return out_of_range("An automatic top-up", settings.min_buy_in, settings.max_buy_in);
  }
  if (preferences.straddle.value_or(false) && !settings.straddle) {
    return Refused{ErrorCode::illegal_action, "This table has no straddle."};
  }
  occupant.auto_top_up = preferences.auto_top_up.value_or(occupant.auto_top_up);
  occupant.straddles = preferences.straddle.value_or(occupant.straddles);
  return Done{};
}

bool Seating::can_play() const {
  return std::ranges::count_if(state_.occupants, is_ready) >= 2 &&
         std::ranges::any_of(state_.occupants, [](const Occupant& occupant) {
           return is_ready(occupant) && is_person(occupant);
         });
}

PerSeat<Sitter> Seating::sitters() const {
  PerSeat<Sitter> sitters;
  for (const Sitter& sitter : state_.occupants) {
    sitters.push_back(sitter);
    if (!state_.settings.straddle) sitters.back().straddles = false;
  }
  return sitters;
}

std::optional<Lineup> Seating::line_up(Time now) {
  while (const std::optional<Seat> big_blind = next_big_blind(state_.positions, sitters())) {
    if (!find(*big_blind)->out_at_big_blind) break;
    sit_out(*find(*big_blind), now);
  }
  if (!can_play()) return std::nullopt;

  const TableSettings& settings = state_.settings;
  const NextHand next = *next_hand(settings.rules, state_.positions, state_.stopped, sitters());
  state_.positions = next.lineup.positions;
  state_.stopped = false;
  for (std::size_t i = 0; i < next.owed.size(); ++i) state_.occupants[i].owes = next.owed[i];
  for (const SeatStack& player : next.lineup.players) {
    Occupant& occupant = *find(player.seat);
    occupant.in_hand = true;
    occupant.out_since = {};
    occupant.waits_for_big_blind = false;
    occupant.time_bank =
        std::min(settings.time_bank, occupant.time_bank + settings.time_bank_refill);
  }
  return next.lineup;
}

void Seating::end_hand(std::span<const SeatStack> stacks, Time now) {
  for (const auto& [seat, stack] : stacks) find(seat)->stack = stack;
  for (Occupant& occupant : state_.occupants) {
    if (!std::exchange(occupant.in_hand, false)) continue;
    occupant.shows = false;
    top_up_after_hand(occupant, now);
    if (std::exchange(occupant.timed_out, false) || occupant.stack == no_chips) {
      sit_out(occupant, now);
    }
  }
}

void Seating::top_up_after_hand(Occupant& occupant, Time now) {
  const Chips wanted = std::max(std::exchange(occupant.top_up_to, no_chips), occupant.auto_top_up);
  const Chips to = std::min(wanted, state_.settings.max_buy_in);
  if (occupant.leaving || to <= occupant.stack || to < state_.settings.min_buy_in) return;
  const Chips amount = std::min(to - occupant.stack, books_.wallet(*occupant.player));
  if (books_.top_up(*occupant.player, amount, now)) occupant.stack += amount;
}

Time Seating::removal_time(const Occupant& occupant) const {
  if (!occupant.sitting_out || occupant.in_hand) return Time::max();
  return house_.after_grace(occupant.out_since + state_.settings.sit_out);
}

// They leave with the last person, and one by one for those who wait.
bool Seating::dismiss_house_bots() {
  std::vector<Occupant>& occupants = state_.occupants;
  if (std::ranges::all_of(occupants, is_person)) return false;
  const bool alone = std::ranges::all_of(
      occupants, [](const Occupant& occupant) { return occupant.leaving || !is_person(occupant); });
  auto wanted = std::ssize(state_.waiting) + std::ssize(occupants) - state_.settings.seats -
                std::ranges::count_if(occupants, &Occupant::leaving);
  bool dismissed = false;
  for (Occupant& occupant : occupants) {
    if (is_person(occupant) || occupant.leaving || (!alone && wanted-- <= 0)) continue;
    if (occupant.in_hand) continue;  // or a bet and a `leave` would fold them all
    leave(occupant);
    dismissed = true;
  }
  return dismissed;
}

bool Seating::tend(Time now) {
  const bool nobody_to_play = state_.stopped && !can_play();
  for (Occupant& occupant : state_.occupants) {
    if (now >= removal_time(occupant) || (occupant.removed && !occupant.in_hand)) leave(occupant);
    if (nobody_to_play && !occupant.sitting_out) occupant.out_since = {};
  }
  const bool dismissed = dismiss_house_bots();
  const auto cashed_out = std::erase_if(state_.occupants, [&](const Occupant& occupant) {
    if (!occupant.leaving || occupant.in_hand) return false;
    books_.cash_out(*occupant.player, occupant.stack, now);
    return true;
  });
  return offer_seats(state_, now, now >= house_.grace_ends) || dismissed || cashed_out > 0;
}

Time Seating::next_wake() const {
  Time wake = Time::max();
  for (const Occupant& occupant : state_.occupants) wake = std::min(wake, removal_time(occupant));
  for (const Waiter& waiter : state_.waiting) {
    if (waiter.offer) wake = std::min(wake, waiter.deadline);
  }
  return wake;
}

}  // namespace fairdeal
