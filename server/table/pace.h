#pragma once

#include <algorithm>
#include <chrono>

#include "proto/time.h"

namespace fairdeal {

// Holds something to a rate. Each use books some time, and at most `window` may be booked ahead.
class Pace {
 public:
  using Cost = std::chrono::microseconds;

  bool allows(Time now, Cost cost, Cost window) {
    const auto start = std::max<Instant>(booked_until_, now);
    if (start + std::min(cost, window) > now + window) return false;
    booked_until_ = start + cost;
    return true;
  }

  bool is_idle(Time now) const { return booked_until_ <= now; }

 private:
  using Instant = std::chrono::sys_time<Cost>;

  Instant booked_until_{};
};

}  // namespace fairdeal
