#include "tests/sim/client.h"

#include <algorithm>
#include <utility>

#include "fairness/hash.h"

namespace fairdeal::sim {
namespace {

std::map<std::string, Chips> balances_in(const Message& message) {
  std::map<std::string, Chips> balances;
  message["balances"].each_field([&](const std::string& currency, const JsonValue& amount) {
    balances[currency] = amount.as<Chips>();
  });
  return balances;
}

}  // namespace

Client::Client(Town& town, ClientKind kind, std::string credential) : town_(&town), kind_(kind) {
  if (kind == ClientKind::guest) hello_.name = "Guest";
  if (kind == ClientKind::account) hello_.identity = Identity{credential, "Member"};
  hello_.token = std::move(credential);
}

void Client::send(std::string_view op, const std::string& table, const auto& fill) {
  const std::string frame = json_text([&](JsonObject& json) {
    json.field("op", op).field("id", ++requests_).field_if_set("table", table);
    const auto invite = town_->invites.find(table);
    if (invite != town_->invites.end()) json.field("invite", invite->second);
    fill(json);
  });
  outbox_.push_back({connection_, parse_request(frame)});
}

void Client::send(std::string_view op, const std::string& table) {
  send(op, table, [](JsonObject&) {});
}

std::vector<Inbound> Client::wake(ConnectionId& connections) {
  Dice& dice = town_->dice;
  if (connection_ == 0) {
    if (gone_ || town_->now < back_at_) return {};
    connection_ = ++connections;
    outbox_.push_back({connection_, Connected{"192.0.2." + std::to_string(dice.roll(1, 40))}});
    if (kind_ != ClientKind::spectator)
      outbox_.push_back({connection_, Request{.id = 0, .op = hello_}});
    return std::exchange(outbox_, {});
  }
  int seats = 0;
  for (auto& [table, view] : views_) {
    seats += view.seat ? 1 : 0;
    if (view.seat) attend(table, view);
    if (kind_ != ClientKind::house_bot && dice.one_in(60)) follow_whim(table, view);
  }
  if (kind_ == ClientKind::house_bot) {
    gone_ = seats == 0;
  } else if (dice.one_in(seats < 2 ? 15 : 300)) {
    sit_somewhere();
  } else if (dice.one_in(8'000)) {
    create_table();
  }
  if (gone_ || dice.one_in(1'000)) outbox_.push_back(hang_up());
  return std::exchange(outbox_, {});
}

Inbound Client::hang_up() {
  views_.clear();
  balances_.reset();
  back_at_ = town_->within(town_->dice.one_in(8) ? 40'000 : 1'000);
  return {std::exchange(connection_, 0), Disconnected{}};
}

void Client::hear(const Message& message) {
  const std::string& type = message.type;
  if (type == "ok" || type == "error" || type == "balances") return hear_reply(message);
  if (type == "snapshot") return hear_snapshot(views_[message.table] = {}, message);
  const auto found = views_.find(message.table);
  if (found == views_.end()) return;
  View& view = found->second;
  if (type == "turn") hear_turn(view, message);
  if (type == "action") view.turn.reset();
  if (type == "seat") hear_seat(view, message.document.root());
  if (type == "fairness") view.accepting = message["accepting"].text();
  if (type == "seeds_locked") view.locked = message["lock"]["commitment"].text();
  if (type == "hand_start") view.locked.reset(), view.nonce = message["nonce"].integer();
  if (type == "close") views_.erase(found);
}

void Client::hear_reply(const Message& reply) {
  if (reply["balances"].present()) balances_ = balances_in(reply);
  if (reply["invite"].present()) town_->invites[reply.table] = reply["invite"].text();
  if (!reply["token"].present()) return;
  player_ = reply["player"].text();
  if (kind_ == ClientKind::guest) hello_ = {.token = reply["token"].text()};
}

void Client::hear_snapshot(View& view, const Message& snapshot) {
  view.sealed = snapshot["summary"]["mode"].as<Mode>() == Mode::sealed;
  view.max_buy_in = snapshot["summary"]["max_buy_in"].as<Chips>();
  snapshot["fairness"]["accepting"].read_into(view.accepting);
  for (const JsonValue& seat : snapshot["seats"].items()) hear_seat(view, seat);
}

void Client::hear_seat(View& view, const JsonValue& seat) {
  const Seat number = seat["seat"].as<Seat>();
  if (seat["player"].maybe<std::string>() == player_) {
    view.seat = number;
    view.sitting_out = seat["sitting_out"].boolean();
  } else if (view.seat == number) {
    view.seat.reset();
  }
}

void Client::hear_turn(View& view, const Message& turn) {
  if (turn["seat"].as<Seat>() != view.seat) return;
  Options options{*view.seat, {}, turn["call"].as<Chips>()};
  if (turn["min_raise_to"].present()) {
    options.raise = {turn["min_raise_to"].as<Chips>(), turn["max_raise_to"].as<Chips>()};
  }
  view.turn = {turn["turn"].integer(), options,
               town_->within(town_->dice.one_in(80) ? 12'000 : 100)};
}

void Client::attend(const std::string& table, View& view) {
  Dice& dice = town_->dice;
  if (view.turn && town_->now >= view.turn->answer_at) act(table, *std::exchange(view.turn, {}));
  if (std::exchange(view.seeded, view.accepting) != view.accepting && dice.one_in(2)) {
    send("seed", table, [&](JsonObject& json) { write_seed(json, view.accepting, view.sealed); });
  }
  if (view.locked && !dice.one_in(4)) {
    const std::string commitment = *std::exchange(view.locked, {});
    if (!dice.one_in(30)) {
      send("seed", table, [&](JsonObject& json) { write_seed(json, commitment, false); });
    }
  }
  if (view.sitting_out && dice.one_in(8)) {
    if (dice.one_in(4)) send("refill");
    send("top_up", table, [&](JsonObject& json) { json.field("to", view.max_buy_in); });
    send("sit_in", table,
         [&](JsonObject& json) { json.flag("wait_for_big_blind", dice.one_in(4)); });
  }
}

void Client::act(const std::string& table, const Turn& turn) {
  Dice& dice = town_->dice;
  const auto send_action = [&](std::int64_t number, Action action) {
    send("act", table, [&](JsonObject& json) {
      json.field("turn", number).field("action", action.kind).field("to", action.to);
    });
  };
  if (dice.one_in(40)) {
    send_action(turn.number - dice.roll(0, 1),
                {static_cast<ActionKind>(dice.roll(0, 3)), {dice.roll(0, 300)}});
  }
  send_action(turn.number, dice.action(turn.options));
}

void Client::write_seed(JsonObject& json, const std::string& commitment, bool hashed) const {
  const std::string seed = player_ + "_" + commitment.substr(0, 20);
  json.field("commitment", commitment);
  hashed ? json.field("seed_hash", sha256(seed)) : json.field("seed", seed);
}

void Client::sit_somewhere() {
  Dice& dice = town_->dice;
  if (town_->lobby.empty()) return;
  const TableSettings& settings = town_->pick(town_->lobby).settings;
  if (kind_ == ClientKind::spectator) return send("watch", settings.id);
  if (dice.one_in(12)) return send("join_waiting_list", settings.id);
  if (dice.one_in(8)) send("refill");
  send("sit", settings.id, [&](JsonObject& json) {
    json.field("buy_in", dice.roll(settings.min_buy_in.value - 1, settings.max_buy_in.value + 1));
    json.flag("wait_for_big_blind", dice.one_in(4));
    if (dice.one_in(3)) json.field("seat", dice.roll(1, settings.seats));
    const auto view = views_.find(settings.id);
    if (view != views_.end() && !view->second.accepting.empty()) {
      write_seed(json, view->second.accepting, view->second.sealed);
    }
  });
}

void Client::create_table() {
  Dice& dice = town_->dice;
  send("create_table", {}, [&](JsonObject& json) {
    json.field("game", town_->pick(games).id).field("mode", town_->pick(names_of(Mode{})));
    json.field("seats", dice.roll(2, 6)).field("small_blind", 1).field("big_blind", 2);
    json.field("action_ms", 5'000);
  });
}

void Client::follow_whim(const std::string& table, const View& view) {
  static constexpr auto whims =
      std::to_array<std::string_view>({"leave",       "sit_out",
                                       "sit_in",      "sit_in",
                                       "top_up",      "top_up",
                                       "prefer",      "show",
                                       "show",        "show",
                                       "rotate",      "rotate",
                                       "watch",       "watch",
                                       "unwatch",     "chat",
                                       "add_bot",     "standings",
                                       "remove",      "pause",
                                       "close_table", "leave_waiting_list"});
  Dice& dice = town_->dice;
  const std::string_view op = town_->pick(whims);
  if ((op == "unwatch" && view.seat) || (op == "close_table" && !dice.one_in(5))) return;
  send(op, table, [&](JsonObject& json) {
    const std::int64_t chips = dice.roll(0, view.max_buy_in.value + 1);
    if (op == "sit_out") json.flag("next_big_blind", dice.one_in(2));
    if (op == "top_up") json.field("to", chips);
    if (op == "prefer") json.field("auto_top_up", chips).field("straddle", dice.one_in(2));
    if (op == "show") json.field("nonce", std::max<std::int64_t>(view.nonce, 1));
    if (op == "chat") json.field("text", "Nice hand");
    if (op == "remove") json.field("seat", dice.roll(1, 6));
    if (op == "pause") json.field("paused", dice.one_in(4));
  });
}

}  // namespace fairdeal::sim
