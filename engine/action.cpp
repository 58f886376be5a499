#include "engine/action.h"

namespace fairdeal {

std::string_view explain(Violation violation) {
  switch (violation) {
    case Violation::no_action_due:
      return "nobody is due to act";
    case Violation::cannot_check:
      return "there is a bet to call";
    case Violation::nothing_to_call:
      return "there is nothing to call";
    case Violation::too_short_to_raise:
      return "the stack is too short to raise";
    case Violation::nobody_to_raise:
      return "every opponent is all-in, so nobody can be raised";
    case Violation::betting_not_reopened:
      return "a short all-in does not reopen the betting";
    case Violation::betting_capped:
      return "the betting is capped at a bet and three raises";
    case Violation::raise_too_small:
      return "the amount is below the minimum";
    case Violation::raise_too_large:
      return "the amount is above the maximum";
    case Violation::no_board_due:
      return "no board card is due";
    case Violation::no_showdown_due:
      return "no hand is due to be shown";
    case Violation::no_hand_to_show:
      return "that seat has no hand left to show or muck";
    case Violation::wrong_card_count:
      return "the number of cards is wrong";
    case Violation::repeated_card:
      break;
  }
  return "a card appears twice";
}

}  // namespace fairdeal
