#include "server/bots/bot.h"

#include <algorithm>

namespace fairdeal::bots {

void Bot::on_connected(Line::Send send) {
  line_.open(std::move(send));
  if (plan_.role == Role::spectator) return enter({plan_.role}, {});
  const auto fields = [&](JsonObject& json) {
    plan_.token.empty() ? json.field("name", plan_.name).field("bot", true)
                        : json.field("token", plan_.token);
  };
  line_.ask("hello", {}, fields, [this](const Reply& reply) { on_hello(reply); });
}

void Bot::on_hello(const Reply& reply) {
  if (!reply.ok()) {
    troupe_.on_trouble("a bot cannot sign in: " + reply.json["message"].text());
    greeted_ = true;
    return tables_.clear();
  }
  reply.json["token"].read_into(plan_.token);
  const auto seated_at = reply.json["tables"].value_or(std::vector<std::string>());
  if (plan_.role == Role::house) plan_.tables = seated_at;
  enter({plan_.role, reply.json["player"].text(), reply.json["server_key"].text()}, seated_at);
}

void Bot::enter(const Self& self, const std::vector<std::string>& seated_at) {
  greeted_ = true;
  if (leaving_) return;
  for (const std::string& id : plan_.tables) {
    TableBot& table = tables_.try_emplace(id, troupe_, line_, self, id, plan_.invite).first->second;
    table.enter(std::ranges::count(seated_at, id) > 0);
  }
}

void Bot::on_frame(std::string_view frame) {
  try {
    for (const JsonValue& message : troupe_.parse(frame).items()) on_message(message);
  } catch (const BadJson& fault) {
    troupe_.on_flaw(std::string("the server's message breaks the protocol: ") + fault.what());
  }
}

void Bot::on_message(const JsonValue& message) {
  const std::string& type = message["type"].text();
  if (type == "ok" || type == "error") return line_.on_reply(message, type == "ok");
  if (!message["table"].present()) return;
  const auto table = tables_.find(message["table"].text());
  if (table == tables_.end()) return;
  try {
    table->second.on_event(type, message);
  } catch (const Cheated& flaw) {
    troupe_.on_flaw("table " + table->first + ": " + flaw.what());
  }
}

void Bot::on_disconnected() {
  greeted_ = false;
  line_.close();
}

void Bot::leave() {
  leaving_ = true;
  for (auto& [id, table] : tables_) table.leave();
}

bool Bot::is_settled() const {
  return greeted_ &&
         std::ranges::all_of(tables_, [](const auto& entry) { return entry.second.is_settled(); });
}

bool Bot::is_finished() const {
  return greeted_ && !line_.awaits_reply() &&
         std::ranges::all_of(tables_, [](const auto& entry) { return entry.second.is_finished(); });
}

}  // namespace fairdeal::bots
