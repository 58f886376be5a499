#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace fairdeal {

using HttpFields = std::vector<std::pair<std::string, std::string>>;

// The first value under `name`, in any letter case.
std::optional<std::string_view> find_field(const HttpFields& fields, std::string_view name);

// Decoded text is whatever bytes the client chose, and need not be UTF-8.
struct HttpRequest {
  std::string method;             // HEAD arrives as GET, and the server leaves the body out
  std::vector<std::string> path;  // decoded segments; none for "/"
  HttpFields query;               // decoded
  HttpFields headers;
  std::string body;
  std::string address;  // as in Connected; "local" on a Unix socket

  std::optional<std::string_view> parameter(std::string_view name) const;
  std::string_view header(std::string_view name) const;  // empty if absent
  std::string_view bearer_token() const;                 // empty if absent
  bool accepts_gzip() const;
  bool has_etag(std::string_view etag) const;  // If-None-Match lists it; give it with its quotes
};

// The segments that stand for the stars of a pattern such as "/v1/tables/*", if the path fits it.
std::optional<std::vector<std::string>> match_path(std::string_view pattern,
                                                   const std::vector<std::string>& path);

struct HttpResponse {
  int status = 200;
  std::string content_type = "application/json";
  std::string body;
  HttpFields headers;  // the server adds Content-Length, Connection and X-Content-Type-Options
};

// {"code": …, "message": …}
HttpResponse http_error(int status, std::string_view code, std::string_view message);

// Call it once, from any thread, at any time. If every copy is dropped uncalled, the client gets
// 503, so a handler that finds a queue full need do nothing more.
using Respond = std::function<void(HttpResponse)>;

// Runs on a network thread, so it must not block. If it throws, the client gets 500.
using HttpHandler = std::function<void(HttpRequest, Respond)>;

}  // namespace fairdeal
