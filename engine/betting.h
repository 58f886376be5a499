#pragma once

#include <cstddef>
#include <optional>

#include "engine/action.h"
#include "engine/opening.h"
#include "engine/result.h"

namespace fairdeal {

// The betting of one hand, a street at a time, under any of the three limits. `Hand` drives it.
class Betting {
 public:
  struct Bettor {
    Seat seat;
    Chips stack;
    Chips bet;          // on this street
    Chips contributed;  // bets and ante on all streets, without dead money
    bool folded = false;
    std::optional<Chips> answered = {};  // the bet that stood after their last action this street
  };

  // Starts the first street.
  explicit Betting(const Opening& opening);
  void start_street(Street street);

  // Whether somebody is due to act. `options` and `act` require it.
  bool is_open() const { return turn_.has_value(); }
  Options options() const;
  Result<Move, Violation> act(Action action);

  const PerSeat<Bettor>& bettors() const { return bettors_; }  // from the button's left
  const Bettor& bettor(Seat seat) const;
  Chips pot() const { return pot_; }
  Chips dead_money() const { return dead_; }
  int live_hands() const { return live_hands_; }
  int hands_with_chips() const { return hands_with_chips_; }
  std::optional<Seat> last_raiser() const { return last_raiser_; }  // on this street

 private:
  Chips to_call(const Bettor& player) const;
  Result<RaiseRange, Violation> raise_range(const Bettor& player) const;
  bool is_full_raise(Chips increase) const;
  Result<Chips, Violation> cost_of(Action action, const Bettor& player) const;
  void note_raise(const Bettor& player);
  bool must_act(const Bettor& player) const;
  void pass_turn_from(std::size_t index);

  BetLimit limit_;
  Chips small_bet_;
  Chips big_bet_;
  PerSeat<Bettor> bettors_;
  Chips pot_;
  Chips dead_;
  int live_hands_ = 0;
  int hands_with_chips_ = 0;

  // This street.
  std::optional<std::size_t> turn_;
  std::optional<Seat> last_raiser_;
  Chips standing_bet_;   // what a call must reach; a short blind counts in full
  Chips full_raise_;     // the least increase; in fixed limit, the only one
  Chips last_full_bet_;  // the standing bet, but for short all-ins since
  int full_bets_ = 0;    // the bet and the raises that count toward the cap
  Chips unpaid_blinds_;  // what short blinds lack, which the pot limit counts
};

}  // namespace fairdeal
