#pragma once

#include <string>
#include <variant>
#include <vector>

#include "engine/opening.h"
#include "proto/export.h"

// What the writers of the export formats share.
namespace fairdeal {

// A hand's record with what the rules add to it: the chips of each action, and the order of the
// board and the showdown.
class ExportedHand {
 public:
  struct Bet {
    Move move;
    Street street = Street::preflop;
    Chips faced;  // the bet that stood before it
  };
  struct NewStreet {
    Street street = Street::flop;
    Board cards;  // the new ones
  };
  struct Showing {
    Seat seat;
    HoleCards cards;  // empty for a muck
  };
  using Step = std::variant<Bet, NewStreet, Showing>;

  // The arguments must outlive it. Throws std::runtime_error if the hand breaks the rules.
  ExportedHand(const Record& body, const std::optional<Hero>& reader, const PlayerNames& names);

  const Rules& rules() const { return hand.table_rules.rules; }
  const RecordedPlayer& player(Seat seat) const;
  // Unlike any other in the hand.
  const std::string& name(Seat seat) const;
  // The one way to a hole card: the hero's, those that were shown, or none.
  const HoleCards& visible_cards(Seat seat) const;

  // Eighteen digits that stand for this hand in every export, at any table of any room.
  std::string number() const;
  // In the table's currency, as "3" or "2.50".
  std::string amount(Chips chips) const;

  const Record& record;
  const HandRecord& hand;
  const std::optional<Hero>& hero;
  Opening opening;
  std::vector<Step> steps;
  std::vector<Showing> shown_by_choice;  // after the hand, by those who were not at a showdown

 private:
  void play_through();
  void choose_names(const PlayerNames& names);
  [[noreturn]] void fail(std::string_view why) const;

  std::vector<std::string> names_;  // in seat order
};

std::string phh_text(const ExportedHand& exported);
std::string stars_text(const ExportedHand& exported);
std::string ohh_text(const ExportedHand& exported);

}  // namespace fairdeal
