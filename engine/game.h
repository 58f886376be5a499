#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

#include "engine/card.h"
#include "engine/chips.h"
#include "engine/fixed_list.h"
#include "engine/names.h"
#include "engine/seat.h"

namespace fairdeal {

inline constexpr std::size_t max_hole_cards = 4;
inline constexpr std::size_t board_size = 5;

using HoleCards = FixedList<Card, max_hole_cards>;
using Board = FixedList<Card, board_size>;

// At most one item for each seat.
template <class T>
using PerSeat = FixedList<T, max_seats>;

enum class Street { preflop, flop, turn, river };

constexpr std::array<std::string_view, 4> names_of(Street) {
  return {"preflop", "flop", "turn", "river"};
}

// How many board cards are out once `street` is dealt.
constexpr std::size_t board_cards_by(Street street) {
  return street == Street::preflop ? 0 : static_cast<std::size_t>(street) + 2;
}

enum class BetLimit { no_limit, pot_limit, fixed_limit };

struct Game {
  std::string_view id;
  std::string_view name;
  BetLimit limit = BetLimit::no_limit;
  std::size_t hole_cards = 2;
  int most_seats = max_seats;
  bool plays_exactly_two = false;  // a hand is two hole cards and three of the board

  friend constexpr bool operator==(const Game& a, const Game& b) { return a.id == b.id; }
};

inline constexpr Game nlhe{"nlhe", "No-Limit Hold'em", BetLimit::no_limit, 2, 10, false};
inline constexpr Game flhe{"flhe", "Fixed-Limit Hold'em", BetLimit::fixed_limit, 2, 10, false};
inline constexpr Game plo{"plo", "Pot-Limit Omaha", BetLimit::pot_limit, 4, 6, true};
inline constexpr std::array games{nlhe, flhe, plo};

constexpr std::optional<Game> find_game(std::string_view id) {
  for (const Game& game : games) {
    if (game.id == id) return game;
  }
  return std::nullopt;
}

struct Rake {
  static constexpr int whole_pot = 10'000;

  int basis_points = 0;  // hundredths of a percent, up to `whole_pot`
  Chips cap = no_chips;  // the most taken from one hand, so 0 takes nothing

  friend constexpr bool operator==(Rake, Rake) = default;
};

// In fixed limit the small bet is the big blind, and the big bet twice that.
struct Rules {
  Game game = nlhe;
  Chips small_blind = no_chips;
  Chips big_blind = no_chips;
  Chips ante = no_chips;
  bool big_blind_ante = false;  // the big blind alone pays `ante`
  Rake rake = {};

  friend constexpr bool operator==(const Rules&, const Rules&) = default;
};

// A sentence on why no hand can be played by `rules`, or nothing if they are sound.
std::optional<std::string_view> find_flaw(const Rules& rules);

}  // namespace fairdeal
