#pragma once

#include <compare>
#include <cstdint>

namespace fairdeal {

// How the database knows a table. It counts from 1 and is never used twice.
struct TableNumber {
  std::int64_t value = 0;

  friend constexpr auto operator<=>(TableNumber, TableNumber) = default;
};

}  // namespace fairdeal
