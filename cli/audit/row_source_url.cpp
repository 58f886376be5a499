#include <algorithm>
#include <chrono>
#include <optional>
#include <sstream>

#include <fmt/core.h>

#include "cli/audit/row_source.h"
#include "proto/json_reader.h"
#include "proto/printable.h"
#include "server/net/http_client.h"

namespace fairdeal {
namespace {

constexpr int url_page_rows = 1000;

struct HistoryAddress {
  Url server;
  std::string first_part;  // of every page's target; it lacks only the value of `after`
};

HistoryAddress history_address(std::string text) {
  constexpr std::string_view client_route = "#/table/";
  if (const std::size_t route = text.find(client_route); route != std::string::npos) {
    const bool after_slash = route > 0 && text[route - 1] == '/';
    text.replace(route, client_route.size(), after_slash ? "v1/tables/" : "/v1/tables/");
  }
  const std::optional<Url> url = Url::parse(text);
  constexpr std::string_view tables = "/v1/tables/";
  const std::size_t id = url ? url->path.rfind(tables) : std::string::npos;
  HttpRequest request;
  if (id == std::string::npos || id + tables.size() == url->path.size() ||
      !decode_target("/?" + url->query, request)) {
    throw std::runtime_error(
        "The URL does not name a table. Give one such as http://127.0.0.1:8080/v1/tables/main.");
  }
  const std::string table_path = url->path.substr(0, url->path.find('/', id + tables.size()));
  std::string target = fmt::format("{}/history?limit={}&", table_path, url_page_rows);
  if (const auto invite = request.parameter("invite")) {
    target += fmt::format("invite={}&", percent_encoded(*invite));
  }
  return {*url, target + "after="};
}

[[noreturn]] void refuse_answer(const HttpResponse& answer, const Url& server) {
  std::string hint;
  if (answer.status == 404) {
    hint = " It has no such table, or the table is private and the URL lacks its ?invite=.";
  } else if (const auto location = find_field(answer.headers, "Location")) {
    hint = fmt::format(" It points to {}.", printable(*location));
  }
  throw std::runtime_error(
      fmt::format("{} answered with status {}.{}", server.origin(), answer.status, hint));
}

struct PageEnd {
  int rows = 0;
  std::int64_t seq = 0;
  Time time;
};

PageEnd visit_page(const std::string& page, const RowVisitor& visit) {
  PageEnd end;
  std::string last;
  std::istringstream input(page);
  each_row_in(input, [&](std::string_view row, std::int64_t /*line*/) {
    visit(row, 0);
    last = row;
    ++end.rows;
  });
  if (end.rows == 0) return end;
  try {
    const JsonDocument row(last);
    end.seq = row.root()["seq"].integer();
    end.time = row.root()["body"]["time"].as<Time>();
  } catch (const BadJson& bad) {
    throw std::runtime_error(fmt::format("A page does not end in a row. {}", bad.what()));
  }
  return end;
}

}  // namespace

void each_row_at_url(std::string_view url, const RowVisitor& visit,
                     const std::filesystem::path& ca_file) {
  const HistoryAddress address = history_address(std::string(url));
  HttpClient client({.url = address.server, .ca_file = ca_file});
  const auto started = std::chrono::system_clock::now();
  for (std::int64_t after = 0;;) {
    const HttpResponse answer = client.send({.target = address.first_part + std::to_string(after)});
    if (answer.status != 200) refuse_answer(answer, address.server);
    const PageEnd end = visit_page(answer.body, visit);
    // A fast table may never give an empty page, so catching up with it ends the reading too.
    const bool caught_up =
        end.rows < url_page_rows && end.time > std::chrono::time_point_cast<Millis>(started);
    if (end.rows == 0 || caught_up) return;
    if (end.seq <= after) {
      throw std::runtime_error(fmt::format("The page after row {} brings no later row.", after));
    }
    after = end.seq;
  }
}

void each_row(const std::string& file_or_url, const RowVisitor& visit,
              const std::filesystem::path& ca_file) {
  if (file_or_url.find("://") != std::string::npos)
    return each_row_at_url(file_or_url, visit, ca_file);
  if (file_or_url.find("/v1/tables/") != std::string::npos &&
      !std::filesystem::exists(file_or_url)) {
    throw std::runtime_error("There is no such file, and a URL starts with http:// or https://.");
  }
  each_row_in_file(file_or_url, visit);
}

}  // namespace fairdeal
