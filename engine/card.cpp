#include "engine/card.h"

namespace fairdeal {

std::string_view to_text(Card card) {
  static constexpr auto texts = [] {
    std::array<std::array<char, 2>, deck_size> all{};
    for (std::uint8_t index = 0; index < deck_size; ++index) {
      all[index] = {rank_letters[Card{index}.rank()], suit_letters[Card{index}.suit()]};
    }
    return all;
  }();
  return {texts[card.index].data(), 2};
}

std::string to_text(std::span<const Card> cards, std::string_view separator) {
  std::string text;
  text.reserve(cards.size() * (2 + separator.size()));
  for (const Card card : cards) {
    if (!text.empty()) text += separator;
    text += to_text(card);
  }
  return text;
}

std::optional<Card> parse_card(std::string_view text) {
  if (text.size() != 2) return std::nullopt;
  const std::size_t rank = rank_letters.find(text[0]);
  const std::size_t suit = suit_letters.find(text[1]);
  if (rank == std::string_view::npos || suit == std::string_view::npos) return std::nullopt;
  return Card::of(rank, suit);
}

}  // namespace fairdeal
