#pragma once

#include <chrono>
#include <functional>
#include <memory>

#include "proto/time.h"

namespace boost::asio {
class io_context;
}

namespace fairdeal::net {

using Clock = std::chrono::steady_clock;
using Instant = Clock::time_point;

// When a limit that began at `start` runs out. A limit of 0 is off.
inline Instant deadline_after(Instant start, Millis limit) {
  return limit == Millis(0) ? Instant::max() : start + limit;
}

// One thread's sockets and timers. Destroying it closes them, and tells nobody.
class EventLoop {
 public:
  using Step = std::function<void()>;

  EventLoop();
  ~EventLoop();

  // Runs until stop(), and may then be run again.
  void run();
  void after(Clock::duration wait, Step step);
  // Runs `step` at the first SIGINT or SIGTERM.
  void on_interrupt(Step step);

  // Any thread may call these two.
  void post(Step step);
  void stop();

  boost::asio::io_context& context() { return *context_; }

 private:
  std::unique_ptr<boost::asio::io_context> context_;
};

}  // namespace fairdeal::net
