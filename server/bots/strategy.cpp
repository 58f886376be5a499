#include "server/bots/strategy.h"

#include <algorithm>
#include <cmath>

#include "engine/ranking.h"

namespace fairdeal::bots {
namespace {

enum class Wish { give_up, stay, raise };

double amount(Chips chips) { return static_cast<double>(chips.value); }
double chance(Random& random) { return std::uniform_real_distribution<>()(random); }

template <class Cards>
void draw_up_to(std::size_t count, Cards& cards, CardSet& gone, Random& random) {
  while (cards.size() < count) {
    const Card card{static_cast<std::uint8_t>(random() % deck_size)};
    if (gone.contains(card)) continue;
    gone = gone | CardSet::of(card);
    cards.push_back(card);
  }
}

// The dearer the call and the more who could have a hand, the better ours must be.
Wish before_the_flop(const Situation& situation, const Options& options, double strength) {
  const double pressure = std::min(amount(options.call) / amount(situation.big_blind) / 12, 1.0);
  const double needed = 0.44 + 0.018 * situation.opponents + 0.14 * pressure;
  if (strength > needed + 0.08) return Wish::raise;
  return strength > needed ? Wish::stay : Wish::give_up;
}

// One who bets seldom holds a random hand, so a bet counts against us like more opponents.
Wish after_the_flop(const Situation& situation, const Options& options, double strength,
                    Random& random) {
  const double price = amount(options.call) / amount(options.pot + options.call);
  const double winning = std::pow(strength, 0.5 + 0.5 * situation.opponents + 3 * price);
  const bool facing_bet = options.call > no_chips;
  if (winning > (facing_bet ? 0.8 : 0.6)) return chance(random) < 0.8 ? Wish::raise : Wish::stay;
  if (chance(random) < (facing_bet ? 0.02 : 0.12)) return Wish::raise;
  return winning > price ? Wish::stay : Wish::give_up;
}

}  // namespace

double equity(const Situation& situation, int trials, Random& random) {
  const Game& game = situation.game;
  double wins = 0;
  for (int trial = 0; trial < trials; ++trial) {
    CardSet gone = CardSet::of(situation.hole) | CardSet::of(situation.board);
    Board board = situation.board;
    HoleCards theirs;
    draw_up_to(board_size, board, gone, random);
    draw_up_to(game.hole_cards, theirs, gone, random);
    const auto order = best_hand(game, situation.hole, board) <=> best_hand(game, theirs, board);
    if (order >= 0) wins += order > 0 ? 1 : 0.5;
  }
  return wins / trials;
}

Action decide(const Situation& situation, const Options& options, int trials, Random& random) {
  const double strength = equity(situation, trials, random);
  const Wish wish = situation.board.empty() ? before_the_flop(situation, options, strength)
                                            : after_the_flop(situation, options, strength, random);
  if (wish == Wish::raise && options.raise) {
    const Chips extra{std::llround(amount(options.pot) * (0.2 + 0.4 * chance(random)))};
    return {ActionKind::raise, std::min(options.raise->min_to + extra, options.raise->max_to)};
  }
  if (options.call == no_chips) return {ActionKind::check};
  return {wish == Wish::give_up ? ActionKind::fold : ActionKind::call};
}

}  // namespace fairdeal::bots
