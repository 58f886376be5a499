#pragma once

#include <compare>

namespace fairdeal {

inline constexpr int max_seats = 10;

// Seats count from 1, clockwise.
struct Seat {
  int number = 0;

  friend constexpr auto operator<=>(Seat, Seat) = default;
};

// Whether `seat` is passed on the way clockwise from `from` to `to`, a full circle if they are
// equal.
constexpr bool is_between(Seat from, Seat seat, Seat to) {
  return from < to ? from < seat && seat < to : from < seat || seat < to;
}

}  // namespace fairdeal
