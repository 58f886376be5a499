#include "server/net/event_loop.h"

#include <csignal>

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>

#include "server/net/socket.h"

namespace fairdeal::net {

EventLoop::EventLoop() : context_(std::make_unique<asio::io_context>(1)) {
  // Asio opens its own descriptors on first use, by when there might be none left.
  const Timer first_use(*context_);
}

EventLoop::~EventLoop() = default;

void EventLoop::run() {
  {
    const auto work = asio::make_work_guard(*context_);
    context_->run();
  }
  context_->restart();
}

void EventLoop::after(Clock::duration wait, Step step) {
  const auto timer = std::make_shared<Timer>(*context_, wait);
  timer->async_wait([timer, step = std::move(step)](Fault) { step(); });
}

void EventLoop::on_interrupt(Step step) {
  const auto signals =
      std::make_shared<asio::basic_signal_set<Executor>>(*context_, SIGINT, SIGTERM);
  signals->async_wait([signals, step = std::move(step)](Fault, int) { step(); });
}

void EventLoop::post(Step step) { asio::post(*context_, std::move(step)); }

void EventLoop::stop() { context_->stop(); }

}  // namespace fairdeal::net
