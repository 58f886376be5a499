#include "proto/record.h"

#include "fairness/shuffle.h"

namespace fairdeal {

std::string hand_id(std::string_view table, std::int64_t nonce) { return hand_id_of(table, nonce); }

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
