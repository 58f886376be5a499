#pragma once

#include <chrono>
#include <string>
#include <unordered_map>

#include "proto/pace.h"

namespace fairdeal {

// A Pace for each player or address. Those that have gone idle are forgotten.
class PaceByKey {
 public:
  Pace& of(const std::string& key, Time now) {
    if (now >= next_sweep_) {
      std::erase_if(paces_, [&](const auto& entry) { return entry.second.is_idle(now); });
      next_sweep_ = now + std::chrono::minutes{1};
    }
    return paces_[key];
  }

 private:
  std::unordered_map<std::string, Pace> paces_;
  Time next_sweep_{};
};

}  // namespace fairdeal
