#include "engine/hand.h"

#include <algorithm>

namespace fairdeal {
namespace {

// In seat order.
PerSeat<Stake> stakes_of(const Betting& betting) {
  const auto& bettors = betting.bettors();
  const std::size_t lowest =
      std::ranges::min_element(bettors, {}, &Betting::Bettor::seat) - bettors.begin();
  PerSeat<Stake> stakes;
  for (std::size_t i = 0; i < bettors.size(); ++i) {
    const Betting::Bettor& player = bettors[(lowest + i) % bettors.size()];
    stakes.emplace_back(player.seat, player.stack, player.contributed, player.folded);
  }
  return stakes;
}

}  // namespace

Hand::Hand(const Rules& rules, const Lineup& lineup) : Hand(opening_of(rules, lineup)) {}

Hand::Hand(const Opening& opening) : game_(opening.game), rake_(opening.rake), betting_(opening) {
  advance();
}

Chips Hand::stack(Seat seat) const {
  const Chips behind = betting_.bettor(seat).stack;
  if (phase_ != HandPhase::over) return behind;
  return std::ranges::find(outcome_->stacks, seat, &SeatStack::seat)->stack;
}

Chips Hand::bet(Seat seat) const { return betting_.bettor(seat).bet; }

bool Hand::folded(Seat seat) const { return betting_.bettor(seat).folded; }

Options Hand::options() const { return betting_.options(); }

Result<Move, Violation> Hand::act(Action action) {
  auto move = phase_ == HandPhase::betting ? betting_.act(action) : Violation::no_action_due;
  if (move) advance();
  return move;
}

Seat Hand::next_to_show() const {
  INVARIANT(phase_ == HandPhase::showdown);
  std::size_t index = std::ranges::find(claims_, first_to_show_, &Claim::seat) - claims_.begin();
  while (claims_[index % claims_.size()].settled()) ++index;
  return claims_[index % claims_.size()].seat;
}

bool Hand::must_show(std::span<const Card> hole) const {
  const Seat seat = next_to_show();
  if (all_in_ || seat == first_to_show_) return true;
  // A rival who put in as much is in all of its pots.
  const Chips contributed = betting_.bettor(seat).contributed;
  const HandRank rank = best_hand(game_, hole, board_);
  return std::ranges::none_of(claims_, [&](const Claim& rival) {
    return rival.rank > rank && betting_.bettor(rival.seat).contributed >= contributed;
  });
}

Result<Done, Violation> Hand::show(Seat seat, std::span<const Card> hole) {
  const auto claim = open_claim(seat);
  if (!claim) return claim.error();
  if (const auto exposed = expose(hole, game_.hole_cards); !exposed) return exposed;
  (*claim)->shown = HoleCards(hole);
  advance();
  return Done{};
}

Result<Done, Violation> Hand::muck(Seat seat) {
  const auto claim = open_claim(seat);
  if (!claim) return claim.error();
  (*claim)->mucked = ++mucks_;
  advance();
  return Done{};
}

Street Hand::next_street() const {
  INVARIANT(street_ < Street::river);
  return static_cast<Street>(static_cast<int>(street_) + 1);
}

Result<Done, Violation> Hand::deal(std::span<const Card> cards) {
  if (phase_ == HandPhase::betting || phase_ == HandPhase::over || street_ == Street::river) {
    return Violation::no_board_due;
  }
  const std::size_t count = board_cards_by(next_street()) - board_.size();
  if (const auto exposed = expose(cards, count); !exposed) return exposed;
  board_.append(cards);
  street_ = next_street();
  betting_.start_street(street_);
  advance();
  return Done{};
}

const Outcome& Hand::outcome() const {
  INVARIANT(phase_ == HandPhase::over);
  return *outcome_;
}

// Works out the phase after any step.
void Hand::advance() {
  if (betting_.is_open()) {
    phase_ = HandPhase::betting;
    return;
  }
  const bool more_betting = street_ < Street::river && betting_.hands_with_chips() > 1;
  if (!more_betting && claims_.empty()) close_betting();
  if (street_ == Street::river) rank_shown_hands();

  const bool contested = betting_.live_hands() - mucks_ > 1;
  if (contested && !std::ranges::all_of(claims_, &Claim::settled)) {
    phase_ = HandPhase::showdown;
  } else if (contested && street_ < Street::river) {
    phase_ = HandPhase::dealing;
  } else {
    pay_out();
    phase_ = HandPhase::over;
  }
}

void Hand::close_betting() {
  all_in_ = betting_.live_hands() > 1 && betting_.hands_with_chips() < 2;
  for (const Betting::Bettor& player : betting_.bettors()) {
    if (!player.folded) claims_.emplace_back(player.seat);
  }
  first_to_show_ = betting_.last_raiser().value_or(claims_.front().seat);
}

void Hand::rank_shown_hands() {
  for (Claim& claim : claims_) {
    if (claim.shown.empty() || claim.rank != HandRank{}) continue;
    claim.rank = best_hand(game_, claim.shown, board_);
  }
}

void Hand::pay_out() {
  auto outcome = std::make_shared<Outcome>();
  PerSeat<Stake> stakes = stakes_of(betting_);
  for (const Stake& stake : stakes) outcome->stacks.push_back({stake.seat, stake.stack});
  Chips unpaid = betting_.pot();
  const auto pay = [&](Payout payout) {
    std::ranges::find(outcome->stacks, payout.seat, &SeatStack::seat)->stack += payout.amount;
    unpaid -= payout.amount;
  };

  outcome->uncalled = uncalled_bet(stakes);
  if (const auto& uncalled = outcome->uncalled) {
    std::ranges::find(stakes, uncalled->seat, &Stake::seat)->contributed -= uncalled->amount;
    pay(*uncalled);
  }
  outcome->pots = build_pots(stakes, betting_.dead_money());
  if (street_ > Street::preflop) outcome->rake = take_rake(rake_, outcome->pots);
  for (Pot& pot : outcome->pots) {
    split_pot(pot, winners_of(pot));
    std::ranges::for_each(pot.winners, pay);
  }
  INVARIANT(unpaid == outcome->rake);
  outcome_ = std::move(outcome);
}

Result<Hand::Claim*, Violation> Hand::open_claim(Seat seat) {
  if (phase_ != HandPhase::showdown) return Violation::no_showdown_due;
  Claim* claim = std::ranges::find(claims_, seat, &Claim::seat);
  if (claim == claims_.end() || claim->settled()) return Violation::no_hand_to_show;
  return claim;
}

Result<Done, Violation> Hand::expose(std::span<const Card> cards, std::size_t count) {
  if (cards.size() != count) return Violation::wrong_card_count;
  CardSet exposed = exposed_;
  for (const Card card : cards) {
    if (exposed.contains(card)) return Violation::repeated_card;
    exposed = exposed | CardSet::of(card);
  }
  exposed_ = exposed;
  return Done{};
}

PerSeat<Seat> Hand::winners_of(const Pot& pot) const {
  PerSeat<const Claim*> rivals;
  const Claim* last_to_muck = nullptr;
  for (const Claim& claim : claims_) {
    if (std::ranges::count(pot.eligible, claim.seat) == 0) continue;
    if (claim.mucked == 0) rivals.push_back(&claim);
    if (last_to_muck == nullptr || claim.mucked > last_to_muck->mucked) last_to_muck = &claim;
  }
  INVARIANT(last_to_muck != nullptr);
  if (rivals.empty()) return {last_to_muck->seat};  // it had the pot to itself by then

  const HandRank best = std::ranges::max(rivals, {}, &Claim::rank)->rank;
  PerSeat<Seat> winners;
  for (const Claim* rival : rivals) {
    if (rival->rank == best) winners.push_back(rival->seat);
  }
  return winners;
}

}  // namespace fairdeal
