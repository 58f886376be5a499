#include "server/net/http.h"

#include "proto/json_writer.h"
#include "server/net/text.h"

namespace fairdeal {

std::optional<std::string_view> find_field(const HttpFields& fields, std::string_view name) {
  for (const auto& [key, value] : fields) {
    if (net::same_letters(key, name)) return value;
  }
  return std::nullopt;
}

std::optional<std::string_view> HttpRequest::parameter(std::string_view name) const {
  return find_field(query, name);
}

std::string_view HttpRequest::header(std::string_view name) const {
  return find_field(headers, name).value_or("");
}

std::string_view HttpRequest::bearer_token() const {
  constexpr std::string_view scheme = "Bearer ";
  const std::string_view value = header("Authorization");
  if (!net::same_letters(value.substr(0, scheme.size()), scheme)) return {};
  return trimmed(value.substr(scheme.size()));
}

bool HttpRequest::accepts_gzip() const {
  for (const std::string_view coding : net::list_items(header("Accept-Encoding"))) {
    const auto parts = net::list_items(coding, ';');
    if (parts.empty() || !net::same_letters(parts[0], "gzip")) continue;
    // A weight of zero refuses it.
    return parts.size() == 1 || parts[1].find_first_of("123456789") != std::string_view::npos;
  }
  return false;
}

bool HttpRequest::has_etag(std::string_view etag) const {
  return std::ranges::any_of(net::list_items(header("If-None-Match")), [&](std::string_view tag) {
    return tag == "*" || tag.substr(tag.starts_with("W/") ? 2 : 0) == etag;
  });
}

HttpResponse http_error(int status, std::string_view code, std::string_view message) {
  return {.status = status, .body = json_text([&](JsonObject& json) {
                              json.field("code", code).field("message", message);
                            })};
}

std::optional<std::vector<std::string>> match_path(std::string_view pattern,
                                                   const std::vector<std::string>& path) {
  std::vector<std::string> arguments;
  for (const std::string& segment : path) {
    if (pattern.empty()) return std::nullopt;
    const std::string_view wanted = pattern.substr(1, pattern.find('/', 1) - 1);
    pattern.remove_prefix(wanted.size() + 1);
    if (wanted == "*") {
      arguments.push_back(segment);
    } else if (wanted != segment) {
      return std::nullopt;
    }
  }
  return pattern.empty() ? std::optional(arguments) : std::nullopt;
}

}  // namespace fairdeal
