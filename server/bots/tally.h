#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <string>

namespace fairdeal::bots {

// Durations to within 1%, in memory that does not grow with their number.
class Latencies {
 public:
  void add(std::chrono::duration<double, std::milli> duration);
  std::int64_t count() const { return count_; }
  // The milliseconds that `share` of them did not exceed; 0 if there are none.
  double percentile(double share) const;

 private:
  std::map<int, std::int64_t> buckets_;
  std::int64_t count_ = 0;
};

// What a group of bots has seen.
struct Tally {
  std::int64_t hands = 0;                        // each counted once, however many bots saw it
  std::int64_t deals_proved = 0;                 // for each bot, its own cards and the public ones
  std::int64_t rotations = 0;                    // that the bots asked for and were granted
  std::map<std::string, std::int64_t> refusals;  // by error code
  Latencies actions;                             // from `act` to its `action` event
  Latencies spectators;                          // from `act` to a spectator's `action` event
  Latencies reconnects;  // from losing a connection to being back at the tables
};

}  // namespace fairdeal::bots
