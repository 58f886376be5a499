#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/opening.h"
#include "engine/result.h"

// The Poker Hand History format, https://phh.readthedocs.io. Player pN takes seat N.
namespace fairdeal {

inline constexpr std::size_t max_phh_bytes = 128 << 20;

inline constexpr std::array<std::pair<std::string_view, Game>, 3> phh_variants{
    {{"NT", nlhe}, {"FT", flhe}, {"PO", plo}}};

// PHH has no field for the rake, so these two are ours.
inline constexpr std::string_view phh_rake_key = "_fairdeal_rake_basis_points";
inline constexpr std::string_view phh_rake_cap_key = "_fairdeal_rake_cap";

// PHH's player for an item of `antes` or `blinds_or_straddles`, which are reversed heads-up. Both
// count from 0.
constexpr std::size_t phh_poster(std::size_t item, std::size_t players) {
  return players == 2 ? 1 - item : item;
}

// What is wrong with one hand, as a clause.
class BadPhh : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct PhhHand {
  Opening opening;
  PerSeat<bool> unknown_stacks;  // these play with more chips than anybody bets
  std::vector<std::string> actions;
  std::vector<std::string> players;                     // names, for as many as the file gives
  std::optional<std::vector<double>> finishing_stacks;  // the file's word, never used in play
};

struct PhhEntry {
  std::string key;  // its table's name in a .phhs file
  std::size_t line = 0;
  Result<PhhHand, std::string> hand;
};

// Visits the hands of a .phh or .phhs file in order. Throws BadPhh unless `text` is TOML with at
// least one hand.
void each_phh_hand(std::string_view text, const std::function<void(const PhhEntry&)>& visit);

// Nothing stands for "??", a card that is not known.
using PhhCards = FixedList<std::optional<Card>, board_size>;

struct PhhAction {
  enum class Kind { remark, deal_hole, deal_board, fold, check_or_call, raise, show, muck };

  Kind kind = Kind::remark;
  Seat seat = {};       // who acts or is dealt to
  Chips to = no_chips;  // of a raise
  PhhCards cards = {};  // none for "sm -", which shows the cards as dealt
};

// Throws BadPhh.
PhhAction read_phh_action(std::string_view text, std::size_t players);

// Throws BadPhh, naming `what`, unless `amount` is a whole number of chips.
Chips phh_chips(double amount, std::string_view what);

std::string to_text(const PhhCards& cards, std::string_view separator);

}  // namespace fairdeal
