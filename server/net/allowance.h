#pragma once

#include "proto/pace.h"
#include "server/net/event_loop.h"

namespace fairdeal::net {

struct Rate {
  double per_second = 0;  // 0 for no limit
  double at_once = 0;
};

// A pace in terms of a rate.
class Allowance {
 public:
  // Takes nothing if there is too little.
  bool take(Rate rate, Instant now, double amount = 1) {
    if (rate.per_second == 0) return true;
    const auto time_for = [&](double uses) {
      return std::chrono::floor<Cost>(std::chrono::duration<double>(uses / rate.per_second));
    };
    return pace_.allows(std::chrono::floor<Cost>(now), time_for(amount), time_for(rate.at_once));
  }

  bool is_full(Instant now) const { return pace_.is_idle(std::chrono::floor<Cost>(now)); }

 private:
  using Cost = Pace::Cost;

  BasicPace<Clock> pace_;
};

}  // namespace fairdeal::net
