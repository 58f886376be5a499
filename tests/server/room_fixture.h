#pragma once

#include <deque>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "server/room/room.h"
#include "storage/store.h"
#include "tests/support/seeded_entropy.h"
#include "tests/support/temp_directory.h"

namespace fairdeal {

using Json = nlohmann::json;
using namespace std::chrono_literals;

// A connection, and all that it has been sent.
struct Client {
  ConnectionId connection = 0;
  std::string player;
  std::string token;
  std::string frames;
  std::vector<Json> messages;

  std::vector<Json> all(std::string_view type) const;
  // Null if there is none.
  Json last(std::string_view type) const;
  // The types of the messages from the `from`th on, joined with spaces, without `balances`.
  std::string types(std::size_t from) const;
};

// The real room and store, with a clock that only the test moves. Requests go to the table "t"
// unless they name another, and their fields are JSON without the outer braces.
class RoomTest : public testing::Test {
 protected:
  // A 1/2 table that deals after a pause of 3 s.
  static TableSettings table_with(const std::string& keys = "");
  void open(const std::string& keys = "");
  // Drops the room without a commit, and with it every connection.
  void stop();
  void start();
  void restart();

  Client& connect(const std::string& address = "10.0.0.1");
  Client& guest(const std::string& address = "10.0.0.1");
  Client& sign_in(const std::string& token);
  void disconnect(const Client& client);
  // A new guest in `seat`, who is `at(seat)` from then on.
  Client& seat(int seat, int buy_in = 100, const std::string& fields = "");
  Client& at(int seat) { return *seated_.at(seat); }
  // Signs everyone in again after a restart.
  void reconnect_all();
  // Opens the table, fills the first seats, and waits for the first hand.
  void deal_to(int players, const std::string& keys = "");

  Json ask(Client& client, const std::string& op, const std::string& fields = "");
  // These two fail the test on the other kind of reply. `refusal` gives the code.
  Json ok(Client& client, const std::string& op, const std::string& fields = "");
  std::string refusal(Client& client, const std::string& op, const std::string& fields = "");

  void commit();
  void wait(Millis time);
  Json snapshot();
  Json seat_view(int seat);
  Json turn();
  std::string turn_field() { return "\"turn\":" + turn()["turn"].dump(); }
  // By whoever is in turn.
  void act(const std::string& action, std::int64_t to = 0);
  void fold_out();
  void check_down();
  // Folds the open hand out, and gives the next `hand_start`.
  Json next_hand();
  std::int64_t wallet(const Client& client);
  std::vector<Json> history(const std::string& table = "t");
  std::int64_t now() const { return now_.time_since_epoch().count(); }

  Time now_{Millis{1'800'000'000'000}};
  RoomSettings settings_{.guests_per_minute = 0};
  TempDirectory directory_;
  SeededEntropy entropy_;
  std::unique_ptr<Store> store_;
  std::unique_ptr<Room> room_;
  std::string table_ = "t";
  std::string invite_;  // the field, at a private table
  std::vector<std::string> bot_tokens_;
  std::vector<ConnectionId> ended_;

 private:
  std::deque<Client> clients_;
  std::map<int, Client*> seated_;
};

// `"key":"text"`
std::string text_field(const std::string& key, const std::string& text);

}  // namespace fairdeal
