#include "server/table/hosting.h"

#include <algorithm>

namespace fairdeal {

Answer<> check_room_for_newcomer(const Hosting& hosting) {
  if (hosting.standings.size() < max_private_table_players) return Done{};
  return Refused{ErrorCode::limit_reached, "This table has had as many players as it can."};
}

Answer<> check_welcome(const Hosting& hosting, const Player& player) {
  const auto standing = std::ranges::find(hosting.standings, player.id, &Standing::player);
  if (standing == hosting.standings.end()) return check_room_for_newcomer(hosting);
  if (standing->removed) return Refused{ErrorCode::forbidden, "The host has removed you."};
  return Done{};
}

Standing& standing_of(Hosting& hosting, const std::string& player) {
  const auto standing = std::ranges::find(hosting.standings, player, &Standing::player);
  if (standing != hosting.standings.end()) return *standing;
  return hosting.standings.emplace_back(Standing{player});
}

void note_hand(Hosting& hosting, const HandRecord& hand, Time now) {
  hosting.last_played = now;
  for (const RecordedPlayer& player : hand.players) {
    Standing& standing = standing_of(hosting, player.player);
    ++standing.hands;
    standing.net += player.final_stack - player.stack;
  }
}

}  // namespace fairdeal
