#pragma once

#include <optional>
#include <span>

#include "engine/lineup.h"

namespace fairdeal {

// What a player puts in on top of what their position asks.
struct ExtraPosts {
  BlindOwed missed = BlindOwed::none;
  bool straddle = false;  // a wish: granted only where the rules allow it
};

// The posts of `lineup`, whose own are ignored. `extras` has one item for each of its players.
Posts posts_for(const Rules& rules, const Lineup& lineup, std::span<const ExtraPosts> extras);

}  // namespace fairdeal
