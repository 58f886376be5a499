#pragma once

#include <string_view>

#include "server/config/config.h"

namespace fairdeal {

// Sends spdlog's default logger to standard error, one line for each entry, until it is destroyed.
// Logging never blocks: if nobody reads the log, the oldest waiting lines are dropped.
class Log {
 public:
  explicit Log(const LogSettings& settings);
  Log(const Log&) = delete;
  Log& operator=(const Log&) = delete;
  ~Log();

  void set_level(LogLevel level);
  // To standard output, at once and whatever the level, for whoever started the daemon.
  void print(std::string_view line) const;

 private:
  LogFormat format_;
};

}  // namespace fairdeal
