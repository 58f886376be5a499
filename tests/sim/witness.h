#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "server/room/messages.h"
#include "storage/archive.h"
#include "tests/sim/simulation.h"
#include "tests/sim/story.h"

namespace fairdeal::sim {

// Hears all that passes between the room and its clients, and later holds the history to it. Each
// call may throw BrokenPromise.
class Witness {
 public:
  void hear_request(ConnectionId connection, const Request& request);
  void hear(ConnectionId connection, const Message& message);
  void hang_up(ConnectionId connection) { listeners_.erase(connection); }

  // The newest row that was told of each table must be stored.
  void check_heads(const TableStore& tables, const HistoryStore& history) const;
  // Once every hand has ended.
  void check_history(const Archive& archive, Tally& tally);

 private:
  // How far one connection has followed a table.
  struct Place {
    std::int64_t nonce = 0;
    std::size_t events = 0;
    bool in_hand = false;
  };

  struct Listener {
    std::string player;
    std::map<std::string, Place> places;
    std::map<std::int64_t, Request> unanswered;  // of those that hold or discard a seed
  };

  struct TableNews {
    std::map<std::int64_t, std::size_t> rows;  // the hash of each one's text, by seq
    std::map<std::int64_t, Story> stories;     // by nonce
    // The hashes of the seeds that were accepted, by player and commitment.
    std::map<std::string, std::map<std::string, std::string>> seeds;
  };

  Story& story_of(const std::string& table, std::int64_t nonce);
  void hear_reply(Listener& listener, const Message& reply);
  void hear_row(const Message& message);
  void hear_event(const std::string& player, Place& place, const Message& event);
  void check_row(const Archive& archive, const std::string& table, const StoredRow& row,
                 Tally& tally);
  void check_seeds(const std::string& table, const HandRecord& hand);

  std::map<ConnectionId, Listener> listeners_;
  std::map<std::string, std::string> tokens_;  // by player
  std::map<std::string, TableNews> tables_;
};

}  // namespace fairdeal::sim
