#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <string>

#include "proto/time.h"
#include "server/net/http.h"
#include "server/net/url.h"

namespace fairdeal {

// Where a client connects, and whom it trusts.
struct Destination {
  Url url;                            // HttpClient uses its scheme, host and port alone
  std::filesystem::path unix_socket;  // if set, it takes the place of the host and port
  std::filesystem::path ca_file;      // if set, it takes the place of the system's authorities
  Millis timeout{30'000};             // for connecting, and for each whole exchange
};

struct HttpCall {
  std::string method = "GET";
  std::string target;  // an encoded path and query: "/v1/tables?limit=5"
  HttpFields headers;
  std::string body;  // sent as JSON unless `headers` has a Content-Type
};

// Blocking calls to one server, over a connection that is kept open. Follows no redirect.
class HttpClient {
 public:
  explicit HttpClient(Destination destination, std::size_t max_body_bytes = 256 << 20);
  ~HttpClient();

  // Returns a response of any status, or throws NetError. A GET that is told Retry-After is
  // repeated for as long as the timeout allows.
  HttpResponse send(const HttpCall& call);

 private:
  class Session;
  std::unique_ptr<Session> session_;
};

}  // namespace fairdeal
