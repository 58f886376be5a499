#include "server/admin/call.h"

#include <algorithm>
#include <cctype>
#include <chrono>
#include <optional>
#include <utility>

#include <fmt/format.h>

#include "proto/request.h"
#include "proto/text.h"
#include "server/admin/routes.h"
#include "storage/store.h"

namespace fairdeal {
namespace {

constexpr std::size_t max_reason_characters = 500;
constexpr std::size_t max_operator_bytes = 64;
constexpr int default_admin_page = 100;
constexpr int max_admin_page = 1'000;

[[noreturn]] void refuse_request(const std::string& message) {
  throw AdminError(400, "bad_request", message);
}

std::string operator_of(const HttpRequest& request) {
  const std::string_view name = request.header("Fairdeal-Operator");
  if (name.empty()) return request.address;
  const auto visible = [](unsigned char c) { return std::isgraph(c) != 0; };
  if (name.size() > max_operator_bytes || !std::ranges::all_of(name, visible)) {
    refuse_request("Fairdeal-Operator must be at most 64 ASCII characters, without spaces.");
  }
  return fmt::format("{}@{}", name, request.address);
}

std::chrono::sys_days day_in(std::string_view text, std::string_view name) {
  using namespace std::chrono;
  const auto part = [&](std::size_t from, std::size_t digits) {
    return number_in<unsigned>(text.substr(from, digits)).value_or(0);
  };
  if (text.size() == 10 && text[4] == '-' && text[7] == '-') {
    const year_month_day date{year(static_cast<int>(part(0, 4))), month(part(5, 2)),
                              day(part(8, 2))};
    if (date.ok() && date.year() >= year(1970)) return date;
  }
  refuse_request(fmt::format("`{}` must be a date such as 2027-01-31.", name));
}

}  // namespace

void Desk::audit(const AdminCall& call, std::string detail) const {
  store.audit_log().append(
      {now, call.who(), std::string(call.route().name), std::move(detail), call.why()});
}

AdminCall::AdminCall(HttpRequest request)
    : request_(std::move(request)),
      body_(request_.body.empty() ? std::string_view("{}") : request_.body),
      who_(operator_of(request_)) {
  find_route();
  check_keys();
  body()["why"].read_into(why_);
  if (!why_.empty() && !is_presentable(why_, max_reason_characters)) {
    body()["why"].fail("must be one line of at most 500 characters");
  }
}

void AdminCall::find_route() {
  bool path_exists = false;
  for (const AdminRoute& route : admin_routes()) {
    auto arguments = match_path(route.path, request_.path);
    path_exists |= arguments.has_value();
    if (!arguments || route.method != request_.method) continue;
    route_ = &route;
    arguments_ = std::move(*arguments);
    return;
  }
  if (path_exists) throw AdminError(405, "bad_method", "This path does not take that method.");
  throw AdminError(404, "not_found", "There is no such path. See /v1/openapi.json.");
}

void AdminCall::check_keys() const {
  std::vector<std::string_view> in_query;
  std::vector<std::string_view> in_body{"why"};
  auto& keys = request_.method == "GET" ? in_query : in_body;
  keys.insert(keys.end(), route_->keys.begin(), route_->keys.end());
  body().refuse_other_keys(in_body);
  for (const auto& [key, value] : request_.query) {
    if (std::ranges::count(in_query, key) > 0) continue;
    if (in_query.empty()) refuse_request("This call takes no query.");
    refuse_request(fmt::format("The query may have only `{}`.", fmt::join(in_query, "`, `")));
  }
}

std::string_view AdminCall::text(std::string_view key) const {
  return request_.parameter(key).value_or("");
}

std::int64_t AdminCall::number(std::string_view key, std::int64_t fallback,
                               std::int64_t most) const {
  return request_.parameter(key) ? whole_number_in(text(key), key, most) : fallback;
}

int AdminCall::limit() const {
  return static_cast<int>(number("limit", default_admin_page, max_admin_page));
}

Period AdminCall::period(int days) const {
  using Days = std::chrono::days;
  const auto last =
      text("to").empty() ? std::chrono::floor<Days>(system_time()) : day_in(text("to"), "to");
  const auto first = text("from").empty() ? last - Days(days - 1) : day_in(text("from"), "from");
  if (first > last) refuse_request("`from` must not be after `to`.");
  return {first, last + Days(1) - Millis(1)};
}

std::int64_t whole_number_in(std::string_view text, std::string_view name, std::int64_t most) {
  const std::int64_t number = number_in<std::int64_t>(text).value_or(0);
  if (number < 1 || number > most) {
    refuse_request(fmt::format("`{}` must be a whole number from 1 to {}.", name, most));
  }
  return number;
}

void require(const Answer<>& answer) {
  if (answer) return;
  const Refused& refused = answer.error();
  const int status = refused.code == ErrorCode::no_such_table ? 404
                     : refused.code == ErrorCode::bad_request ? 400
                                                              : 409;
  throw AdminError(status, name_of(refused.code), refused.message);
}

StoredPlayer find_player(const PlayerStore& players, std::string_view reference) {
  auto player = players.by_reference(reference);
  if (!player) {
    throw AdminError(404, "no_such_player",
                     "There is no such player. Give a player's id, or sub:SUBJECT.");
  }
  return std::move(*player);
}

}  // namespace fairdeal
