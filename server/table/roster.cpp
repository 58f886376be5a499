#include "server/table/roster.h"

namespace fairdeal {

PlayerRef Roster::present(const std::string& id) const {
  const auto found = players_.find(id);
  return found == players_.end() ? nullptr : found->second.lock();
}

PlayerRef Roster::load(const std::string& id) {
  if (PlayerRef player = present(id)) return player;
  return adopt(store_.by_id(id).value());
}

PlayerRef Roster::adopt(const StoredPlayer& stored) {
  std::weak_ptr<Player>& known = players_[stored.id];
  PlayerRef player = known.lock();
  if (!player) {
    const auto forget = [this](const Player* gone) {
      players_.erase(gone->id);
      delete gone;
    };
    player = PlayerRef(new Player, forget);
    known = player;
  }
  static_cast<StoredPlayer&>(*player) = stored;
  return player;
}

}  // namespace fairdeal
