#include "server/net/websocket_connection.h"

namespace fairdeal::net {
namespace {

// A backlog of this many times outgoing_bytes gets no time to shrink.
constexpr std::size_t hopeless_backlog = 4;

// Refusing a request costs something too, so a client far past its rate is closed. Every frame
// counts, and a large one counts for more.
Rate flood_rate(int requests_per_second) {
  return {10.0 * requests_per_second, std::max(20.0 * requests_per_second, 1'000.0)};
}
constexpr double bytes_per_counted_frame = 4'096;

}  // namespace

WebSocketConnection::WebSocketConnection(NetThread& thread, Link& link,
                                         std::unique_ptr<Gate::Pass> pass, std::string address)
    : thread_(thread),
      link_(link),
      pass_(std::move(pass)),
      id_(thread.enter(*this, std::move(address))) {
  set_alarm();
}

void WebSocketConnection::on_bytes(std::string_view bytes) {
  const Instant now = Clock::now();
  count_traffic(static_cast<double>(bytes.size()) / bytes_per_counted_frame, now);
  if (!reader_) reader_ = thread_.lend_reader();
  for (auto event = Framer::Event::opened; !left_ && event != Framer::Event::none;) {
    event = reader_->read(bytes, link_.output());
    on_event(event, now);
  }
  if (!left_ && reader_->is_blank()) thread_.take_back(std::move(reader_));
  flush();
}

void WebSocketConnection::on_event(Framer::Event event, Instant now) {
  using enum Framer::Event;
  const bool is_message = event == text || event == binary;
  if (!is_message && event != none) {
    if (event == too_large) thread_.gate.count(NetRefusal::too_large);
    if (event == malformed) thread_.gate.count(NetRefusal::malformed);
    leave();
    return link_.finish(now + linger);
  }
  const int frames = reader_->take_extra_frames() + (is_message ? 1 : 0);
  if (frames == 0) return;
  // Pongs alone do not keep a place for one who has never asked for anything.
  has_asked_ = has_asked_ || is_message;
  if (has_asked_) {
    heard_at_ = now;
    if (std::exchange(pinged_, false)) set_alarm();
  }
  count_traffic(frames, now);
  if (is_message && !left_) thread_.submit({id_, read_request(event, now)});
}

Request WebSocketConnection::read_request(Framer::Event event, Instant now) {
  ++thread_.gate.frames_in;
  Request request = parse_request(reader_->message());
  const auto rate = static_cast<double>(limits().requests_per_second);
  if (!requests_.take({rate, rate}, now)) {
    thread_.gate.count(NetRefusal::request_rate);
    request.op = Refused{ErrorCode::rate_limited, "Too many requests; slow down."};
  } else if (event == Framer::Event::binary) {
    request.op = Refused{ErrorCode::bad_request, "Send requests in text frames."};
  }
  plays_ = plays_ || std::holds_alternative<op::Sit>(request.op) ||
           std::holds_alternative<op::Act>(request.op);
  auto* hello = std::get_if<op::Hello>(&request.op);
  if (hello != nullptr && !hello->token.empty() && thread_.hooks.identify) {
    const JwtVerdict verdict = thread_.hooks.identify(hello->token);
    if (verdict) {
      hello->identity = *verdict;
    } else {
      hello->flaw = verdict.error();
    }
  }
  return request;
}

void WebSocketConnection::count_traffic(double frames, Instant now) {
  if (traffic_.take(flood_rate(limits().requests_per_second), now, frames)) return;
  thread_.gate.count(NetRefusal::request_rate);
  close(CloseCode::policy, "too many requests");
}

void WebSocketConnection::write(std::string_view frame) {
  thread_.writer().write(frame, link_.output());
}

void WebSocketConnection::flush() {
  if (left_) return;
  queued_ = false;
  link_.flush();
  if (!pass_->may_hold(link_.backlog())) return drop(NetRefusal::slow_reader);
  if (!is_behind()) {
    behind_since_ = Instant::max();
  } else if (behind_since_ == Instant::max()) {
    // However large the write that put it behind, a client gets its chance to read it.
    behind_since_ = Clock::now();
    backlog_at_first_ = link_.backlog();
    set_alarm();
  } else if (link_.backlog() > backlog_at_first_ + hopeless_backlog * outgoing_bytes()) {
    drop(NetRefusal::slow_reader);
  }
}

bool WebSocketConnection::is_behind() const {
  return outgoing_bytes() > 0 && link_.backlog() > outgoing_bytes();
}

void WebSocketConnection::on_alarm() {
  const Instant now = Clock::now();
  if (!is_behind()) behind_since_ = Instant::max();
  // Silence proves nothing while we are the ones not reading.
  if (thread_.is_holding_back()) heard_at_ = now;
  if (now >= catch_up_by()) return drop(NetRefusal::slow_reader);
  if (now >= deadline_after(heard_at_, limits().idle)) {
    thread_.gate.count(NetRefusal::timeout);
    return close(CloseCode::policy, "silent for too long");
  }
  if (!pinged_ && now >= deadline_after(heard_at_, limits().idle / 2)) {
    pinged_ = true;
    thread_.writer().ping(link_.output());
    flush();
  }
  set_alarm();
}

Instant WebSocketConnection::catch_up_by() const {
  if (behind_since_ == Instant::max()) return behind_since_;
  return deadline_after(behind_since_, limits().slow_reader);
}

void WebSocketConnection::set_alarm() {
  const Millis silence = pinged_ ? limits().idle : limits().idle / 2;
  link_.wake_by(std::min(deadline_after(heard_at_, silence), catch_up_by()));
}

void WebSocketConnection::close(CloseCode code, const char* reason) {
  if (left_) return;
  leave();
  Framer::opened(0)->close(code, reason, link_.output());
  link_.finish(Clock::now() + linger);
}

// A close frame would only wait behind what the client is not reading.
void WebSocketConnection::drop(NetRefusal refusal) {
  thread_.gate.count(refusal);
  leave();
  link_.close({});
}

void WebSocketConnection::on_closed(const std::string& /*reason*/) { leave(); }

void WebSocketConnection::leave() {
  if (!std::exchange(left_, true)) thread_.leave(id_);
}

}  // namespace fairdeal::net
