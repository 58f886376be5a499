#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "server/net/http.h"
#include "server/net/settings.h"
#include "server/room/messages.h"

namespace fairdeal {

// Why the server refused a request or ended a connection.
enum class NetRefusal {
  connections,
  connections_per_address,
  descriptors,
  request_rate,
  http_rate,
  origin,
  too_large,
  malformed,
  slow_reader,
  timeout,
};

constexpr auto names_of(NetRefusal) {
  return std::to_array<std::string_view>({"connections", "connections_per_address", "descriptors",
                                          "request_rate", "http_rate", "origin", "too_large",
                                          "malformed", "slow_reader", "timeout"});
}

struct NetCounts {
  std::int64_t connections = 0;  // open now, HTTP and WebSocket
  std::int64_t accepted = 0;     // this and the rest count from the start
  std::int64_t http_requests = 0;
  std::int64_t frames_in = 0;
  std::int64_t frames_out = 0;
  std::array<std::int64_t, names_of(NetRefusal{}).size()> refusals{};
};

// Each is called on any of the network threads.
struct ServerHooks {
  HttpHandler http;
  // GameThread::submit. Without it the server has no WebSocket.
  std::function<bool(std::vector<Inbound> batch, std::function<void()> resume)> submit;
  // Judges the token of a `hello`. May be left empty.
  std::function<JwtVerdict(std::string_view token)> identify;
};

// HTTP, and WebSocket at /v1/ws, on one listener with its own threads. Any thread may call it.
class Server {
 public:
  // Takes its address, or throws NetError. Replaces a Unix socket that is left over.
  Server(ServerSettings settings, ServerHooks hooks);
  ~Server();

  // Serves from now on. Call it once; until then, clients wait.
  void open();

  Endpoint endpoint() const;  // with the port that was bound
  // Frames for connections that have gone are dropped.
  void deliver(std::vector<Outbound> frames);
  // New connections get this pair. If it is bad, throws NetError and keeps the old one.
  void reload_tls(const TlsFiles& files);
  NetCounts counts() const;
  // Sends what it can without waiting, closes everything and joins its threads. No hook is called
  // afterwards, and the other calls stay harmless.
  void stop();

 private:
  class Listener;
  std::unique_ptr<Listener> listener_;
};

// Raises the soft limit on open files to the hard one, and returns it. Server calls it.
std::int64_t raise_descriptor_limit();

}  // namespace fairdeal
