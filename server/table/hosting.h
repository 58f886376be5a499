#pragma once

#include <cstddef>
#include <string>

#include "proto/refusal.h"
#include "server/table/state.h"

// Who has played at a private table, and who may.
namespace fairdeal {

inline constexpr std::size_t max_private_table_players = 200;

Answer<> check_room_for_newcomer(const Hosting& hosting);
Answer<> check_welcome(const Hosting& hosting, const Player& player);
// Adds the player if they are new.
Standing& standing_of(Hosting& hosting, const std::string& player);
void note_hand(Hosting& hosting, const HandRecord& hand, Time now);

}  // namespace fairdeal
