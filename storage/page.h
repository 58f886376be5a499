#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

namespace fairdeal {

// A place in a list that is read newest first. Clients get it as decimal text.
using Cursor = std::int64_t;
inline constexpr Cursor newest = std::numeric_limits<Cursor>::max();

template <class T>
struct Paged {
  std::vector<T> items;
  std::optional<Cursor> next;  // the following page's `before`; nothing on the last page
};

}  // namespace fairdeal
