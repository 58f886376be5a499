#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "server/net/dialer.h"
#include "server/net/framer.h"

namespace fairdeal::net {

// One connection to /v1/ws under the destination's path. Use it on the dialer's loop.
class WebSocketClient final : public Speaker {
 public:
  struct Hooks {
    std::function<void()> opened;
    std::function<void(std::string_view frame)> received;
    // The last call, even if it never opened. A server that stays silent for the destination's
    // timeout, and answers no ping, counts as gone.
    std::function<void(const std::string& reason)> closed;
  };

  static std::shared_ptr<WebSocketClient> connect(Dialer& dialer, Hooks hooks);
  WebSocketClient(Hooks hooks, Millis timeout);

  // Dropped unless it is open. All that one hook sends leaves in one write.
  void send(std::string_view frame);
  // Does nothing until it has opened.
  void close();

  void on_bytes(std::string_view bytes) override;
  void on_alarm() override;
  void on_closed(const std::string& reason) override;

 private:
  void end(std::string reason);

  const Hooks hooks_;
  const Millis timeout_;
  Framer framer_;
  Link* link_ = nullptr;
  Instant heard_at_;
  std::string reason_;
  bool open_ = false;
  bool reading_ = false;
};

}  // namespace fairdeal::net
