#pragma once

#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "proto/pace.h"
#include "storage/players.h"

namespace fairdeal {

struct Viewer;

// A stored player, and where they are now.
struct Player : StoredPlayer {
  std::vector<Viewer*> viewers;     // their connections
  std::vector<std::string> tables;  // where they sit
  Pace chat;

  bool is_house_bot() const { return kind == PlayerKind::house_bot; }
};

using PlayerRef = std::shared_ptr<Player>;

// Keeps one Player for each id that a connection, seat or waiting list refers to, and forgets it
// with the last reference. It must outlive them all.
class Roster {
 public:
  explicit Roster(const PlayerStore& store) : store_(store) {}

  // Null if nothing refers to the player now.
  PlayerRef present(const std::string& id) const;
  // Requires a stored player.
  PlayerRef load(const std::string& id);
  // Takes `stored` as the newest word on that player.
  PlayerRef adopt(const StoredPlayer& stored);

 private:
  const PlayerStore& store_;
  std::unordered_map<std::string, std::weak_ptr<Player>> players_;
};

}  // namespace fairdeal
