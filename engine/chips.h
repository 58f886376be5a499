#pragma once

#include <compare>
#include <cstdint>

namespace fairdeal {

struct Chips {
  std::int64_t value = 0;

  friend constexpr auto operator<=>(Chips, Chips) = default;
  friend constexpr Chips operator+(Chips a, Chips b) { return {a.value + b.value}; }
  friend constexpr Chips operator-(Chips a, Chips b) { return {a.value - b.value}; }
  friend constexpr Chips operator*(Chips a, std::int64_t times) { return {a.value * times}; }
  constexpr Chips& operator+=(Chips other) { return *this = *this + other; }
  constexpr Chips& operator-=(Chips other) { return *this = *this - other; }
};

inline constexpr Chips no_chips{0};

// The largest whole number that a browser holds exactly.
inline constexpr Chips max_chips{(std::int64_t{1} << 53) - 1};

}  // namespace fairdeal
