#include "server/room/room.h"

#include <stdexcept>
#include <unordered_map>
#include <utility>

#include "server/room/floor_plan.h"
#include "server/room/open_tables.h"
#include "server/room/requests.h"

namespace fairdeal {
namespace {

TableStatus status_of(const Table& table) {
  const TableState& state = table.state();
  TableStatus status{.settings = state.next_settings.value_or(state.settings),
                     .nonce = state.nonce,
                     .is_private = state.hosting.has_value(),
                     .in_hand = state.hand.has_value(),
                     .paused = state.paused,
                     .closing = state.closing.has_value(),
                     .rolled_back = state.rolled_back};
  for (const Occupant& occupant : state.occupants) {
    status.seats.push_back({occupant.seat, occupant.player->id, occupant.player->name,
                            occupant.stack, occupant.sitting_out});
  }
  return status;
}

Refused not_open() { return {ErrorCode::no_such_table, "No such table is open."}; }

}  // namespace

// Tables refer to viewers, and both to the house, so they are destroyed in that order.
struct Room::Floor {
  Floor(Store& store, Entropy& entropy, Time now, Millis grace)
      : house(store, entropy, now + grace), tables(house, now), bots(house, settings, now) {}

  void answer(Viewer& viewer, const Request& request, Time now) {
    if (viewer.ending) return;
    const std::size_t place = Outbox::place(viewer);
    const Answer<Reply> reply = requests.answer(viewer, request, now);
    if (!reply) {
      ++counts.refusals[static_cast<std::size_t>(reply.error().code)];
      house.outbox.send_at(place, viewer, error_message(request.id, reply.error()));
    } else if (request.id) {
      house.outbox.send_at(place, viewer, ok_message(*request.id, *reply));
    }
  }

  // The outbox may still point at the viewer, which is therefore kept until the commit.
  void disconnect(Viewer& viewer) {
    while (!viewer.watching.empty()) viewer.watching.back()->remove(viewer);
    if (viewer.player) std::erase(viewer.player->viewers, &viewer);
    gone.push_back(viewers.extract(viewer.connection));
  }

  using Viewers = std::unordered_map<ConnectionId, Viewer>;

  House house;
  RoomSettings settings;  // without its tables
  Viewers viewers;
  std::vector<Viewers::node_type> gone;
  OpenTables tables;
  BotBench bots;
  Requests requests{house, settings, tables, bots};
  PaceByKey lookups;  // by address, over HTTP
  RoomCounts counts;
};

Room::Room(RoomSettings settings, Store& store, Entropy& entropy, Time now)
    : floor_(std::make_unique<Floor>(store, entropy, now, settings.reconnect_grace)) {
  if (const auto followed = reconfigure(std::move(settings), now); !followed) {
    throw std::invalid_argument(followed.error().message);
  }
}

Room::~Room() = default;

void Room::receive(Inbound inbound, Time now) {
  if (auto* connected = std::get_if<Connected>(&inbound.what)) {
    floor_->viewers.try_emplace(inbound.connection,
                                Viewer{inbound.connection, std::move(connected->address)});
    return;
  }
  Viewer& viewer = floor_->viewers.at(inbound.connection);
  if (const auto* request = std::get_if<Request>(&inbound.what)) {
    floor_->answer(viewer, *request, now);
  } else {
    floor_->disconnect(viewer);
  }
}

void Room::tick(Time now) { floor_->tables.tick(now); }

std::optional<Time> Room::next_wake() const { return floor_->tables.next_wake(); }

Released Room::commit() {
  floor_->tables.save();
  floor_->house.store.commit();

  Released released{.bot_tokens = floor_->bots.take_tokens()};
  released.frames.reserve(floor_->house.outbox.size());
  floor_->house.outbox.drain([&](const Viewer& viewer, std::string frame) {
    released.frames.push_back({viewer.connection, std::move(frame), viewer.ending});
  });
  floor_->gone.clear();
  return released;
}

Answer<std::string> Room::lobby(const op::Tables& page, const std::string& address, Time now) {
  return floor_->requests.lobby(page, floor_->lookups.of(address, now), now);
}

Answer<> Room::reconfigure(RoomSettings settings, Time now) {
  House& house = floor_->house;
  const std::vector<TableSettings> wanted = std::exchange(settings.tables, {});
  if (!settings.tables_are_defaults || !has_config_tables(floor_->tables)) {
    if (auto followed = follow_config(house, floor_->tables, wanted, now); !followed)
      return followed;
  }
  house.private_table_idle = settings.private_table_idle;
  if (std::exchange(house.chat, settings.chat) != settings.chat) {
    for (Table* table : floor_->tables.all()) table->announce_summary();
  }
  floor_->settings = std::move(settings);
  floor_->tables.advance_all(now);
  return Done{};
}

Answer<> Room::open_table(TableSettings settings, Time now) {
  return open_for_admin(floor_->house, floor_->tables, std::move(settings), now);
}

Answer<> Room::change_table(TableSettings settings, Time now) {
  Table* table = floor_->tables.find(settings.id);
  if (!table) return not_open();
  return change_for_admin(floor_->tables, *table, std::move(settings), now);
}

Answer<> Room::pause_table(std::string_view id, bool paused, Time now) {
  Table* table = floor_->tables.find(id);
  if (!table) return not_open();
  if (table->state().rolled_back) {
    return Refused{ErrorCode::rolled_back,
                   "The data was rolled back. Take a backup and restore it."};
  }
  table->pause(paused);
  floor_->tables.advance(*table, now);
  return Done{};
}

Answer<> Room::close_table(std::string_view id, Time now) {
  Table* table = floor_->tables.find(id);
  if (!table) return not_open();
  table->state().rolled_back ? table->abandon("restored", now) : table->close("closed");
  floor_->tables.advance(*table, now);
  return Done{};
}

void Room::kick(const std::string& player, Time now) {
  const PlayerRef present = floor_->house.roster.present(player);
  if (!present) return;
  for (Table* table : floor_->tables.all()) {
    if (table->unseat(*present)) floor_->tables.advance(*table, now);
  }
  for (Viewer* viewer : present->viewers) floor_->house.outbox.end(*viewer);
}

void Room::player_changed(const std::string& player, Time now) {
  House& house = floor_->house;
  const PlayerRef present = house.roster.present(player);
  if (!present) return;
  const std::string old_name = present->name;
  house.roster.adopt(house.store.players().by_id(player).value());
  if (present->name != old_name) {
    for (const std::string& id : present->tables) floor_->tables.find(id)->announce_name(*present);
  }
  house.tell_balances(*present);
  if (present->banned) kick(player, now);
}

void Room::announce(std::string_view text) {
  const std::string message =
      server_message("announcement", [&](JsonObject& json) { json.field("text", text); });
  for (auto& [id, viewer] : floor_->viewers) floor_->house.outbox.send(viewer, message);
}

void Room::drain(bool draining, Time now) {
  floor_->house.draining = draining;
  floor_->tables.advance_all(now);
}

RoomCounts Room::counts() const {
  RoomCounts counts = floor_->counts;
  counts.hands = floor_->house.hands;
  counts.actions = floor_->house.actions;
  counts.connections = std::ssize(floor_->viewers);
  counts.draining = floor_->house.draining;
  for (const Table* table : floor_->tables.all()) {
    const TableState& state = table->state();
    ++counts.tables;
    counts.open_hands += state.hand && !state.rolled_back ? 1 : 0;
    counts.seated += std::ssize(state.occupants);
    counts.rolled_back_tables += state.rolled_back ? 1 : 0;
  }
  return counts;
}

std::optional<TableStatus> Room::table(std::string_view id) const {
  const Table* table = floor_->tables.find(id);
  return table ? std::optional(status_of(*table)) : std::nullopt;
}

std::vector<TableStatus> Room::tables() const {
  std::vector<TableStatus> statuses;
  for (const Table* table : floor_->tables.all()) statuses.push_back(status_of(*table));
  return statuses;
}

std::vector<std::string> Room::close_restored(Store& store, Entropy& entropy, Time now) {
  Floor floor(store, entropy, now, Millis{0});
  std::vector<std::string> closed = start_afresh(floor.house, floor.tables, now);
  floor.tables.save();
  return closed;
}

}  // namespace fairdeal
