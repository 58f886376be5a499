#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "server/net/http.h"
#include "server/net/settings.h"

// HTTP/1.1 as bytes. Beast does the parsing.
namespace fairdeal::net {

struct ParsedRequest {
  HttpRequest request;
  std::optional<HttpResponse> refusal;  // if set, the rest is not, and the connection must end
  bool head = false;
  bool keep_alive = false;
  bool upgrade = false;
};

// Reads one request.
class RequestReader {
 public:
  explicit RequestReader(const NetLimits& limits);
  ~RequestReader();

  // Takes bytes off the front of `input`. Gives nothing until there is enough.
  std::optional<ParsedRequest> read(std::string& input);

 private:
  class Parser;
  std::unique_ptr<Parser> parser_;
};

// Reads one response.
class ResponseReader {
 public:
  explicit ResponseReader(std::size_t max_body_bytes);
  ~ResponseReader();

  // As above, but throws NetError. Give `at_end` once the server has closed.
  std::optional<HttpResponse> read(std::string& input, bool at_end);
  bool keep_alive() const;

 private:
  class Parser;
  std::unique_ptr<Parser> parser_;
};

// Each appends a start line and headers, and throws NetError if one would break out of its line.
void write_head(const HttpResponse& response, bool keep_alive, std::string& output);
void write_head(std::string_view start_line, const HttpFields& headers, std::string& output);

}  // namespace fairdeal::net
