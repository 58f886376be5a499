#pragma once

#include <algorithm>
#include <chrono>

#include "proto/time.h"

namespace fairdeal {

// Holds something to a rate. Each use books some time, and at most `window` may be booked ahead.
template <class Clock>
class BasicPace {
 public:
  using Cost = std::chrono::microseconds;
  using Instant = std::chrono::time_point<Clock, Cost>;

  bool allows(Instant now, Cost cost, Cost window) {
    const auto start = std::max(booked_until_, now);
    if (start + std::min(cost, window) > now + window) return false;
    booked_until_ = start + cost;
    return true;
  }

  bool is_idle(Instant now) const { return booked_until_ <= now; }

 private:
  Instant booked_until_{};
};

using Pace = BasicPace<std::chrono::system_clock>;

}  // namespace fairdeal
