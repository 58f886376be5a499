#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace fairdeal {

inline constexpr std::string_view rank_letters = "23456789TJQKA";
inline constexpr std::string_view suit_letters = "shdc";
inline constexpr std::size_t deck_size = 52;

struct Card {
  std::uint8_t index = 0;  // suit * 13 + rank

  static constexpr Card of(std::size_t rank, std::size_t suit) {
    return {static_cast<std::uint8_t>(suit * rank_letters.size() + rank)};
  }
  constexpr int rank() const { return index % 13; }  // 0 is a deuce, 12 an ace
  constexpr int suit() const { return index / 13; }

  friend constexpr auto operator<=>(Card, Card) = default;
};

// Cards are dealt from the end.
using Deck = std::array<Card, deck_size>;

// Rank then suit: "As", "Th", "2c".
std::string_view to_text(Card card);
std::string to_text(std::span<const Card> cards, std::string_view separator);
std::optional<Card> parse_card(std::string_view text);

}  // namespace fairdeal
