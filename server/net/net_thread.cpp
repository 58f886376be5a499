#include "server/net/net_thread.h"

#include <pthread.h>

#include "server/net/websocket_connection.h"

namespace fairdeal::net {
namespace {

constexpr std::size_t max_gathered_requests = 512;
constexpr int onlookers_per_turn = 128;

}  // namespace

void Mailbox::post(EventLoop::Step step) {
  const std::lock_guard lock(mutex_);
  if (loop_ != nullptr) loop_->post(std::move(step));
}

void Mailbox::close() {
  const std::lock_guard lock(mutex_);
  loop_ = nullptr;
}

NetThread::NetThread(std::size_t index, const ServerSettings& server_settings,
                     const ServerHooks& server_hooks, Gate& server_gate)
    : settings(server_settings),
      hooks(server_hooks),
      gate(server_gate),
      last_id_(index),
      loop_(std::make_unique<EventLoop>()),
      mailbox_(std::make_shared<Mailbox>(*loop_)),
      thread_([this] { run(); }) {}

NetThread::~NetThread() { stop(); }

void NetThread::run() {
  pthread_setname_np(pthread_self(), "network");
  if (hooks.submit) {
    writer_ = Framer::opened(0);
    ring_.emplace();
  }
  loop_->run();
}

void NetThread::stop() {
  if (!thread_.joinable()) return;
  mailbox_->post([this] { say_goodbye(); });
  mailbox_->close();
  thread_.join();
  loop_.reset();
}

void NetThread::say_goodbye() {
  write_delivered();
  while (!connections_.empty()) {
    connections_.begin()->second->close(CloseCode::going_away, "the server is stopping");
  }
  loop_->stop();
}

ConnectionId NetThread::enter(WebSocketConnection& connection, std::string address) {
  last_id_ += max_threads;
  connections_.emplace(last_id_, &connection);
  submit({last_id_, Connected{std::move(address)}});
  return last_id_;
}

void NetThread::leave(ConnectionId id) {
  connections_.erase(id);
  submit({id, Disconnected{}});
}

// What is posted runs after every socket that is ready now, so all their requests go together.
void NetThread::submit(Inbound inbound) {
  if (gathered_.empty()) loop_->post([this] { submit_gathered(); });
  gathered_.push_back(std::move(inbound));
  if (gathered_.size() >= max_gathered_requests) submit_gathered();
}

void NetThread::submit_gathered() {
  if (gathered_.empty()) return;
  auto resume = [this, mailbox = mailbox_] { mailbox->post([this] { resume_reading(); }); };
  if (!hooks.submit(std::exchange(gathered_, {}), std::move(resume))) holding_back_ = true;
}

bool NetThread::holds_back(ConnectionId id) {
  if (holding_back_) held_back_.push_back(id);
  return holding_back_;
}

void NetThread::resume_reading() {
  holding_back_ = false;
  for (const ConnectionId id : std::exchange(held_back_, {})) {
    if (WebSocketConnection* connection = find(id)) connection->resume();
  }
}

std::unique_ptr<Framer> NetThread::lend_reader() {
  if (spare_reader_) return std::move(spare_reader_);
  return Framer::opened(static_cast<std::size_t>(settings.limits.frame_bytes));
}

void NetThread::deliver(std::vector<Outbound> frames) {
  {
    const std::lock_guard lock(mutex_);
    delivered_.push_back(std::move(frames));
    if (delivered_.size() > 1) return;
  }
  mailbox_->post([this] { write_delivered(); });
}

// When several batches wait, a connection still gets only one write.
void NetThread::write_delivered() {
  std::vector<std::vector<Outbound>> batches;
  {
    const std::lock_guard lock(mutex_);
    batches.swap(delivered_);
  }
  const bool was_flushing = !onlookers_.empty();
  for (const std::vector<Outbound>& batch : batches) {
    gate.frames_out += std::ssize(batch);
    for (const Outbound& outbound : batch) {
      WebSocketConnection* connection = find(outbound.connection);
      if (connection == nullptr) continue;
      if (!outbound.frame.empty()) connection->write(outbound.frame);
      if (outbound.close) connection->close(CloseCode::normal, "closed by the server");
      if (!connection->joins_queue()) continue;
      if (connection->plays()) {
        flushing_.push_back(connection);
      } else {
        onlookers_.push_back(outbound.connection);
      }
      if (&batch == &batches.back() && flushing_.size() >= SendRing::max_links) flush_together();
    }
  }
  flush_together();
  if (!was_flushing) flush_onlookers();
}

// A few at a time, so that a crowd at one table delays no player. The further behind this falls,
// the more frames each write carries.
void NetThread::flush_onlookers() {
  for (int turn = 0; turn < onlookers_per_turn && !onlookers_.empty(); ++turn) {
    if (WebSocketConnection* connection = find(onlookers_.front())) flushing_.push_back(connection);
    onlookers_.pop_front();
  }
  flush_together();
  if (!onlookers_.empty()) loop_->post([this] { flush_onlookers(); });
}

void NetThread::flush_together() {
  for (std::span rest(flushing_); !rest.empty();) {
    const auto some = rest.first(std::min<std::size_t>(rest.size(), SendRing::max_links));
    rest = rest.subspan(some.size());
    std::array<Link*, SendRing::max_links> links;
    std::ranges::transform(some, links.begin(), [](auto* one) { return &one->link(); });
    ring_->send(std::span(links).first(some.size()));
    for (WebSocketConnection* connection : some) connection->flush();
  }
  flushing_.clear();
}

WebSocketConnection* NetThread::find(ConnectionId id) const {
  const auto found = connections_.find(id);
  return found == connections_.end() ? nullptr : found->second;
}

}  // namespace fairdeal::net
