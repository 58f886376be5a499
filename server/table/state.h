#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/lineup.h"
#include "fairness/dealer.h"
#include "proto/record.h"
#include "server/table/roster.h"
#include "server/table/settings.h"

// All that a table must remember across a restart. It holds live cards and seeds.
namespace fairdeal {

// The stack is as at the start of the open hand.
struct Occupant : Sitter {
  PlayerRef player;
  std::string address;
  std::string seed;  // for the commitment that is accepting; in sealed, its hash
  Millis time_bank{};
  Time out_since{};  // sitting in does not clear it, but being dealt in does
  Chips top_up_to;   // when the hand ends
  Chips auto_top_up;
  bool in_hand = false;  // dealt in or locked in
  bool shows = false;    // by choice, when the hand ends
  bool timed_out = false;
  bool leaving = false;
  bool removed = false;  // by the host; leaves when the hand has been played out
  bool out_at_big_blind = false;
};

struct Waiter {
  PlayerRef player;
  std::optional<Seat> offer;
  Time deadline{};  // of the offer

  friend bool operator==(const Waiter&, const Waiter&) = default;
};

// A hand that has spent its nonce.
struct HandState {
  Lineup lineup;
  std::optional<Lock> lock;        // in sealed
  std::vector<PlayerSeed> opened;  // for the lock, in seat order
  std::optional<Shuffled> shuffled;
  std::vector<RecordedAction> actions;
  std::size_t board_cards = 0;
};

struct Standing {
  std::string player;
  std::int64_t hands = 0;
  Chips net;
  bool removed = false;
};

// What makes a table private.
struct Hosting {
  std::string host;
  std::string invite;
  Time last_played{};
  std::vector<Standing> standings;  // of all who have sat
};

struct TableState {
  TableSettings settings;
  Dealer dealer;
  std::optional<TableSettings> next_settings;  // for when the hand ends
  std::optional<Hosting> hosting;

  std::vector<Occupant> occupants;  // in seat order
  std::vector<Waiter> waiting;

  std::int64_t nonce = 0;       // the last one spent
  std::int64_t first_turn = 1;  // of the open or the next hand
  std::optional<Positions> positions;
  std::optional<HandState> hand;

  std::vector<std::string> dealt_in;     // under the current seed
  std::vector<std::string> rotation_by;  // those who asked for the pending rotation

  bool stopped = true;  // for want of players
  bool paused = false;
  bool rolled_back = false;
  std::optional<std::string> closing;  // the reason
};

// `settings_json` is `to_json(state.settings)`, which the caller keeps as it seldom changes.
std::string state_text(const TableState& state, std::string_view settings_json);
TableState read_state(std::string_view text, Roster& roster);

}  // namespace fairdeal
