#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "server/net/allowance.h"
#include "server/net/link.h"
#include "server/net/net_thread.h"

namespace fairdeal::net {

// A client of the room, from the end of its handshake on.
class WebSocketConnection final : public Speaker {
 public:
  WebSocketConnection(NetThread& thread, Link& link, std::unique_ptr<Gate::Pass> pass,
                      std::string address);

  Link& link() { return link_; }
  void write(std::string_view frame);
  void flush();
  // Whether it has asked to sit or to act, so that a table may be waiting for it.
  bool plays() const { return plays_; }
  // True for the first call since the last flush.
  bool joins_queue() { return !std::exchange(queued_, true); }
  void resume() { link_.resume(); }
  void close(CloseCode code, const char* reason);

  void on_bytes(std::string_view bytes) override;
  bool wants_bytes() override { return !thread_.holds_back(id_); }
  void on_drained() override { flush(); }
  void on_alarm() override;
  void on_closed(const std::string& reason) override;

 private:
  const NetLimits& limits() const { return thread_.settings.limits; }
  void on_event(Framer::Event event, Instant now);
  Request read_request(Framer::Event event, Instant now);
  void count_traffic(double frames, Instant now);
  std::size_t outgoing_bytes() const { return static_cast<std::size_t>(limits().outgoing_bytes); }
  bool is_behind() const;
  Instant catch_up_by() const;
  void drop(NetRefusal refusal);
  void set_alarm();
  void leave();

  NetThread& thread_;
  Link& link_;
  const std::unique_ptr<Gate::Pass> pass_;
  const ConnectionId id_;
  std::unique_ptr<Framer> reader_;
  Allowance requests_;
  Allowance traffic_;
  Instant heard_at_ = Clock::now();
  Instant behind_since_ = Instant::max();
  std::size_t backlog_at_first_ = 0;  // when it fell behind
  bool has_asked_ = false;
  bool plays_ = false;
  bool queued_ = false;
  bool pinged_ = false;
  bool left_ = false;
};

}  // namespace fairdeal::net
