#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "server/bots/troupe.h"
#include "server/net/http_client.h"

namespace fairdeal::bots {

struct TableToFill {
  std::string id;
  int players = 0;
};

struct SwarmPlan {
  Destination destination;
  std::vector<TableToFill> tables;
  std::string invite;
  int tables_per_bot = 1;
  int spectators = 0;  // at each table
  Habits habits;
  std::uint64_t seed = 0;

  // If set, counting starts this long after every bot has its seats.
  std::optional<Millis> warm_up;
  // For these three, 0 is never.
  Millis duration{0};
  std::int64_t hands = 0;
  Millis reconnect_every{0};

  std::function<void(const std::string&)> on_trouble;  // once for each different text
};

struct SwarmReport {
  Tally tally;
  std::int64_t connections = 0;
  double seconds = 0;
  double cpu_seconds = 0;  // the bots' own
  std::optional<std::string> flaw;
  bool lost_server = false;
  bool ran_out_of_tables = false;
};

// Plays over WebSockets until the plan ends, a check fails, SIGINT or SIGTERM arrives, or no bot
// has a table left. The bots then give up their seats.
SwarmReport run_swarm(const SwarmPlan& plan);

}  // namespace fairdeal::bots
