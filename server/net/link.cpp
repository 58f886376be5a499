#include <array>
#include <cerrno>

#include <boost/asio/post.hpp>

#include "server/net/socket.h"

namespace fairdeal::net {
namespace {

// One read a turn, so that a busy peer cannot keep the others waiting.
constexpr std::size_t bytes_per_read = 16'384;
// Closing with input unread resets the connection, and the peer may lose our last words.
constexpr std::size_t max_discarded_bytes = 16 << 20;
constexpr std::size_t max_backlog_for_tls = 64 << 10;

void release(std::string& buffer) { std::string().swap(buffer); }

bool must_wait() { return errno == EAGAIN || errno == EINTR; }

// The timer always waits, and its handler keeps the link alive.
class SocketLink final : public Link, public std::enable_shared_from_this<SocketLink> {
 public:
  SocketLink(Socket socket, std::unique_ptr<TlsSession> tls)
      : socket_(std::move(socket)), timer_(socket_.get_executor()), tls_(std::move(tls)) {}

  void start() {
    set_alarm(Instant::max());
    resume();
  }

  void attach(std::shared_ptr<Speaker> speaker) override { speaker_ = std::move(speaker); }
  std::string& output() override { return tls_ ? plain_ : wire_; }
  std::size_t backlog() const override { return wire_.size() - sent_; }

  void resume() override {
    if (reading_ || state_ == State::closed) return;
    reading_ = true;
    socket_.async_wait(Socket::wait_read, [self = shared_from_this()](Fault fault) {
      self->reading_ = false;
      self->step(fault, &SocketLink::read);
    });
  }

  void flush() override {
    if (state_ != State::open) return;
    seal_output();
    write();
  }

  Output take_output() override {
    if (state_ != State::open || writing_) return {};
    seal_output();
    return {socket_.native_handle(),
            std::string_view(wire_).substr(std::exchange(sent_, wire_.size()))};
  }

  void put_back(std::size_t bytes) override { sent_ -= bytes; }

  void wake_by(Instant time) override {
    if (state_ == State::open && time < timer_.expiry()) set_alarm(time);
  }

  void finish(Instant deadline) override {
    if (state_ != State::open) return;
    seal_output();
    if (tls_) tls_->say_goodbye(wire_);
    state_ = State::finishing;
    set_alarm(deadline);
    resume();
    write();
  }

  void close(std::string reason) override {
    if (state_ == State::closed) return;
    state_ = State::closed;
    Fault ignored;
    ignored = socket_.close(ignored);
    timer_.cancel();
    asio::post(socket_.get_executor(), [self = shared_from_this(), reason = std::move(reason)] {
      self->speaker_->on_closed(reason);
    });
  }

 private:
  enum class State : std::uint8_t { open, finishing, closed };

  // Whatever goes wrong ends this connection alone.
  void step(Fault fault, void (SocketLink::*action)()) {
    if (state_ == State::closed) return;
    if (fault) return close(fault.message());
    const std::shared_ptr<Speaker> kept = speaker_;  // it may attach another
    try {
      (this->*action)();
    } catch (const std::exception& error) {
      close(error.what());
    }
  }

  void set_alarm(Instant time) {
    timer_.expires_at(time);
    timer_.async_wait([self = shared_from_this(), time](Fault fault) {
      // A timer that was moved can still report success.
      if (!fault && time == self->timer_.expiry()) self->step(fault, &SocketLink::ring);
    });
  }

  void ring() {
    if (state_ == State::finishing) return close("the peer did not close its side");
    set_alarm(Instant::max());
    speaker_->on_alarm();
  }

  void read() {
    if (state_ == State::open && !speaker_->wants_bytes()) return;
    std::array<char, bytes_per_read> buffer;
    const ssize_t size = recv(socket_.native_handle(), buffer.data(), buffer.size(), MSG_DONTWAIT);
    if (size < 0) return must_wait() ? resume() : close(std::system_category().message(errno));
    if (size == 0) {
      // One who has only stopped sending still gets the rest of an answer.
      if (state_ == State::open || backlog() == 0) close("the peer closed the connection");
      return;
    }
    const std::string_view bytes(buffer.data(), static_cast<std::size_t>(size));
    if (state_ == State::open) {
      tls_ ? decrypt(bytes) : speaker_->on_bytes(bytes);
    } else {
      discarded_ += bytes.size();
    }
    if (discarded_ <= max_discarded_bytes) resume();
  }

  void decrypt(std::string_view bytes) {
    std::string plain;
    const std::size_t before = backlog();
    const std::optional<std::string> fault = tls_->decrypt(bytes, plain, wire_);
    // No speaker hears of what TLS answers by itself, so none could limit it.
    if (backlog() > before && before > max_backlog_for_tls) return close("the peer is not reading");
    flush();
    if (fault) return close(*fault);
    if (!plain.empty()) speaker_->on_bytes(plain);
  }

  void seal_output() {
    if (tls_ && tls_->encrypt(plain_, wire_)) release(plain_);
  }

  void write() {
    if (writing_) return;
    if (backlog() > 0) {
      const ssize_t size =
          send(socket_.native_handle(), &wire_[sent_], backlog(), MSG_DONTWAIT | MSG_NOSIGNAL);
      if (size < 0 && !must_wait()) return close(std::system_category().message(errno));
      if (size > 0) sent_ += static_cast<std::size_t>(size);
      if (backlog() > 0) return write_later();
    }
    release(wire_);
    sent_ = 0;
    if (state_ != State::finishing) return;
    shutdown(socket_.native_handle(), SHUT_WR);
    set_alarm(Clock::now() + linger);
  }

  void write_later() {
    if (sent_ > backlog()) wire_.erase(0, std::exchange(sent_, 0));
    writing_ = true;
    socket_.async_wait(Socket::wait_write, [self = shared_from_this()](Fault fault) {
      self->writing_ = false;
      self->step(fault, &SocketLink::write_more);
    });
  }

  void write_more() {
    write();
    if (state_ == State::open && backlog() == 0) speaker_->on_drained();
  }

  Socket socket_;
  Timer timer_;
  std::unique_ptr<TlsSession> tls_;
  std::shared_ptr<Speaker> speaker_;
  std::string plain_;  // waits to be encrypted
  std::string wire_;
  std::size_t sent_ = 0;  // of `wire_`
  std::size_t discarded_ = 0;
  State state_ = State::open;
  bool reading_ = false;
  bool writing_ = false;
};

}  // namespace

Link& open_link(Socket socket, std::unique_ptr<TlsSession> tls) {
  const auto link = std::make_shared<SocketLink>(std::move(socket), std::move(tls));
  link->start();
  return *link;
}

}  // namespace fairdeal::net
