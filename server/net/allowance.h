#pragma once

#include <algorithm>

#include "server/net/event_loop.h"

namespace fairdeal::net {

struct Rate {
  double per_second = 0;  // 0 for no limit
  double at_once = 0;
};

// A token bucket, kept as the time at which it will be full again.
class Allowance {
 public:
  // Takes nothing if there is too little.
  bool take(Rate rate, Instant now, double amount = 1) {
    if (rate.per_second == 0) return true;
    const auto time_for = [&](double tokens) {
      return std::chrono::floor<Clock::duration>(
          std::chrono::duration<double>(tokens / rate.per_second));
    };
    const Instant full_at = std::max(full_at_, now) + time_for(amount);
    if (full_at > now + time_for(rate.at_once)) return false;
    full_at_ = full_at;
    return true;
  }

  bool is_full(Instant now) const { return full_at_ <= now; }

 private:
  Instant full_at_;
};

}  // namespace fairdeal::net
