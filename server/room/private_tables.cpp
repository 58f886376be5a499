#include "server/room/private_tables.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include <fmt/core.h>

namespace fairdeal {
namespace {

constexpr std::size_t private_id_bytes = 6;
constexpr std::size_t invite_bytes = 16;
// A hand that is open keeps a table from closing as idle.
constexpr std::chrono::minutes max_private_action{5};
// House bots buy in with new chips, so the stakes bound how fast play money can grow.
constexpr int max_buy_in_in_guests_chips = 100;

bool is_full(std::size_t count, int most) {
  return most != 0 && std::cmp_greater_equal(count, most);
}

Answer<TableSettings> read_private_settings(std::string chosen, const std::string& id,
                                            Chips guest_chips) {
  const auto refuse = [](std::string why) {
    return Refused{ErrorCode::bad_request, std::move(why)};
  };
  chosen.insert(1, fmt::format(R"("id":"{}","house_bots":true{})", id, chosen == "{}" ? "" : ","));
  TableSettings settings;
  try {
    settings = read_json<TableSettings>(chosen);
  } catch (const BadJson& fault) {
    return refuse(fault.what());
  }
  if (settings.name == id) settings.name = "Private table";
  if (settings.action > max_private_action) return refuse("`action_ms` must be at most 300000.");
  const Chips most = guest_chips * max_buy_in_in_guests_chips;
  if (settings.min_buy_in > guest_chips || settings.max_buy_in > most) {
    return refuse(fmt::format("`min_buy_in` must be at most {}, and `max_buy_in` at most {}.",
                              guest_chips.value, most.value));
  }
  return settings;
}

}  // namespace

Answer<Table*> open_private_table(House& house, const RoomSettings& room, OpenTables& tables,
                                  const Player& host, const op::CreateTable& request, Time now) {
  if (!room.private_tables)
    return Refused{ErrorCode::forbidden, "This room has no private tables."};
  if (is_full(tables.count_hosted_by(host.id), room.private_tables_per_host)) {
    return Refused{ErrorCode::limit_reached,
                   "You host as many tables as you may: close one first."};
  }
  if (is_full(tables.count_private(), room.max_private_tables)) {
    return Refused{ErrorCode::limit_reached, "The room has as many private tables as it can."};
  }
  std::string id;
  do {
    id = "p-" + house.entropy.hex(private_id_bytes);
  } while (house.store.tables().by_id(id));
  Answer<TableSettings> settings = read_private_settings(request.settings, id, room.guest_chips);
  if (!settings) return settings.error();
  if (!tables.may_open_for(host.id, now)) {
    return Refused{ErrorCode::rate_limited, "You are opening tables too fast."};
  }
  return &tables.open(std::move(*settings), TableSource::host, id, now,
                      Hosting{host.id, house.entropy.hex(invite_bytes), now});
}

bool admits(const Table& table, const Viewer& viewer, std::string_view invite) {
  const std::optional<Hosting>& hosting = table.state().hosting;
  if (!hosting || table.is_watched_by(viewer) || table.stored().admits(invite)) return true;
  const PlayerRef& player = viewer.player;
  return player &&
         (player->id == hosting->host || std::ranges::count(player->tables, table.id()) > 0);
}

}  // namespace fairdeal
