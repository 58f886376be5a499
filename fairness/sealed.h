#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/card.h"

// The arithmetic of the sealed mode, for the dealer and for those who check it.
namespace fairdeal {

inline constexpr std::size_t salt_digits = 32;

// A deck's cards in committed order, and the salt that hides the card at `index`.
Deck sealed_order(std::string_view seed);
std::string sealed_salt(std::string_view seed, std::size_t index);

std::string sealed_leaf(std::string_view salt, Card card);

// `order` is sealed_order(seed).
std::vector<std::string> sealed_leaves(std::string_view seed, const Deck& order);

// A deck's root, from its seed or from its leaves.
std::string root_of_seed(std::string_view seed);
std::string root_of_leaves(std::span<const std::string> leaves);

std::string sealed_commitment(std::string_view root0, std::string_view root1);

// What the players' seeds decide.
struct SealedDraw {
  int played = 0;                                // which of the two decks
  std::array<std::uint8_t, deck_size> position;  // deck[k] = order[position[k]]
};

SealedDraw sealed_draw(std::string_view commitment, std::string_view joined_seeds);

}  // namespace fairdeal
