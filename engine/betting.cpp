#include "engine/betting.h"

#include <algorithm>

namespace fairdeal {
namespace {

constexpr int fixed_limit_cap = 4;  // a bet and three raises

}  // namespace

Betting::Betting(const Opening& opening)
    : limit_(opening.game.limit), small_bet_(opening.small_bet), big_bet_(opening.big_bet) {
  const auto& entries = opening.entries;
  const std::size_t first =
      std::ranges::upper_bound(entries, opening.button, {}, &Entry::seat) - entries.begin();
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const Entry& entry = entries[(first + i) % entries.size()];
    const Chips posted = entry.ante + entry.dead + entry.blind;
    INVARIANT(posted <= entry.stack);
    bettors_.emplace_back(entry.seat, entry.stack - posted, entry.blind, entry.ante + entry.blind);
    pot_ += posted;
    dead_ += entry.dead;
    unpaid_blinds_ += entry.full_blind - entry.blind;
    standing_bet_ = std::max(standing_bet_, entry.full_blind);
    ++live_hands_;
    if (posted < entry.stack) ++hands_with_chips_;
  }
  // The largest blind is the street's first bet, so a straddle doubles the minimum raise.
  full_raise_ = limit_ == BetLimit::fixed_limit ? small_bet_ : std::max(small_bet_, standing_bet_);
  last_full_bet_ = standing_bet_;
  full_bets_ = standing_bet_ > no_chips ? 1 : 0;
  pass_turn_from(&bettor(opening.last_blind) - bettors_.data());
}

void Betting::start_street(Street street) {
  for (Bettor& player : bettors_) {
    player.bet = no_chips;
    player.answered.reset();
  }
  last_raiser_.reset();
  standing_bet_ = last_full_bet_ = unpaid_blinds_ = no_chips;
  full_raise_ = street >= Street::turn ? big_bet_ : small_bet_;
  full_bets_ = 0;
  pass_turn_from(bettors_.size() - 1);
}

const Betting::Bettor& Betting::bettor(Seat seat) const {
  const Bettor* found = std::ranges::find(bettors_, seat, &Bettor::seat);
  INVARIANT(found != bettors_.end());
  return *found;
}

Options Betting::options() const {
  INVARIANT(is_open());
  const Bettor& player = bettors_[*turn_];
  Options options{player.seat, pot_, to_call(player), std::nullopt};
  if (const auto range = raise_range(player)) options.raise.emplace(range->min_to, range->max_to);
  return options;
}

Result<Move, Violation> Betting::act(Action action) {
  INVARIANT(is_open());
  Bettor& player = bettors_[*turn_];
  const auto cost = cost_of(action, player);
  if (!cost) return cost.error();

  player.stack -= *cost;
  player.bet += *cost;
  player.contributed += *cost;
  pot_ += *cost;
  player.folded = action.kind == ActionKind::fold;
  if (player.folded) --live_hands_;
  if (player.folded || player.stack == no_chips) --hands_with_chips_;
  if (action.kind == ActionKind::raise) note_raise(player);
  player.answered = standing_bet_;
  pass_turn_from(*turn_);
  return Move{player.seat, action.kind, player.bet, *cost, player.stack};
}

Chips Betting::to_call(const Bettor& player) const {
  return std::min(standing_bet_ - player.bet, player.stack);
}

Result<RaiseRange, Violation> Betting::raise_range(const Bettor& player) const {
  const Chips all_in = player.bet + player.stack;
  if (all_in <= standing_bet_) return Violation::too_short_to_raise;
  if (hands_with_chips_ < 2) return Violation::nobody_to_raise;
  // Measuring from the player's own last action lets several short all-ins add up.
  if (player.answered && !is_full_raise(standing_bet_ - *player.answered)) {
    return Violation::betting_not_reopened;
  }
  Chips least = standing_bet_ + full_raise_;
  Chips most = all_in;
  if (limit_ == BetLimit::fixed_limit) {
    if (full_bets_ >= fixed_limit_cap) return Violation::betting_capped;
    least = most = last_full_bet_ + full_raise_;  // this completes a short all-in
  } else if (limit_ == BetLimit::pot_limit) {
    most = std::max(least, standing_bet_ + pot_ + unpaid_blinds_ + to_call(player));
  }
  return RaiseRange{std::min(least, all_in), std::min(most, all_in)};
}

bool Betting::is_full_raise(Chips increase) const {
  return increase * (limit_ == BetLimit::fixed_limit ? 2 : 1) >= full_raise_;
}

Result<Chips, Violation> Betting::cost_of(Action action, const Bettor& player) const {
  const Chips call = to_call(player);
  switch (action.kind) {
    case ActionKind::fold:
      return no_chips;
    case ActionKind::check:
      if (call > no_chips) return Violation::cannot_check;
      return no_chips;
    case ActionKind::call:
      if (call == no_chips) return Violation::nothing_to_call;
      return call;
    case ActionKind::raise:
      break;
  }
  const auto range = raise_range(player);
  if (!range) return range.error();
  if (action.to < range->min_to) return Violation::raise_too_small;
  if (action.to > range->max_to) return Violation::raise_too_large;
  return action.to - player.bet;
}

void Betting::note_raise(const Bettor& player) {
  if (limit_ != BetLimit::fixed_limit) {
    full_raise_ = std::max(full_raise_, player.bet - standing_bet_);
  } else if (is_full_raise(player.bet - last_full_bet_)) {
    last_full_bet_ = player.bet;
    ++full_bets_;
  }
  standing_bet_ = player.bet;
  last_raiser_ = player.seat;
}

bool Betting::must_act(const Bettor& player) const {
  if (player.folded || player.stack == no_chips || player.answered == standing_bet_) return false;
  if (hands_with_chips_ > 1) return true;
  // With nobody left to bet against, only chips that were really bet need an answer.
  return player.bet < std::ranges::max(bettors_, {}, &Bettor::bet).bet;
}

void Betting::pass_turn_from(std::size_t index) {
  turn_.reset();
  if (live_hands_ < 2 || hands_with_chips_ == 0) return;
  for (std::size_t step = 0; step < bettors_.size() && !turn_; ++step) {
    if (++index == bettors_.size()) index = 0;
    if (must_act(bettors_[index])) turn_ = index;
  }
}

}  // namespace fairdeal
