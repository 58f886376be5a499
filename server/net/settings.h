#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "proto/time.h"
#include "server/net/address.h"

namespace fairdeal {

inline constexpr int max_network_threads = 64;

// A limit of 0 is off. docs/limits.md says what happens past each. In the configuration they are
// keys of [limits] with these names; the durations end in _ms.
struct NetLimits {
  int connections = 50'000;
  int connections_per_address = 64;
  int requests_per_second = 50;  // for each WebSocket
  int frame_bytes = 16'384;
  int header_bytes = 16'384;
  int body_bytes = 65'536;
  int outgoing_bytes = 1'048'576;
  Millis slow_reader{10'000};  // how long more than outgoing_bytes may wait
  Millis handshake{10'000};    // for TLS and a whole HTTP request
  Millis idle{60'000};

  friend bool operator==(const NetLimits&, const NetLimits&) = default;
};

struct TlsFiles {
  std::filesystem::path certificate;  // PEM: the server's certificate, then the rest of its chain
  std::filesystem::path key;
};

struct ServerSettings {
  Endpoint listen;
  std::filesystem::path unix_socket;  // if set, it takes the place of `listen`, with mode 0600
  std::optional<TlsFiles> tls;
  int threads = 0;  // 0 chooses by the cores that the process may use
  std::vector<IpNetwork> trusted_proxies;
  // Pages that may connect besides the server's own, as Url::origin writes them, or "*".
  std::vector<std::string> origins;
  NetLimits limits;
};

// Throws NetError unless the files hold a certificate and its key.
void check_tls_files(const TlsFiles& files);

}  // namespace fairdeal
