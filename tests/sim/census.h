#pragma once

#include <map>
#include <string>
#include <vector>

#include "server/room/room.h"

namespace fairdeal::sim {

// All that the room would tell each player and a spectator who came now.
class Census {
 public:
  // It commits, so nothing else may be waiting to leave the room.
  Census(Room& room, const std::vector<op::Hello>& players, Time now);

  // Throws BrokenPromise unless `later` differs only in its clocks.
  void check_same(const Census& later) const;

 private:
  std::map<ConnectionId, std::string> frames_;
};

}  // namespace fairdeal::sim
