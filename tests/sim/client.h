#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "proto/json_writer.h"
#include "tests/sim/message.h"
#include "tests/sim/town.h"

namespace fairdeal::sim {

enum class ClientKind { guest, account, house_bot, spectator };

// Somebody who knows only what the protocol tells them. They mostly play on, and now and then
// dawdle, err, drop or try any other request.
class Client {
 public:
  // `credential` is an account's subject or a house bot's token.
  Client(Town& town, ClientKind kind, std::string credential = {});

  // What they send at this moment. `connections` counts all that were ever made.
  std::vector<Inbound> wake(ConnectionId& connections);
  void hear(const Message& message);
  // Returns what the network would report.
  Inbound hang_up();

  ClientKind kind() const { return kind_; }
  ConnectionId connection() const { return connection_; }  // 0 while away
  const std::string& player() const { return player_; }    // empty until it was told
  const op::Hello& hello() const { return hello_; }
  bool has_gone() const { return gone_; }
  // As last told on this connection.
  const std::optional<std::map<std::string, Chips>>& balances() const { return balances_; }

 private:
  struct Turn {
    std::int64_t number = 0;
    Options options;
    Time answer_at{};
  };

  struct View {
    bool sealed = false;
    std::optional<Seat> seat;
    bool sitting_out = false;
    Chips max_buy_in;
    std::string accepting;
    std::string seeded;                 // the last commitment that a seed was considered for
    std::optional<std::string> locked;  // a commitment whose seed is yet to be opened
    std::int64_t nonce = 0;
    std::optional<Turn> turn;
  };

  void hear_snapshot(View& view, const Message& snapshot);
  void hear_seat(View& view, const JsonValue& seat);
  void hear_turn(View& view, const Message& turn);
  void hear_reply(const Message& reply);

  void attend(const std::string& table, View& view);
  void act(const std::string& table, const Turn& turn);
  void sit_somewhere();
  void create_table();
  void follow_whim(const std::string& table, const View& view);
  void write_seed(JsonObject& json, const std::string& commitment, bool hashed) const;

  void send(std::string_view op, const std::string& table, const auto& fill);
  void send(std::string_view op, const std::string& table = {});

  Town* town_;
  ClientKind kind_;
  op::Hello hello_;
  std::string player_;
  ConnectionId connection_ = 0;
  Time back_at_{};
  bool gone_ = false;
  std::int64_t requests_ = 0;
  std::map<std::string, View> views_;
  std::optional<std::map<std::string, Chips>> balances_;
  std::vector<Inbound> outbox_;
};

}  // namespace fairdeal::sim
