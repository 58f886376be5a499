#include "engine/opening.h"

#include <algorithm>

namespace fairdeal {

Opening opening_of(const Rules& rules, const Lineup& lineup) {
  Opening opening{
      .game = rules.game,
      .rake = rules.rake,
      .small_bet = rules.big_blind,
      .big_bet = rules.big_blind * (rules.game.limit == BetLimit::fixed_limit ? 2 : 1),
      .button = lineup.positions.button,
      .last_blind = lineup.positions.big_blind,
  };
  for (const auto [seat, stack] : lineup.players) {
    // A blind counts in full even if the ante left nothing to post.
    Entry& entry = opening.entries.emplace_back(seat, stack);
    if (seat == lineup.positions.small_blind) entry.full_blind = rules.small_blind;
    if (seat == lineup.positions.big_blind) entry.full_blind = rules.big_blind;
  }
  for (const Post& post : lineup.posts) {
    Entry& entry = *std::ranges::find(opening.entries, post.seat, &Entry::seat);
    switch (post.kind) {
      case PostKind::ante:
        (rules.big_blind_ante ? entry.dead : entry.ante) += post.amount;
        break;
      case PostKind::dead:
        entry.dead += post.amount;
        break;
      case PostKind::small_blind:
        entry.blind = post.amount;
        break;
      case PostKind::big_blind:
        entry.blind = post.amount;
        entry.full_blind = rules.big_blind;
        break;
      case PostKind::straddle:
        entry.blind = entry.full_blind = post.amount;
        opening.last_blind = post.seat;
        break;
    }
  }
  return opening;
}

}  // namespace fairdeal
