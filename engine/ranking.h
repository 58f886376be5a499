#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "engine/game.h"

namespace fairdeal {

enum class HandCategory {
  high_card,
  pair,
  two_pair,
  three_of_a_kind,
  straight,
  flush,
  full_house,
  four_of_a_kind,
  straight_flush,
};

// Different cards, as one bit each: sixteen bits to a suit, deuce lowest.
struct CardSet {
  std::uint64_t bits = 0;

  static constexpr CardSet of(Card card) {
    return {std::uint64_t{1} << (card.suit() * 16 + card.rank())};
  }
  static constexpr CardSet of(std::span<const Card> cards) {
    CardSet set;
    for (const Card card : cards) set = set | of(card);
    return set;
  }
  constexpr bool contains(Card card) const { return (bits & of(card).bits) != 0; }

  friend constexpr CardSet operator|(CardSet a, CardSet b) { return {a.bits | b.bits}; }
};

// The strength of five cards. The greater wins, and equal ones split.
struct HandRank {
  // From the top: the category, a bit for each rank that makes it, a bit for each kicker.
  std::uint32_t value = 0;

  constexpr HandCategory category() const { return static_cast<HandCategory>(value >> 26); }

  friend constexpr auto operator<=>(HandRank, HandRank) = default;
};

// The best five of five to seven cards.
HandRank rank_cards(CardSet cards);

// The best hand that `game` allows. Requires its number of hole cards and at least a flop.
HandRank best_hand(const Game& game, std::span<const Card> hole, std::span<const Card> board);

// "a pair of Deuces", "a full house, Kings full of Jacks".
std::string describe(HandRank rank);

}  // namespace fairdeal
