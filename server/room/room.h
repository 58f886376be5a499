#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "proto/refusal.h"
#include "server/room/messages.h"
#include "server/room/settings.h"

namespace fairdeal {

class Entropy;
class Store;

// What an operator may know of an open table: no card and no seed.
struct TableStatus {
  struct Seated {
    Seat seat;
    std::string player;
    std::string name;
    Chips stack;
    bool sitting_out = false;
  };

  TableSettings settings;  // with any change that waits for the hand's end
  std::vector<Seated> seats;
  std::int64_t nonce = 0;
  bool is_private = false;
  bool in_hand = false;
  bool paused = false;
  bool closing = false;
  bool rolled_back = false;
};

struct RoomCounts {
  std::int64_t hands = 0;  // this and the next two count from the start of the process
  std::int64_t actions = 0;
  std::array<std::int64_t, names_of(ErrorCode{}).size()> refusals{};
  std::int64_t connections = 0;
  std::int64_t tables = 0;
  std::int64_t open_hands = 0;
  std::int64_t seated = 0;
  std::int64_t rolled_back_tables = 0;
  bool draining = false;
};

// Every table, player and connection of one daemon. It belongs to one thread, reads no clock and
// touches no socket, so the simulator drives the very code that the daemon does. Any call may throw
// StorageError, after which the room must be dropped and rebuilt from the file.
class Room {
 public:
  // Resumes the stored tables, and opens, changes or closes those that `settings` lists or dropped.
  // Throws std::invalid_argument where `reconfigure` would refuse.
  Room(RoomSettings settings, Store& store, Entropy& entropy, Time now);
  ~Room();

  void receive(Inbound inbound, Time now);
  // Fires the timers that are due.
  void tick(Time now);
  std::optional<Time> next_wake() const;
  // Makes all that happened since the last call durable, and only then gives out its messages.
  Released commit();

  // The fields of the `tables` reply, as a JSON object, for a caller without a connection.
  Answer<std::string> lobby(const op::Tables& page, const std::string& address, Time now);

  // For the operator. Changes to a table wait for the end of its open hand.
  Answer<> reconfigure(RoomSettings settings, Time now);  // refused whole, or applied whole
  Answer<> open_table(TableSettings settings, Time now);
  Answer<> change_table(TableSettings settings, Time now);
  Answer<> pause_table(std::string_view id, bool paused, Time now);
  Answer<> close_table(std::string_view id, Time now);
  // Unseats a player everywhere, and ends their connections.
  void kick(const std::string& player, Time now);
  // Call after changing a player's name, mute, ban or balances in the store.
  void player_changed(const std::string& player, Time now);
  void announce(std::string_view text);
  // While draining, open hands finish and no new one starts. A restart ends it.
  void drain(bool draining, Time now);

  RoomCounts counts() const;
  std::optional<TableStatus> table(std::string_view id) const;
  std::vector<TableStatus> tables() const;

  // For data from a backup: voids open hands, cashes everyone out and closes every chain. Tables
  // get new ids and fresh seeds when the room next starts. The caller commits. Returns the closed
  // ids.
  static std::vector<std::string> close_restored(Store& store, Entropy& entropy, Time now);

 private:
  struct Floor;
  std::unique_ptr<Floor> floor_;
};

}  // namespace fairdeal
