#include "engine/lineup.h"

#include <algorithm>

#include "engine/posts.h"

namespace fairdeal {
namespace {

using Seats = PerSeat<Seat>;  // in seat order

bool is_active(const Sitter& sitter) { return !sitter.sitting_out && sitter.stack > no_chips; }

template <class Test>
Seats active_seats(std::span<const Sitter> sitters, Test passes) {
  Seats seats;
  for (const Sitter& sitter : sitters) {
    if (is_active(sitter) && passes(sitter)) seats.push_back(sitter.seat);
  }
  return seats;
}

Seats active_seats(std::span<const Sitter> sitters) {
  return active_seats(sitters, [](const Sitter&) { return true; });
}

Seat seat_after(const Seats& seats, Seat seat) {
  const auto* next = std::ranges::upper_bound(seats, seat);
  return next == seats.end() ? seats.front() : *next;
}

Seat seat_before(const Seats& seats, Seat seat) {
  const auto* next = std::ranges::lower_bound(seats, seat);
  return next == seats.begin() ? seats.back() : *(next - 1);
}

// Nobody comes in on the button, the small blind or between them, where a post would be cheap.
bool must_wait(const Sitter& sitter, Positions last) {
  if (sitter.owes != BlindOwed::big_blind) return false;
  return sitter.waits_for_big_blind || !is_between(last.big_blind, sitter.seat, last.small_blind);
}

// With no dead position.
Positions fresh_positions(const Seats& playing, Seat big) {
  const Seat small = seat_before(playing, big);
  return {playing.size() == 2 ? small : seat_before(playing, small), small, big};
}

Positions moved_positions(const Seats& playing, Seat big, Positions last) {
  if (playing.size() == 2) return fresh_positions(playing, big);
  const Seat small = last.big_blind;
  // The button follows the small blind, unless a player would then act after it, as when a third
  // one joins a heads-up game.
  const Seat last_to_act = seat_before(playing, small);
  const bool follows =
      last.small_blind == last_to_act || is_between(last_to_act, last.small_blind, small);
  return {follows ? last.small_blind : last_to_act, small, big};
}

BlindOwed owed_after_missing(const Sitter& sitter, Positions last, Seat big) {
  if (is_between(last.big_blind, sitter.seat, big)) return BlindOwed::big_blind;
  if (sitter.seat == last.big_blind) return std::max(sitter.owes, BlindOwed::small_blind);
  return sitter.owes;
}

}  // namespace

std::optional<Seat> next_big_blind(std::optional<Positions> last, std::span<const Sitter> sitters) {
  const Seats active = active_seats(sitters);
  if (active.size() < 2) return std::nullopt;
  if (last) return seat_after(active, last->big_blind);
  return active[active.size() == 2 ? 1 : 2];  // the lowest seat has the first button
}

std::optional<NextHand> next_hand(const Rules& rules, std::optional<Positions> last, bool stopped,
                                  std::span<const Sitter> sitters) {
  const std::optional<Seat> big = next_big_blind(last, sitters);
  if (!big) return std::nullopt;

  Seats playing;
  if (last && !stopped) {
    playing = active_seats(sitters, [&](const Sitter& sitter) {
      return sitter.seat == *big || !must_wait(sitter, *last);
    });
  }
  // A table that would stall on its waiting players starts afresh with all of them.
  const bool afresh = playing.size() < 2;
  if (afresh) playing = active_seats(sitters);

  NextHand next;
  next.lineup.positions =
      afresh ? fresh_positions(playing, *big) : moved_positions(playing, *big, *last);
  PerSeat<ExtraPosts> extras;
  for (const Sitter& sitter : sitters) {
    if (std::ranges::count(playing, sitter.seat) > 0) {
      next.lineup.players.push_back({sitter.seat, sitter.stack});
      extras.push_back({afresh ? BlindOwed::none : sitter.owes, sitter.straddles});
      next.owed.push_back(BlindOwed::none);
    } else {
      next.owed.push_back(last ? owed_after_missing(sitter, *last, *big) : sitter.owes);
    }
  }
  next.lineup.posts = posts_for(rules, next.lineup, extras);
  return next;
}

}  // namespace fairdeal
