#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "server/net/http.h"

namespace fairdeal::net {

enum class CloseCode : std::uint16_t { normal = 1000, going_away = 1001, policy = 1008 };

// Beast's WebSocket stream over memory instead of a socket. Each call finishes before it returns,
// and appends to `output` what must be sent. It belongs to the thread that made it.
class Framer {
 public:
  enum class Event { none, opened, text, binary, closed, too_large, malformed };

  explicit Framer(std::size_t max_message_bytes);  // 0 for no limit
  ~Framer();

  // The server's side of a connection whose handshake is over.
  static std::unique_ptr<Framer> opened(std::size_t max_message_bytes);
  // Answers a handshake. False if that answer is a refusal.
  bool accept(const HttpRequest& request, std::string& output);
  // Starts a client's handshake. read() then gives `opened`, or `closed` with the answer's body.
  void connect(const std::string& host, const std::string& target, std::string& output);

  // Takes bytes off `input` up to the next event. Call it until it gives `none`, or an event that
  // ends the connection: `closed`, `too_large` or `malformed`.
  Event read(std::string_view& input, std::string& output);
  std::string_view message() const;  // until the next read
  // The frames since the last call that ended no message: pings, which have been answered, pongs
  // and fragments. Only a server's framer can tell.
  int take_extra_frames();
  // Whether a server's framer holds nothing of its peer's, so that it could read for any other.
  bool is_blank() const;

  void write(std::string_view text, std::string& output);
  void ping(std::string& output);
  // The last call. `reason` is a short text of ours.
  void close(CloseCode code, const char* reason, std::string& output);

 private:
  class Stream;
  std::unique_ptr<Stream> stream_;
};

}  // namespace fairdeal::net
