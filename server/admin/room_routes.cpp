#include <algorithm>
#include <string>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "server/admin/routes.h"
#include "server/room/room.h"
#include "storage/store.h"

namespace fairdeal::admin {
namespace {

constexpr std::size_t max_announcement_characters = 500;

std::string_view state_of(const TableStatus& table) {
  if (table.rolled_back) return "rolled_back";
  if (table.closing) return "closing";
  if (table.paused) return "paused";
  return table.in_hand ? "in_hand" : "idle";
}

void write_table_line(JsonObject& json, const TableStatus& table) {
  const TableSettings& settings = table.settings;
  json.field("id", settings.id)
      .field("name", settings.name)
      .field("game", settings.rules.game.id)
      .field("small_blind", settings.rules.small_blind)
      .field("big_blind", settings.rules.big_blind)
      .field("currency", settings.currency)
      .field("mode", settings.mode)
      .field("seated", table.seats.size())
      .field("seats", settings.seats)
      .field("nonce", table.nonce)
      .field("private", table.is_private)
      .field("state", state_of(table));
}

TableStatus open_table_named(const Room& room, std::string_view id) {
  auto table = room.table(id);
  if (!table) throw AdminError(404, "no_such_table", "No open table has this id.");
  return std::move(*table);
}

HttpResponse table_response(const TableStatus& table) {
  return json_response([&](JsonObject& json) {
    json.field("id", table.settings.id)
        .field("state", state_of(table))
        .field("nonce", table.nonce)
        .field("private", table.is_private)
        .field("settings", RawJson{to_json(table.settings)})
        .objects("players", table.seats, [](JsonObject& item, const TableStatus::Seated& seated) {
          item.field("seat", seated.seat)
              .field("player", seated.player)
              .field("name", seated.name)
              .field("stack", seated.stack)
              .field("sitting_out", seated.sitting_out);
        });
  });
}

HttpResponse state_response(const Room& room, std::string_view id) {
  const auto table = room.table(id);
  return json_response([&](JsonObject& json) {
    json.field("id", id).field("state", table ? state_of(*table) : "closed");
  });
}

const nlohmann::json& settings_in(const AdminCall& call) {
  const JsonValue given = call.body()["settings"];
  if (!given.present() || !given.tree().is_object()) given.fail("must be an object");
  return given.tree();
}

TableSettings checked_settings(const nlohmann::json& object) {
  auto settings = read_table_settings(object);
  if (!settings) throw AdminError(400, "bad_request", settings.error().message);
  return std::move(*settings);
}

HttpResponse set_paused(const AdminCall& call, const Desk& desk, bool paused) {
  require(desk.room.pause_table(call.argument(), paused, desk.now));
  desk.audit(call, call.argument());
  return state_response(desk.room, call.argument());
}

}  // namespace

HttpResponse status(const AdminCall&, const Desk& desk) {
  const RoomCounts counts = desk.room.counts();
  return json_response([&](JsonObject& json) {
    json.field("version", FAIRDEAL_VERSION)
        .field("url", desk.context.public_url)
        .field("started", desk.context.started)
        .field("tables", counts.tables)
        .field("seated", counts.seated)
        .field("connections", counts.connections)
        .field("open_hands", counts.open_hands)
        .field("hands", counts.hands)
        .field("draining", counts.draining)
        .field("rolled_back_tables", counts.rolled_back_tables)
        .field("reload_failed", desk.context.reload_failed.load());
  });
}

HttpResponse drain(const AdminCall& call, const Desk& desk) {
  const bool draining = call.body()["draining"].value_or(true);
  desk.room.drain(draining, desk.now);
  desk.audit(call, draining ? "on" : "off");
  return status(call, desk);
}

HttpResponse announce(const AdminCall& call, const Desk& desk) {
  const std::string& text = call.body()["text"].text();
  if (!is_presentable(text, max_announcement_characters)) {
    call.body()["text"].fail("must be one line of 1 to 500 characters");
  }
  desk.room.announce(text);
  desk.audit(call, text);
  return json_response(
      [&](JsonObject& json) { json.field("connections", desk.room.counts().connections); });
}

HttpResponse list_tables(const AdminCall& call, const Desk& desk) {
  const auto id_of = [](const TableStatus& table) -> std::string_view { return table.settings.id; };
  const auto limit = static_cast<std::size_t>(call.limit());
  const std::string_view after = call.text("after");
  std::vector<TableStatus> tables = desk.room.tables();
  std::erase_if(tables, [&](const TableStatus& table) { return id_of(table) <= after; });
  if (!std::ranges::is_sorted(tables, {}, id_of)) std::ranges::sort(tables, {}, id_of);
  const auto page = std::span(tables).first(std::min(limit, tables.size()));
  return json_response([&](JsonObject& json) {
    json.objects("tables", page, write_table_line);
    if (page.size() < tables.size()) json.field("next", id_of(page.back()));
  });
}

HttpResponse show_table(const AdminCall& call, const Desk& desk) {
  return table_response(open_table_named(desk.room, call.argument()));
}

HttpResponse open_table(const AdminCall& call, const Desk& desk) {
  const TableSettings settings = checked_settings(settings_in(call));
  require(desk.room.open_table(settings, desk.now));
  desk.audit(call, fmt::format("{} {}", settings.id, settings_in(call).dump()));
  return table_response(open_table_named(desk.room, settings.id));
}

HttpResponse change_table(const AdminCall& call, const Desk& desk) {
  const std::string& id = call.argument();
  auto object = nlohmann::json::parse(to_json(open_table_named(desk.room, id).settings));
  object.merge_patch(settings_in(call));
  const TableSettings settings = checked_settings(object);
  if (settings.id != id) throw AdminError(400, "bad_request", "A table's id cannot change.");
  require(desk.room.change_table(settings, desk.now));
  desk.audit(call, fmt::format("{} {}", id, settings_in(call).dump()));
  return show_table(call, desk);
}

HttpResponse pause_table(const AdminCall& call, const Desk& desk) {
  return set_paused(call, desk, true);
}

HttpResponse resume_table(const AdminCall& call, const Desk& desk) {
  return set_paused(call, desk, false);
}

HttpResponse close_table(const AdminCall& call, const Desk& desk) {
  require(desk.room.close_table(call.argument(), desk.now));
  desk.audit(call, call.argument());
  return state_response(desk.room, call.argument());
}

}  // namespace fairdeal::admin
