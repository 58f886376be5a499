#include "server/net/http_wire.h"

#include <limits>

#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>

#include "server/net/url.h"

namespace fairdeal::net {
namespace {

namespace http = boost::beast::http;
using ParseError = boost::beast::error_code;

// Stops after the header, so that the caller can judge it before any of the body is read.
template <class Parser>
ParseError feed(Parser& parser, std::string& input) {
  const bool had_header = parser.is_header_done();
  ParseError error;
  std::size_t used = 0;
  while (used < input.size() && !error && !parser.is_done() &&
         parser.is_header_done() == had_header) {
    used += parser.put(boost::asio::buffer(input) + used, error);
  }
  input.erase(0, used);
  return error == http::error::need_more ? ParseError() : error;
}

HttpFields fields_of(const http::fields& fields) {
  HttpFields list;
  for (const auto& field : fields) list.emplace_back(field.name_string(), field.value());
  return list;
}

ParsedRequest refused(int status, std::string_view code, std::string_view message) {
  return {.refusal = http_error(status, code, message)};
}

ParsedRequest refused(const ParseError& error) {
  if (error == http::error::header_limit) {
    return refused(431, "limit_reached", "The request's headers are too large.");
  }
  if (error == http::error::body_limit) {
    return refused(413, "limit_reached", "The request's body is too large.");
  }
  return refused(400, "bad_request", "This is not an HTTP/1.1 request.");
}

std::uint32_t most_bytes(int limit) {
  return limit > 0 ? static_cast<std::uint32_t>(limit) : std::numeric_limits<std::uint32_t>::max();
}

void write_line(std::string_view line, std::string& output) {
  if (line.find_first_of(std::string_view("\r\n\0", 3)) != std::string_view::npos) {
    throw NetError("an HTTP header may not hold a line break");
  }
  output.append(line).append("\r\n");
}

}  // namespace

class RequestReader::Parser : public http::request_parser<http::string_body> {};

RequestReader::RequestReader(const NetLimits& limits) : parser_(std::make_unique<Parser>()) {
  parser_->header_limit(most_bytes(limits.header_bytes));
  parser_->body_limit(most_bytes(limits.body_bytes));
}

RequestReader::~RequestReader() = default;

std::optional<ParsedRequest> RequestReader::read(std::string& input) {
  if (!parser_->is_header_done()) {
    if (const ParseError error = feed(*parser_, input)) return refused(error);
    if (!parser_->is_header_done()) return std::nullopt;
  }
  auto& message = parser_->get();
  // Beast's limits miss chunk headers and trailers, and a trailer could pose as a header.
  if (message.count(http::field::transfer_encoding) > 0) {
    return refused(411, "bad_request", "Send a Content-Length instead of a Transfer-Encoding.");
  }
  if (const ParseError error = feed(*parser_, input)) return refused(error);
  if (!parser_->is_done()) return std::nullopt;

  ParsedRequest parsed{.head = message.method() == http::verb::head,
                       .keep_alive = message.version() == 11 && message.keep_alive(),
                       .upgrade = message.method() == http::verb::get && parser_->upgrade()};
  if (!decode_target(message.target(), parsed.request)) {
    return refused(400, "bad_request", "The path or the query is not properly encoded.");
  }
  parsed.request.method = parsed.head ? "GET" : std::string(message.method_string());
  parsed.request.headers = fields_of(message);
  parsed.request.body = std::move(message.body());
  return parsed;
}

class ResponseReader::Parser : public http::response_parser<http::string_body> {};

constexpr std::uint32_t max_response_header_bytes = 65'000;

ResponseReader::ResponseReader(std::size_t max_body_bytes) : parser_(std::make_unique<Parser>()) {
  parser_->header_limit(max_response_header_bytes);
  parser_->body_limit(max_body_bytes);
}

ResponseReader::~ResponseReader() = default;

std::optional<HttpResponse> ResponseReader::read(std::string& input, bool at_end) {
  ParseError error = feed(*parser_, input);
  if (!error) error = feed(*parser_, input);
  // What is left is an unfinished chunk header or trailer, which Beast does not limit.
  if (!error && input.size() > max_response_header_bytes) error = http::error::header_limit;
  if (!error && at_end && parser_->got_some() && !parser_->is_done()) parser_->put_eof(error);
  if (error) throw NetError("its answer cannot be read: " + error.message());
  if (!parser_->is_done()) return std::nullopt;
  auto& message = parser_->get();
  return HttpResponse{static_cast<int>(message.result_int()), message[http::field::content_type],
                      std::move(message.body()), fields_of(message)};
}

bool ResponseReader::keep_alive() const { return parser_->keep_alive(); }

void write_head(std::string_view start_line, const HttpFields& headers, std::string& output) {
  std::string head;
  write_line(start_line, head);
  for (const auto& [name, value] : headers) {
    write_line(std::string(name).append(": ").append(value), head);
  }
  output.append(head).append("\r\n");
}

void write_head(const HttpResponse& response, bool keep_alive, std::string& output) {
  HttpFields headers = response.headers;
  if (response.status != 204 && response.status != 304) {
    headers.emplace_back("Content-Type", response.content_type);
    headers.emplace_back("Content-Length", std::to_string(response.body.size()));
  }
  headers.emplace_back("X-Content-Type-Options", "nosniff");
  if (!keep_alive) headers.emplace_back("Connection", "close");
  const std::string reason = http::obsolete_reason(static_cast<http::status>(response.status));
  write_head("HTTP/1.1 " + std::to_string(response.status) + ' ' + reason, headers, output);
}

}  // namespace fairdeal::net
