#include "server/bots/tally.h"

#include <algorithm>
#include <cmath>

namespace fairdeal::bots {
namespace {

constexpr double bucket_ratio = 1.01;
constexpr double shortest_ms = 0.001;

}  // namespace

void Latencies::add(std::chrono::duration<double, std::milli> duration) {
  const double ms = std::max(duration.count(), shortest_ms);
  ++buckets_[static_cast<int>(std::ceil(std::log(ms) / std::log(bucket_ratio)))];
  ++count_;
}

double Latencies::percentile(double share) const {
  double left = share * static_cast<double>(count_);
  for (const auto& [bucket, count] : buckets_) {
    left -= static_cast<double>(count);
    if (left <= 0) return std::pow(bucket_ratio, bucket);
  }
  return 0;
}

}  // namespace fairdeal::bots
