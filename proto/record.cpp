#include "proto/record.h"

namespace fairdeal {

Lineup lineup_of(const HandRecord& hand) {
  Lineup lineup{.positions = hand.positions, .posts = hand.posts};
  for (const auto& player : hand.players) lineup.players.push_back({player.seat, player.stack});
  return lineup;
}

Outcome outcome_of(const HandRecord& hand) {
  Outcome outcome{.pots = hand.pots, .uncalled = hand.uncalled, .rake = hand.rake};
  for (const auto& player : hand.players)
    outcome.stacks.push_back({player.seat, player.final_stack});
  return outcome;
}

}  // namespace fairdeal
