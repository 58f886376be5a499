#pragma once

#include "engine/game.h"
#include "engine/lineup.h"

namespace fairdeal {

// One player's forced bets. The first three are as paid.
struct Entry {
  Seat seat;
  Chips stack = no_chips;       // before posting
  Chips ante = no_chips;        // a player all-in for less wins only that much of each other ante
  Chips dead = no_chips;        // goes to the main pot whole
  Chips blind = no_chips;       // a live bet
  Chips full_blind = no_chips;  // what a deep stack would have posted
};

// All that a hand starts from. It can say more than `Rules` and a `Lineup`, since hands recorded
// elsewhere have any blinds, antes and bet sizes.
struct Opening {
  Game game = nlhe;
  Rake rake = {};
  Chips small_bet = no_chips;  // the least bet before and on the flop
  Chips big_bet = no_chips;    // and after it
  Seat button = {};
  Seat last_blind = {};         // acts last before the flop
  PerSeat<Entry> entries = {};  // two or more, in seat order, with at most `max_chips` in all
};

// Requires that `find_flaw(rules, lineup)` finds none.
Opening opening_of(const Rules& rules, const Lineup& lineup);

}  // namespace fairdeal
