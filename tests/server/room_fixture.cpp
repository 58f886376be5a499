#include "tests/server/room_fixture.h"

#include "proto/json_reader.h"

namespace fairdeal {
namespace {

Json with_fields(Json object, const std::string& fields) {
  object.update(Json::parse("{" + fields + "}"));
  return object;
}

}  // namespace

std::string text_field(const std::string& key, const std::string& text) {
  return Json(key).dump() + ":" + Json(text).dump();
}

std::vector<Json> Client::all(std::string_view type) const {
  std::vector<Json> found;
  for (const Json& message : messages) {
    if (message["type"] == type) found.push_back(message);
  }
  return found;
}

Json Client::last(std::string_view type) const {
  const std::vector<Json> found = all(type);
  return found.empty() ? Json() : found.back();
}

std::string Client::types(std::size_t from) const {
  std::string joined;
  for (; from < messages.size(); ++from) {
    const std::string type = messages[from]["type"];
    if (type != "balances") joined += (joined.empty() ? "" : " ") + type;
  }
  return joined;
}

TableSettings RoomTest::table_with(const std::string& keys) {
  return read_json<TableSettings>(with_fields({{"id", "t"}, {"mode", "table-seed"}}, keys).dump());
}

void RoomTest::open(const std::string& keys) {
  settings_.tables = {table_with(keys)};
  start();
}

void RoomTest::stop() {
  room_.reset();
  store_.reset();
}

void RoomTest::start() {
  store_ = std::make_unique<Store>(
      StoreOptions{.directory = directory_.path(), .checkpoint_pages = 64}, entropy_);
  room_ = std::make_unique<Room>(settings_, *store_, entropy_, now_);
  commit();
}

void RoomTest::restart() {
  stop();
  start();
}

Client& RoomTest::connect(const std::string& address) {
  Client& client = clients_.emplace_back(Client{.connection = clients_.size()});
  room_->receive({client.connection, Connected{address}}, now_);
  return client;
}

Client& RoomTest::guest(const std::string& address) {
  Client& client = connect(address);
  const Json reply = ok(client, "hello", R"("name":"Guest")");
  client.player = reply["player"];
  client.token = reply["token"];
  return client;
}

Client& RoomTest::sign_in(const std::string& token) {
  Client& client = connect();
  client.player = ok(client, "hello", text_field("token", token))["player"];
  client.token = token;
  return client;
}

void RoomTest::disconnect(const Client& client) {
  room_->receive({client.connection, Disconnected{}}, now_);
  commit();
}

Client& RoomTest::seat(int seat, int buy_in, const std::string& fields) {
  Client& client = guest();
  const std::string all = with_fields({{"seat", seat}, {"buy_in", buy_in}}, fields).dump();
  ok(client, "sit", all.substr(1, all.size() - 2));
  seated_[seat] = &client;
  return client;
}

void RoomTest::reconnect_all() {
  for (auto& [seat, client] : seated_) client = &sign_in(client->token);
}

void RoomTest::deal_to(int players, const std::string& keys) {
  open(keys);
  for (int number = 1; number <= players; ++number) seat(number);
  wait(3s);
}

Json RoomTest::ask(Client& client, const std::string& op, const std::string& fields) {
  const std::size_t before = client.messages.size();
  // Not parsed here, so that a test can send what no JSON library would write.
  const std::string table =
      fields.starts_with("\"table\"") ? "" : "," + text_field("table", table_);
  const std::string frame =
      "{\"id\":7," + text_field("op", op) + table + (fields.empty() ? "" : ",") + fields + "}";
  room_->receive({client.connection, parse_request(frame)}, now_);
  commit();
  return client.messages.at(before);
}

Json RoomTest::ok(Client& client, const std::string& op, const std::string& fields) {
  Json reply = ask(client, op, fields);
  EXPECT_EQ(reply["type"], "ok") << op << " " << fields << ": " << reply;
  return reply;
}

std::string RoomTest::refusal(Client& client, const std::string& op, const std::string& fields) {
  const std::size_t before = client.messages.size();
  const Json reply = ask(client, op, fields);
  EXPECT_EQ(client.types(before), "error") << op << " " << fields;
  return reply.value("code", "accepted");
}

void RoomTest::commit() {
  const Released released = room_->commit();
  for (const Outbound& outbound : released.frames) {
    Client& client = clients_.at(outbound.connection);
    if (outbound.close) ended_.push_back(outbound.connection);
    if (outbound.frame.empty()) continue;
    client.frames += outbound.frame;
    for (Json& message : Json::parse(outbound.frame)) client.messages.push_back(std::move(message));
  }
  bot_tokens_.insert(bot_tokens_.end(), released.bot_tokens.begin(), released.bot_tokens.end());
}

void RoomTest::wait(Millis time) {
  const Time end = now_ + time;
  while (room_->next_wake().value_or(Time::max()) <= end) {
    now_ = std::max(now_, *room_->next_wake());
    room_->tick(now_);
    commit();
  }
  now_ = end;
}

Json RoomTest::snapshot() {
  Client& spectator = connect();
  ok(spectator, "watch", invite_);
  disconnect(spectator);
  return spectator.last("snapshot");
}

Json RoomTest::seat_view(int seat) {
  const Json seats = snapshot()["seats"];
  const auto found =
      std::ranges::find(seats, Json(seat), [](const Json& at) { return at["seat"]; });
  return found == seats.end() ? Json() : *found;
}

Json RoomTest::turn() {
  const Json events = snapshot()["events"];
  return !events.empty() && events.back()["type"] == "turn" ? events.back() : Json();
}

void RoomTest::act(const std::string& action, std::int64_t to) {
  ok(at(turn().at("seat")), "act",
     turn_field() + "," + text_field("action", action) + ",\"to\":" + std::to_string(to));
}

void RoomTest::fold_out() {
  while (!turn().is_null()) act("fold");
}

void RoomTest::check_down() {
  while (!turn().is_null()) act(turn()["call"] > 0 ? "call" : "check");
}

Json RoomTest::next_hand() {
  fold_out();
  wait(3s);
  const Json events = snapshot()["events"];
  return events.empty() ? Json() : events.front();
}

std::int64_t RoomTest::wallet(const Client& client) {
  return store_->ledger().wallet(client.player, play_money).value;
}

std::vector<Json> RoomTest::history(const std::string& table) {
  std::vector<Json> bodies;
  for (const StoredRow& row :
       store_->history().page(store_->tables().by_id(table)->number, 0, 999)) {
    bodies.push_back(Json::parse(row.text)["body"]);
  }
  return bodies;
}

}  // namespace fairdeal
