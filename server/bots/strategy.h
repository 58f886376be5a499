#pragma once

#include <random>

#include "engine/action.h"
#include "engine/game.h"

namespace fairdeal::bots {

using Random = std::mt19937_64;  // for play alone, never for a seed

// What a player knows of a hand.
struct Situation {
  Game game = nlhe;
  Chips big_blind;
  HoleCards hole;
  Board board;
  int opponents = 1;  // who have not folded
};

// The share of `trials` random deals that the hand wins against one unknown hand.
double equity(const Situation& situation, int trials, Random& random);

// Bets good hands, calls when the price is right and bluffs now and then. Always legal.
Action decide(const Situation& situation, const Options& options, int trials, Random& random);

}  // namespace fairdeal::bots
