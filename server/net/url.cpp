#include "server/net/url.h"

#include <boost/url/encode.hpp>
#include <boost/url/grammar/ci_string.hpp>
#include <boost/url/parse.hpp>
#include <boost/url/rfc/unreserved_chars.hpp>

namespace fairdeal {

namespace urls = boost::urls;

std::optional<Url> Url::parse(std::string_view text) {
  const auto parsed = urls::parse_uri(text);
  if (!parsed || parsed->encoded_host().empty() || parsed->has_userinfo()) return std::nullopt;
  const urls::scheme scheme = parsed->scheme_id();
  Url url{.tls = scheme == urls::scheme::https || scheme == urls::scheme::wss};
  if (!url.tls && scheme != urls::scheme::http && scheme != urls::scheme::ws) return std::nullopt;

  std::string authority(parsed->encoded_host_and_port());
  if (!parsed->has_port()) authority += url.tls ? ":443" : ":80";
  for (char& letter : authority) letter = urls::grammar::to_lower(letter);
  const auto endpoint = Endpoint::parse(authority);
  if (!endpoint) return std::nullopt;
  url.endpoint = *endpoint;
  url.path = std::string(parsed->encoded_path());
  url.query = std::string(parsed->encoded_query());
  return url;
}

std::string Url::authority() const {
  const std::string text = endpoint.text();
  return endpoint.port == (tls ? 443 : 80) ? text.substr(0, text.rfind(':')) : text;
}

std::string Url::origin() const { return (tls ? "https://" : "http://") + authority(); }

std::string percent_encoded(std::string_view text) {
  return urls::encode(text, urls::unreserved_chars);
}

bool decode_target(std::string_view target, HttpRequest& request) {
  const auto parsed = urls::parse_origin_form(target);
  if (!parsed) return false;
  for (const auto segment : parsed->encoded_segments()) request.path.push_back(segment.decode());
  urls::encoding_opts form;
  form.space_as_plus = true;
  for (const auto parameter : parsed->encoded_params()) {
    request.query.emplace_back(parameter.key.decode(form), parameter.value.decode(form));
  }
  return true;
}

}  // namespace fairdeal
