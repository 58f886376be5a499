#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <openssl/types.h>

#include "server/net/settings.h"

namespace fairdeal::net {

// TLS 1.2 or later. Threads may share one. Both makers throw NetError.
using TlsContext = std::shared_ptr<SSL_CTX>;
TlsContext server_tls(const TlsFiles& files);
TlsContext client_tls(const std::filesystem::path& ca_file);  // empty for the system's authorities

// Turns bytes into bytes and touches no socket. Asio's own TLS stream would keep four buffers of
// 17 KB for every connection. Each call appends to `wire` what must be sent.
class TlsSession {
 public:
  explicit TlsSession(const TlsContext& server);
  TlsSession(const TlsContext& client, const std::string& host);
  TlsSession(const TlsSession&) = delete;
  TlsSession& operator=(const TlsSession&) = delete;
  ~TlsSession();

  // Appends to `plain`. Gives the reason if the session cannot go on.
  std::optional<std::string> decrypt(std::string_view input, std::string& plain, std::string& wire);
  // False, and nothing is taken, until the handshake is over.
  bool encrypt(std::string_view plain, std::string& wire);
  void say_goodbye(std::string& wire);

  struct Buffers {
    std::string_view input;
    std::string* wire = nullptr;
  };

 private:
  SSL* ssl_;
  Buffers buffers_;
};

}  // namespace fairdeal::net
