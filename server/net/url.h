#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "server/net/address.h"
#include "server/net/http.h"

namespace fairdeal {

struct Url {
  bool tls = false;
  Endpoint endpoint;
  std::string path;   // still encoded; may be empty
  std::string query;  // still encoded, without the "?"

  // Takes http, https, ws and wss.
  static std::optional<Url> parse(std::string_view text);
  std::string authority() const;  // as in a Host header: "example.com"
  std::string origin() const;     // as a browser writes it: "https://example.com"
};

// Makes `text` safe as one path segment or one query value.
std::string percent_encoded(std::string_view text);

// Fills the request's path and query from "/a/b?c=d". False if `target` is not of that form.
bool decode_target(std::string_view target, HttpRequest& request);

}  // namespace fairdeal
