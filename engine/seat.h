#pragma once

#include <compare>

namespace fairdeal {

inline constexpr int max_seats = 10;

// Seats count from 1, clockwise.
struct Seat {
  int number = 0;

  friend constexpr auto operator<=>(Seat, Seat) = default;
};

}  // namespace fairdeal
