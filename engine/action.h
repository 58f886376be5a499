#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "engine/chips.h"
#include "engine/names.h"
#include "engine/seat.h"

namespace fairdeal {

// An opening bet is a raise too.
enum class ActionKind { fold, check, call, raise };

constexpr std::array<std::string_view, 4> names_of(ActionKind) {
  return {"fold", "check", "call", "raise"};
}

struct Action {
  ActionKind kind = ActionKind::fold;
  Chips to = no_chips;  // the seat's total for this street; read only for a raise

  friend constexpr bool operator==(Action, Action) = default;
};

// An action as it was played.
struct Move {
  Seat seat;
  ActionKind kind = ActionKind::fold;
  Chips to;     // the seat's total for this street, whatever the kind
  Chips paid;   // what this action added
  Chips stack;  // what is left

  friend constexpr bool operator==(Move, Move) = default;
};

struct RaiseRange {
  Chips min_to;  // both are at most all-in
  Chips max_to;

  friend constexpr bool operator==(RaiseRange, RaiseRange) = default;
};

// What the player in turn may do. Folding is always allowed.
struct Options {
  Seat seat;
  Chips pot;                        // with this street's bets
  Chips call;                       // chips to add, at most the stack; 0 means check
  std::optional<RaiseRange> raise;  // where raising is legal

  friend constexpr bool operator==(const Options&, const Options&) = default;
};

// Why a hand refuses a step.
enum class Violation {
  no_action_due,
  cannot_check,
  nothing_to_call,
  too_short_to_raise,
  nobody_to_raise,
  betting_not_reopened,
  betting_capped,
  raise_too_small,
  raise_too_large,
  no_board_due,
  no_showdown_due,
  no_hand_to_show,
  wrong_card_count,
  repeated_card,
};

// Whether only the size of a raise was wrong.
constexpr bool is_bad_amount(Violation violation) {
  return violation == Violation::raise_too_small || violation == Violation::raise_too_large;
}

// A clause for the player: "there is a bet to call".
std::string_view explain(Violation violation);

}  // namespace fairdeal
