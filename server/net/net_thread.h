#pragma once

#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>
#include <unordered_map>
#include <vector>

#include "server/net/event_loop.h"
#include "server/net/framer.h"
#include "server/net/gate.h"
#include "server/net/send_ring.h"
#include "server/net/server.h"

namespace fairdeal::net {

class WebSocketConnection;

// The way to a loop for those who may outlive it.
class Mailbox {
 public:
  explicit Mailbox(EventLoop& loop) : loop_(&loop) {}

  void post(EventLoop::Step step);  // dropped once it is closed
  void close();

 private:
  std::mutex mutex_;
  EventLoop* loop_;
};

// One of a server's threads, with its share of the connections. It carries their requests to the
// game thread in batches, and their frames back.
class NetThread {
 public:
  static constexpr std::size_t max_threads = max_network_threads;

  NetThread(std::size_t index, const ServerSettings& server_settings,
            const ServerHooks& server_hooks, Gate& server_gate);
  ~NetThread();

  static std::size_t index_of(ConnectionId id) { return id % max_threads; }

  // Any thread may call these three.
  void deliver(std::vector<Outbound> frames);
  const std::shared_ptr<Mailbox>& mailbox() const { return mailbox_; }
  void stop();

  // Only until it has stopped.
  EventLoop& loop() { return *loop_; }

  // Tells the game thread of a new connection, and of its end.
  ConnectionId enter(WebSocketConnection& connection, std::string address);
  void leave(ConnectionId id);
  void submit(Inbound inbound);
  // While the game thread's queue is full, says so, and later resumes the connection.
  bool holds_back(ConnectionId id);
  bool is_holding_back() const { return holding_back_; }

  // A framer takes over 2 KB, and between messages it holds nothing. So connections share one to
  // write with, and keep one to read with only while they are in the middle of a message.
  Framer& writer() { return *writer_; }
  std::unique_ptr<Framer> lend_reader();
  void take_back(std::unique_ptr<Framer> blank) { spare_reader_ = std::move(blank); }

  const ServerSettings& settings;
  const ServerHooks& hooks;
  Gate& gate;

 private:
  void run();
  void submit_gathered();
  void resume_reading();
  void write_delivered();
  void flush_onlookers();
  void flush_together();
  void say_goodbye();
  WebSocketConnection* find(ConnectionId id) const;

  ConnectionId last_id_;
  std::unordered_map<ConnectionId, WebSocketConnection*> connections_;
  std::vector<Inbound> gathered_;
  std::deque<ConnectionId> onlookers_;  // whose frames wait to be flushed
  std::vector<WebSocketConnection*> flushing_;
  std::optional<SendRing> ring_;
  std::vector<ConnectionId> held_back_;
  bool holding_back_ = false;
  std::unique_ptr<Framer> writer_;
  std::unique_ptr<Framer> spare_reader_;

  std::mutex mutex_;  // guards the next
  std::vector<std::vector<Outbound>> delivered_;

  std::unique_ptr<EventLoop> loop_;
  const std::shared_ptr<Mailbox> mailbox_;
  std::thread thread_;
};

}  // namespace fairdeal::net
