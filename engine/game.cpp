#include "engine/game.h"

namespace fairdeal {

std::optional<std::string_view> find_flaw(const Rules& rules) {
  for (const Chips amount : {rules.small_blind, rules.big_blind, rules.ante, rules.rake.cap}) {
    if (amount < no_chips || amount > max_chips) {
      return "blinds, the ante and the rake cap must be from 0 to 2^53 - 1";
    }
  }
  if (rules.big_blind == no_chips) return "the big blind must be at least 1";
  if (rules.small_blind > rules.big_blind) return "the small blind must not exceed the big blind";
  if (rules.rake.basis_points < 0 || rules.rake.basis_points > Rake::whole_pot) {
    return "the rake must be from 0 to 100 percent";
  }
  return std::nullopt;
}

}  // namespace fairdeal
