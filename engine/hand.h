#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>

#include "engine/action.h"
#include "engine/betting.h"
#include "engine/game.h"
#include "engine/lineup.h"
#include "engine/opening.h"
#include "engine/pots.h"
#include "engine/ranking.h"
#include "engine/result.h"

namespace fairdeal {

// What a hand is waiting for.
enum class HandPhase {
  betting,   // `act`, within `options()`
  showdown,  // `show` or `muck`, from `next_to_show()`
  dealing,   // `deal`, with the cards of `next_street()`
  over,      // nothing: see `outcome()`
};

// One hand of poker, from the posts to the payout. The caller drives it step by step and brings the
// cards; it learns hole cards only when they are shown. A refused step leaves it unchanged. Any
// phase can come first, since the posts may put everybody all-in.
class Hand {
 public:
  // Requires that `find_flaw(rules, lineup)` finds none.
  Hand(const Rules& rules, const Lineup& lineup);
  explicit Hand(const Opening& opening);

  HandPhase phase() const { return phase_; }
  Street street() const { return street_; }  // the last one dealt
  const Board& board() const { return board_; }
  Chips pot() const { return betting_.pot(); }  // with this street's bets

  // These require a seat that was dealt in.
  Chips stack(Seat seat) const;  // final once the hand is over
  Chips bet(Seat seat) const;    // on this street
  bool folded(Seat seat) const;

  // Whether betting has ended for good with at most one player not all-in. Every live hand is then
  // shown, before the rest of the board.
  bool all_in() const { return all_in_; }

  // Requires the betting phase.
  Options options() const;
  Result<Move, Violation> act(Action action);

  // These two require the showdown phase. A hand that need not be shown can win nothing, and is
  // mucked unseen.
  Seat next_to_show() const;
  bool must_show(std::span<const Card> hole) const;

  // For hands recorded elsewhere, these take the live seats in any order. A muck gives up every pot
  // that another hand still claims.
  Result<Done, Violation> show(Seat seat, std::span<const Card> hole);
  Result<Done, Violation> muck(Seat seat);

  // Requires a street before the river.
  Street next_street() const;
  // Takes the new cards only. For hands recorded elsewhere, a run-out may come before the shows.
  Result<Done, Violation> deal(std::span<const Card> cards);

  // Requires that the hand is over.
  const Outcome& outcome() const;

 private:
  // A live hand at the showdown.
  struct Claim {
    Seat seat;
    HoleCards shown = {};
    HandRank rank = {};  // of `shown`, once the board is whole
    int mucked = 0;      // 1 for the first hand mucked, 2 for the next

    bool settled() const { return !shown.empty() || mucked != 0; }
  };

  void advance();
  void close_betting();
  void rank_shown_hands();
  void pay_out();
  Result<Claim*, Violation> open_claim(Seat seat);
  Result<Done, Violation> expose(std::span<const Card> cards, std::size_t count);
  PerSeat<Seat> winners_of(const Pot& pot) const;

  Game game_;
  Rake rake_;
  Betting betting_;
  HandPhase phase_ = HandPhase::betting;
  Street street_ = Street::preflop;
  Board board_;
  CardSet exposed_;
  bool all_in_ = false;
  PerSeat<Claim> claims_;  // from the button's left; empty until betting has ended for good
  Seat first_to_show_;
  int mucks_ = 0;
  std::shared_ptr<const Outcome> outcome_;  // large, so open hands do without it
};

}  // namespace fairdeal
