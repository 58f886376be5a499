#pragma once

#include <string>

#include "proto/refusal.h"
#include "proto/request.h"
#include "server/room/pace_by_key.h"
#include "server/room/settings.h"
#include "server/table/house.h"

namespace fairdeal {

// Signs players in, and hands out play money.
class Reception {
 public:
  struct Admitted {
    PlayerRef player;
    std::string token;
  };

  Reception(House& house, const RoomSettings& settings) : house_(house), settings_(settings) {}

  Answer<Admitted> admit(const op::Hello& hello, const Viewer& viewer, Time now);
  // `staked` is the player's play money on tables.
  Answer<> refill(const Player& player, Chips staked, Time now);

 private:
  Answer<Admitted> admit_guest(const op::Hello& hello, const std::string& address, Time now);
  StoredPlayer account_of(const Identity& identity, Time now);
  bool may_add_guest(const std::string& address, Time now);

  House& house_;
  const RoomSettings& settings_;
  PaceByKey new_guests_;  // by address
  Pace failures_;
};

}  // namespace fairdeal
