#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "engine/deal.h"
#include "engine/hand.h"
#include "proto/event.h"
#include "server/table/audience.h"
#include "server/table/state.h"

namespace fairdeal {

// Cards that only their owner has seen.
struct HiddenHand {
  PlayerRef player;
  Seat seat;
  SaltedCards hole;
};

// Plays a hand through the engine, and tells of each step.
class OpenHand {
 public:
  using Tell = std::function<void(const Event&)>;

  // Deals, then replays as far as `progress` had got, so a fresh hand and a resumed one are the
  // same. `clocks` has one for each action that is replayed.
  OpenHand(const TableState& state, HandState& progress, Tell tell,
           std::span<const TurnClock> clocks);

  // Plays the hand again for one who missed it, so that thousands of open hands keep no text.
  void retell(Tell tell) const;

  const Hand& play() const { return hand_; }
  // The number of the decision that is due, or else of the next.
  std::int64_t turn() const;

  // These two need the betting phase.
  void announce_turn(TurnClock clock);
  Result<Move, Violation> act(Action action, bool timed_out);
  // Shows or mucks one hand, or deals one street.
  void step();

  // Needs a hand that is over. Shows the cards of those who chose to.
  HandRecord finish();
  std::vector<HiddenHand> take_hidden() { return std::move(hidden_); }

 private:
  SaltedCards salted(std::span<const Card> cards) const;
  void deal_holes();
  void replay(std::span<const TurnClock> clocks);
  void show(Seat seat);
  void expose(const SaltedCards& cards);
  std::size_t index_of(Seat seat) const;

  const std::string& table() const { return state_.settings.id; }

  const TableState& state_;
  HandState& progress_;
  Tell tell_;
  Deal deal_;
  Hand hand_;
  std::vector<HiddenHand> hidden_;
  std::vector<TurnClock> clocks_;  // of the turns so far
  Salts public_salts_;
};

}  // namespace fairdeal
