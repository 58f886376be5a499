#include <algorithm>
#include <string>

#include "server/admin/routes.h"
#include "server/config/sign_in.h"
#include "server/room/room.h"
#include "storage/store.h"

namespace fairdeal::admin {
namespace {

void write_player_line(JsonObject& json, const StoredPlayer& player) {
  json.field("player", player.id)
      .field("name", player.name)
      .field("kind", player.kind)
      .field_if_set("subject", player.subject)
      .field("created", player.created)
      .field("muted", player.muted)
      .field("banned", player.banned);
}

HttpResponse player_response(const Desk& desk, std::string_view id, const std::string& link = {}) {
  return json_response([&](JsonObject& json) {
    write_player_line(json, find_player(desk.store.players(), id));
    json.field("balances", desk.store.ledger().wallets(id)).field_if_set("link", link);
  });
}

// The token follows "#", so a browser sends it to no server and no log.
std::string new_link(const Desk& desk, std::string_view id) {
  return desk.context.public_url +
         "/#token=" + desk.store.players().issue_token(id, desk.now, desk.context.entropy);
}

// The id of the person that the path names.
std::string person_in(const AdminCall& call, const Desk& desk) {
  StoredPlayer player = find_player(desk.store.players(), call.argument());
  if (player.kind == PlayerKind::house_bot) {
    throw AdminError(403, "forbidden", "A house bot can only be kicked.");
  }
  return std::move(player.id);
}

bool is_seated(const Room& room, std::string_view id) {
  return std::ranges::any_of(room.tables(), [&](const TableStatus& table) {
    return std::ranges::count(table.seats, id, &TableStatus::Seated::player) > 0;
  });
}

template <class Change>
HttpResponse change_player(const AdminCall& call, const Desk& desk, const Change& change) {
  const std::string id = person_in(call, desk);
  change(desk.store.players(), id);
  desk.room.player_changed(id, desk.now);
  desk.audit(call, id);
  return player_response(desk, id);
}

StoredPlayer account_in(const JsonValue& body, Time now) {
  StoredPlayer account{.name = "Player", .kind = PlayerKind::account, .created = now};
  const JsonValue subject = body["subject"];
  if (subject.present()) account.subject = subject.text(1, max_subject_bytes);
  if (body["name"].present() || !subject.present()) account.name = body["name"].text();
  if (!is_presentable(account.name, max_name_characters)) {
    body["name"].fail("must be one line of 1 to 32 characters");
  }
  return account;
}

}  // namespace

HttpResponse find_players(const AdminCall& call, const Study& study) {
  const auto players = study.archive.players().search(call.text("search"), call.limit());
  return json_response(
      [&](JsonObject& json) { json.objects("players", players, write_player_line); });
}

HttpResponse show_player(const AdminCall& call, const Desk& desk) {
  return player_response(desk, find_player(desk.store.players(), call.argument()).id);
}

HttpResponse add_player(const AdminCall& call, const Desk& desk) {
  const StoredPlayer account = account_in(call.body(), desk.now);
  const bool has_site = !account.subject.empty();
  if (const auto known =
          has_site ? desk.store.players().by_subject(account.subject) : std::nullopt) {
    return player_response(desk, known->id);
  }
  const std::string id = desk.store.players().add(account, desk.context.entropy).id;
  desk.audit(call, id);
  return player_response(desk, id, has_site ? "" : new_link(desk, id));
}

// Whoever signs in as a player is sent their cards. So a new link never opens a seat that is in
// play, and it signs the player out, where they will notice.
HttpResponse link(const AdminCall& call, const Desk& desk) {
  const std::string id = person_in(call, desk);
  if (!find_player(desk.store.players(), id).subject.empty()) {
    throw AdminError(403, "forbidden", "This player signs in through your site.");
  }
  if (is_seated(desk.room, id)) {
    throw AdminError(409, "already_seated", "The player must leave their tables first.");
  }
  desk.store.players().revoke_tokens(id);
  desk.room.kick(id, desk.now);
  desk.audit(call, id);
  return player_response(desk, id, new_link(desk, id));
}

HttpResponse revoke(const AdminCall& call, const Desk& desk) {
  return change_player(call, desk, [&](PlayerStore& players, const std::string& id) {
    players.revoke_tokens(id);
    desk.room.kick(id, desk.now);
  });
}

HttpResponse kick(const AdminCall& call, const Desk& desk) {
  const std::string id = find_player(desk.store.players(), call.argument()).id;
  desk.room.kick(id, desk.now);
  desk.audit(call, id);
  return player_response(desk, id);
}

HttpResponse mute(const AdminCall& call, const Desk& desk) {
  return change_player(call, desk, [](auto& players, auto& id) { players.set_muted(id, true); });
}

HttpResponse unmute(const AdminCall& call, const Desk& desk) {
  return change_player(call, desk, [](auto& players, auto& id) { players.set_muted(id, false); });
}

HttpResponse ban(const AdminCall& call, const Desk& desk) {
  return change_player(call, desk, [&](PlayerStore& players, const std::string& id) {
    players.set_banned(id, true);
    desk.room.kick(id, desk.now);
  });
}

HttpResponse unban(const AdminCall& call, const Desk& desk) {
  return change_player(call, desk, [](auto& players, auto& id) { players.set_banned(id, false); });
}

HttpResponse erase(const AdminCall& call, const Desk& desk) {
  return change_player(call, desk, [](auto& players, auto& id) { players.erase_name(id); });
}

}  // namespace fairdeal::admin
