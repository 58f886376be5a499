#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "engine/action.h"
#include "engine/pots.h"
#include "proto/phh.h"

// Plays PHH hands through the engine that deals live.
namespace fairdeal {

struct ReplayedAction {
  PhhAction action;          // a show has its cards, also if the file said "-"
  std::optional<Move> move;  // for a fold, check, call or raise that the engine asked for
};

struct ReplayFault {
  std::string reason;
  // The first action that was not played, from 0: their number if the hand is unfinished.
  std::size_t action = 0;
};

struct Replay {
  std::vector<ReplayedAction> actions;  // those that were played
  Result<Outcome, ReplayFault> end;
};

Replay replay(const PhhHand& hand);

// In the order of the players. A stack that was unknown at the start stays so.
std::vector<std::optional<Chips>> finishing_stacks(const PhhHand& hand, const Outcome& outcome);

}  // namespace fairdeal
