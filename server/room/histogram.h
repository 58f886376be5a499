#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdint>

namespace fairdeal {

// Durations in seconds, in buckets that suit Prometheus.
struct Histogram {
  static constexpr auto bounds = std::to_array({0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01,
                                                0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 10.0});

  // Not cumulative. counts[i] is of those up to bounds[i], and the last is of all longer ones.
  std::array<std::int64_t, bounds.size() + 1> counts{};
  double sum = 0;

  void add(std::chrono::duration<double> duration, std::int64_t times = 1) {
    const auto bucket = std::ranges::lower_bound(bounds, duration.count()) - bounds.begin();
    counts[static_cast<std::size_t>(bucket)] += times;
    sum += duration.count() * static_cast<double>(times);
  }
};

}  // namespace fairdeal
