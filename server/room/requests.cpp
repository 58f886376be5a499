#include "server/room/requests.h"

#include <algorithm>
#include <chrono>

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include "fairness/chain.h"
#include "server/room/private_tables.h"
#include "server/table/table_requests.h"

namespace fairdeal {
namespace {

// Some requests cost the game thread far more than an action does. Each connection may have
// 10,000 tables listed or 1,000 snapshots made in a second, and twice that at once.
constexpr Pace::Cost listing_cost{100};
constexpr Pace::Cost snapshot_cost{1'000};
constexpr Pace::Cost signature_cost{100'000};
constexpr std::chrono::seconds lookup_window{2};

// A snapshot repeats the open hand, which two players can make thousands of actions long.
Pace::Cost snapshot_cost_of(const Table& table) {
  constexpr std::int64_t usual_actions = 20;
  constexpr std::int64_t most = 500;
  const std::optional<HandState>& hand = table.state().hand;
  return snapshot_cost * std::min(1 + (hand ? std::ssize(hand->actions) : 0) / usual_actions, most);
}

Answer<> pay_for_lookup(Pace& lookups, Pace::Cost cost, Time now) {
  if (lookups.allows(now, cost, lookup_window)) return Done{};
  return Refused{ErrorCode::rate_limited, "You are asking for too much at once."};
}

Refused needs_hello() { return {ErrorCode::unauthorized, "Sign in with hello first."}; }

Refused rolled_back() {
  return {ErrorCode::rolled_back, "This table's data was rolled back, so it has stopped dealing."};
}

// Open to those who have not signed in, and at a table that is frozen.
template <class Op>
constexpr bool is_for_spectators =
    std::same_as<Op, op::Watch> || std::same_as<Op, op::Unwatch> || std::same_as<Op, op::Receipt>;

}  // namespace

Requests::Requests(House& house, const RoomSettings& settings, OpenTables& tables, BotBench& bots)
    : house_(house),
      settings_(settings),
      tables_(tables),
      bots_(bots),
      reception_(house, settings),
      own_key_(*VerifyKey::parse(house.key.public_key())) {}

Answer<Reply> Requests::answer(Viewer& viewer, const Request& request, Time now) {
  return std::visit([&](const auto& op) { return serve({viewer, request, now}, op); }, request.op);
}

Answer<std::string> Requests::lobby(const op::Tables& page, Pace& asker, Time now) const {
  const auto open = static_cast<std::int64_t>(tables_.size() - tables_.count_private());
  const std::int64_t listed = std::min(page.limit.value_or(open), open);
  if (const auto paid = pay_for_lookup(asker, listing_cost * listed, now); !paid)
    return paid.error();
  return json_text([&](JsonObject& json) {
    json.field("tables", [&](JsonArray& summaries) { tables_.list(page, summaries); });
    json.field("total", open);
    json.field("guests", settings_.guests).field("private_tables", settings_.private_tables);
  });
}

Answer<Reply> Requests::serve(const Call& /*call*/, const Refused& refused) { return refused; }

Answer<Reply> Requests::serve(const Call& call, const op::Hello& hello) {
  Viewer& viewer = call.viewer;
  if (viewer.player) {
    Pace::Cost cost{0};
    for (const std::string& id : viewer.player->tables) cost += snapshot_cost_of(*tables_.find(id));
    if (const auto paid = pay_for_lookup(viewer.lookups, cost, call.now); !paid)
      return paid.error();
  }
  const auto admitted = reception_.admit(hello, viewer, call.now);
  if (!admitted) return admitted.error();
  Player& player = *admitted->player;
  if (!std::exchange(viewer.player, admitted->player)) player.viewers.push_back(&viewer);
  for (const std::string& id : player.tables) tables_.find(id)->watch(viewer);
  return reply_with([&](JsonObject& json) {
    json.field("player", player.id).field("name", player.name).field("token", admitted->token);
    json.field("guest", player.kind == PlayerKind::guest);
    json.field("balances", house_.store.ledger().wallets(player.id));
    json.field("server_key", house_.key.public_key()).field("tables", player.tables);
  });
}

Answer<Reply> Requests::serve(const Call& call, const op::Ping& /*ping*/) {
  return reply_with([&](JsonObject& json) { json.field("time", call.now); });
}

Answer<Reply> Requests::serve(const Call& call, const op::Tables& page) {
  Answer<std::string> fields = lobby(page, call.viewer.lookups, call.now);
  if (!fields) return fields.error();
  return Reply{std::move(*fields)};
}

Answer<Reply> Requests::serve(const Call& call, const op::Refill& /*refill*/) {
  const PlayerRef& player = call.viewer.player;
  if (!player) return needs_hello();
  Chips staked = no_chips;
  for (const std::string& id : player->tables) {
    const TableState& state = tables_.find(id)->state();
    if (state.settings.currency != play_money) continue;
    staked += std::ranges::find(state.occupants, player, &Occupant::player)->stack;
  }
  if (const auto filled = reception_.refill(*player, staked, call.now); !filled) {
    return filled.error();
  }
  return reply_with(
      [&](JsonObject& json) { json.field("balances", house_.store.ledger().wallets(player->id)); });
}

Answer<Reply> Requests::serve(const Call& call, const op::CreateTable& create) {
  if (!call.viewer.player) return needs_hello();
  const Answer<Table*> table =
      open_private_table(house_, settings_, tables_, *call.viewer.player, create, call.now);
  if (!table) return table.error();
  return reply_with([&](JsonObject& json) {
    json.field("table", (*table)->id()).field("invite", (*table)->state().hosting->invite);
  });
}

template <class TableOp>
Answer<Reply> Requests::serve(const Call& call, const TableOp& op) {
  if (!is_for_spectators<TableOp> && !call.viewer.player) return needs_hello();
  Table* table = tables_.find(call.request.table);
  if (!table || !admits(*table, call.viewer, call.request.invite)) {
    return Refused{ErrorCode::no_such_table, "No such table is open."};
  }
  if (!is_for_spectators<TableOp> && table->state().rolled_back) return rolled_back();
  Answer<Reply> answer = serve_at(*table, call, op);
  if (answer) tables_.advance(*table, call.now);
  return answer;
}

Answer<Reply> Requests::serve_at(Table& table, const Call& call, const op::Watch& /*watch*/) const {
  Viewer& viewer = call.viewer;
  if (!table.is_watched_by(viewer)) {
    if (const auto room = check_table_count(viewer.watching.size()); !room) return room.error();
  }
  if (const auto paid = pay_for_lookup(viewer.lookups, snapshot_cost_of(table), call.now); !paid)
    return paid.error();
  table.watch(viewer);
  return Reply{};
}

Answer<Reply> Requests::serve_at(Table& table, const Call& call, const op::Unwatch& /*unwatch*/) {
  table.unwatch(call.viewer);
  return Reply{};
}

Answer<Reply> Requests::serve_at(Table& table, const Call& call, const op::Receipt& receipt) {
  if (table.has_row(receipt.seq, receipt.hash)) return Reply{};
  if (const auto paid = pay_for_lookup(call.viewer.lookups, signature_cost, call.now); !paid) {
    return paid.error();
  }
  if (!row_is_signed(own_key_, table.id(), receipt.seq, receipt.hash, receipt.signature)) {
    return Refused{ErrorCode::bad_request, "This server did not sign that row."};
  }
  if (!table.state().rolled_back) {
    spdlog::error(
        "table {} has stopped dealing: a client holds its signed row {}, which this data lacks, "
        "so the data was rolled back and the seeds of every table may be public; take a backup and "
        "restore it",
        table.id(), receipt.seq);
    house_.store.audit_log().append(
        {call.now, call.viewer.address, "rollback_found", table.id(),
         fmt::format("signed row {} with hash {} is missing", receipt.seq, receipt.hash)});
    table.freeze();
    tables_.advance(table, call.now);
  }
  return rolled_back();
}

Answer<Reply> Requests::serve_at(Table& table, const Call& call, const op::Sit& sit) const {
  Viewer& viewer = call.viewer;
  const bool watching = table.is_watched_by(viewer);
  const std::size_t count =
      std::max(viewer.player->tables.size(), watching ? 0 : viewer.watching.size());
  if (const auto room = check_table_count(count); !room) return room.error();
  Answer<Reply> answer = TableRequests(table, viewer.player, viewer.address, call.now)(sit);
  if (answer && !watching) table.watch(viewer);
  return answer;
}

Answer<Reply> Requests::serve_at(Table& table, const Call& call, const op::AddBot& /*add_bot*/) {
  const Viewer& viewer = call.viewer;
  const auto allowed =
      TableRequests(table, viewer.player, viewer.address, call.now).check_add_bot();
  if (!allowed) return allowed.error();
  return bots_.seat_one(table, call.now);
}

Answer<Reply> Requests::serve_at(Table& table, const Call& call, const op::Standings& standings) {
  const std::optional<Hosting>& hosting = table.state().hosting;
  const Pace::Cost cost = snapshot_cost * (hosting ? hosting->standings.size() : 0);
  if (const auto paid = pay_for_lookup(call.viewer.lookups, cost, call.now); !paid)
    return paid.error();
  return serve_at<op::Standings>(table, call, standings);
}

template <class PlayerOp>
Answer<Reply> Requests::serve_at(Table& table, const Call& call, const PlayerOp& op) {
  return TableRequests(table, call.viewer.player, call.viewer.address, call.now)(op);
}

Answer<> Requests::check_table_count(std::size_t count) const {
  const int most = settings_.tables_per_connection;
  if (most == 0 || std::cmp_less(count, most)) return Done{};
  return Refused{ErrorCode::limit_reached,
                 fmt::format("You may be at no more than {} tables at once.", most)};
}

}  // namespace fairdeal
