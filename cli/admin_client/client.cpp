#include "cli/admin_client/client.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdlib>
#include <ranges>
#include <utility>

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <pwd.h>
#include <unistd.h>

#include "proto/text.h"
#include "server/config/secret.h"

namespace fairdeal {
namespace {

// A report or a backup of a large room takes a while.
constexpr Millis admin_patience = std::chrono::hours{1};

// What is no number stays text, for the daemon to refuse by name.
nlohmann::json typed_value(const std::string& text) {
  if (text == "true" || text == "false") return text == "true";
  if (const auto number = number_in<std::int64_t>(text)) return *number;
  return text;
}

void add_setting(nlohmann::json& settings, const std::string& pair) {
  constexpr std::array<std::string_view, 3> free_text{"id", "name", "currency"};
  const std::size_t equals = pair.find('=');
  if (equals == pair.npos) throw std::runtime_error(fmt::format("`{}` must be KEY=VALUE.", pair));
  const std::string key = pair.substr(0, equals);
  const std::string value = pair.substr(equals + 1);
  if (settings.contains(key)) throw std::runtime_error(fmt::format("`{}` is given twice.", key));
  settings[key] =
      std::ranges::count(free_text, key) > 0 ? nlohmann::json(value) : typed_value(value);
}

void add_argument(HttpCall& call, nlohmann::json& body, const AdminArgument& argument,
                  const std::string& value) {
  using Kind = AdminArgument::Kind;
  const std::string key(argument.name.substr(argument.name.find_first_not_of('-')));
  if (argument.kind == Kind::segment) {
    if (value.empty()) throw std::runtime_error(fmt::format("The {} is empty.", key));
    // From the right, as an earlier value may hold a star.
    call.target.replace(call.target.rfind('*'), 1, percent_encoded(value));
  } else if (call.method == "GET") {
    add_to_query(call, key, value);
  } else if (argument.kind == Kind::settings) {
    add_setting(body["settings"], key == "id" ? "id=" + value : value);
  } else if (argument.kind == Kind::directory) {
    body[key] = std::filesystem::absolute(value).string();
  } else {
    body[key] = argument.kind == Kind::number ? typed_value(value) : nlohmann::json(value);
  }
}

std::string message_of(const HttpResponse& response) {
  const auto body = nlohmann::json::parse(response.body, nullptr, false);
  if (body.contains("message") && body["message"].is_string()) return body["message"];
  return fmt::format("The answer was HTTP {}.", response.status);
}

}  // namespace

AdminRefusal::AdminRefusal(HttpResponse answer)
    : std::runtime_error(message_of(answer)), response(std::move(answer)) {}

AdminClient::AdminClient(const AdminOrder& order)
    : data_(order.data),
      headers_{{"Fairdeal-Operator", operator_name()}},
      http_(destination_of(order)) {}

Destination AdminClient::destination_of(const AdminOrder& order) {
  if (order.url.empty()) {
    return {.unix_socket = socket_.emplace(order.data).path(), .timeout = admin_patience};
  }
  const auto url = Url::parse(order.url);
  if (!url) throw std::runtime_error("--url must be a URL such as http://127.0.0.1:9180.");
  headers_.emplace_back("Authorization", "Bearer " + read_token_file(order.token_file));
  return {.url = *url, .ca_file = order.ca_file, .timeout = admin_patience};
}

std::string AdminClient::send(HttpCall call) {
  call.headers = headers_;
  try {
    HttpResponse response = http_.send(call);
    if (response.status != 200) throw AdminRefusal(std::move(response));
    return std::move(response.body);
  } catch (const NetError& error) {
    if (!socket_) throw;
    throw NetError(
        fmt::format("{}\nIs a daemon running on {}, and are you its user or root? "
                    "--data names its data directory.",
                    error.what(), std::filesystem::absolute(data_).string()));
  }
}

void add_to_query(HttpCall& call, std::string_view key, std::string_view value) {
  const char separator = call.target.find('?') == std::string::npos ? '?' : '&';
  call.target += fmt::format("{}{}={}", separator, key, percent_encoded(value));
}

HttpCall call_for(const AdminOrder& order) {
  const AdminCommand& command = *order.command;
  HttpCall call{.method = std::string(command.method), .target = std::string(command.path)};
  nlohmann::json body = nlohmann::json::object();
  for (const AdminArgument& argument : command.arguments | std::views::reverse) {
    for (const std::string& value : order.arguments.at(argument.name)) {
      add_argument(call, body, argument, value);
    }
  }
  if (call.method == "GET") return call;
  if (!order.why.empty()) body["why"] = order.why;
  if (command.name == "undrain") body["draining"] = false;
  try {
    call.body = body.dump();
  } catch (const nlohmann::json::type_error&) {
    throw std::runtime_error("An argument is not UTF-8 text.");
  }
  return call;
}

std::string operator_name() {
  if (const char* user = std::getenv("SUDO_USER")) return user;
  const passwd* account = getpwuid(geteuid());
  return account ? account->pw_name : std::to_string(geteuid());
}

}  // namespace fairdeal
