#pragma once

#include <string>
#include <utility>
#include <vector>

#include "proto/event.h"
#include "server/room/settings.h"
#include "server/table/table.h"

namespace fairdeal {

// The house bots' accounts. Each sits at one table at most, and is used again when it is free.
class BotBench {
 public:
  // Needs the tables resumed, so that it can call back the bots that sit at them.
  BotBench(House& house, const RoomSettings& settings, Time now);

  Answer<Reply> seat_one(Table& table, Time now);
  // With which the bots seated since the last call sign in.
  std::vector<std::string> take_tokens() { return std::exchange(tokens_, {}); }

 private:
  PlayerRef free_bot(Time now);
  void call(const Player& bot, Time now);

  House& house_;
  const RoomSettings& settings_;
  std::vector<PlayerRef> bots_;
  std::vector<std::string> tokens_;
};

}  // namespace fairdeal
