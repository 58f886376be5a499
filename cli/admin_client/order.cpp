#include "cli/admin_client/order.h"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <thread>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "cli/admin_client/client.h"
#include "cli/admin_client/printing.h"
#include "server/admin/restore.h"
#include "server/process.h"
#include "storage/backup.h"

namespace fairdeal {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::int64_t rows_per_call = 1'000;

Json all_pages(AdminClient& client, const AdminOrder& order) {
  const std::string list(order.command->list);
  Json rows = Json::array();
  std::string next;
  do {
    const std::int64_t wanted =
        order.most_rows == 0 ? rows_per_call : order.most_rows - std::ssize(rows);
    if (wanted == 0) {
      fmt::print(stderr, "There are more than these {}; --limit 0 lists all.\n", rows.size());
      break;
    }
    HttpCall call = call_for(order);
    add_to_query(call, "limit", std::to_string(std::min(wanted, rows_per_call)));
    if (!next.empty()) add_to_query(call, order.command->cursor, next);
    Json page = Json::parse(client.send(call));
    for (Json& row : page.at(list)) rows.push_back(std::move(row));
    next = page.value("next", "");
  } while (!next.empty());
  return {{list, std::move(rows)}};
}

Json when_drained(AdminClient& client, Json status) {
  if (const int open = status.at("open_hands"); open > 0) {
    fmt::print(stderr, "Waiting for {} open hand{}.\n", open, open == 1 ? "" : "s");
  }
  while (status.at("open_hands") != 0) {
    std::this_thread::sleep_for(std::chrono::milliseconds{200});
    status = Json::parse(client.send({.target = "/v1/status"}));
    if (status.at("draining") != true) throw std::runtime_error("The drain was called off.");
  }
  return status;
}

bool daemon_answers(const AdminOrder& order) {
  try {
    AdminClient(order).send({.target = "/v1/status"});
    return true;
  } catch (const NetError&) {
    return false;
  }
}

Json back_up_stopped_room(const AdminOrder& order) {
  keep_process_private();
  const auto target = std::filesystem::absolute(order.arguments.at("directory").front());
  const std::int64_t bytes = make_backup(order.data, target);
  return {{"directory", target.string()}, {"bytes", bytes}};
}

Json restore_room(const AdminOrder& order) {
  if (!order.url.empty()) throw std::runtime_error("`restore` takes --data, not --url.");
  keep_process_private();
  const std::vector<std::string> closed =
      restore({.backup = std::filesystem::absolute(order.arguments.at("backup").front()),
               .data = order.data,
               .key_file = order.arguments.at("--key-file").front(),
               .copy_key = !order.keep_key_outside,
               .who = operator_name() + "@local",
               .why = order.why});
  return {{"restored", order.data}, {"closed_tables", closed}};
}

Json answer_to(const AdminOrder& order) {
  const AdminCommand& command = *order.command;
  if (command.name == "restore") return restore_room(order);
  if (command.name == "backup" && order.url.empty() && !daemon_answers(order)) {
    return back_up_stopped_room(order);
  }
  AdminClient client(order);
  if (!command.cursor.empty()) return all_pages(client, order);
  std::string body = client.send(call_for(order));
  if (command.name == "metrics") return body;
  return command.name == "drain" ? when_drained(client, Json::parse(body)) : Json::parse(body);
}

std::string text_of(const AdminOrder& order, const Json& answer) {
  if (order.json) return answer.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
  if (answer.is_string()) return answer;
  return (order.csv ? as_csv : as_table)(*order.command, answer);
}

}  // namespace

bool carry_out(const AdminOrder& order) {
  try {
    const Json answer = answer_to(order);
    fmt::print("{}", text_of(order, answer));
    return answer.is_string() || (answer.value("matches", true) && answer.value("intact", true));
  } catch (const AdminRefusal& refusal) {
    if (order.json) fmt::print("{}\n", refusal.response.body);
    if (refusal.response.status == 400) throw;
    fmt::print(stderr, "fairdeal: {}\n", refusal.what());
    return false;
  }
}

}  // namespace fairdeal
