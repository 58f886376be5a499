#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "proto/record.h"
#include "tests/sim/message.h"

namespace fairdeal::sim {

// All that anyone was told of one hand, before and after any restart. Each call may throw
// BrokenPromise.
class Story {
 public:
  explicit Story(std::string hand_id) : hand_id_(std::move(hand_id)) {}

  // Everyone must hear the same events in the same order, and this is a viewer's `index`th.
  void tell(std::size_t index, const Message& event);
  void show_after_the_end(const Message& show);
  void ask_to_show(const std::string& player) { asked_to_show_.insert(player); }
  // Cards in any other message, which only their owner may get before they are public.
  void whisper(const std::string& player, CardSet cards);

  bool is_untold() const { return events_.empty(); }
  // Holds it all against the hand's row and the deck that was really dealt.
  void check(const HandRecord& hand, const Deck& deck, CardSet cards_in_row) const;

 private:
  struct Reveal {
    std::optional<Seat> seat;  // nothing for the board
    Street street = Street::preflop;
    CardSet cards = 0;
    std::size_t after_actions = 0;
  };

  void take_first_telling(const Message& event);
  void check_play(const HandRecord& hand) const;
  bool may_show(const HandRecord& hand, const RecordedPlayer& player) const;

  std::string hand_id_;
  std::vector<std::string> events_;
  std::optional<Lock> lock_;
  std::optional<HandProof> proof_;
  std::vector<RecordedAction> actions_;
  std::vector<Reveal> reveals_;
  CardSet public_cards_ = 0;
  std::map<std::string, CardSet> whispered_;  // by player
  std::set<std::string> asked_to_show_;
};

}  // namespace fairdeal::sim
