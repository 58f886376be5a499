#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "engine/game.h"

namespace fairdeal {

// Who gets what. Cards leave the end of the deck: hole cards one at a time round the dealt-in
// seats in ascending order, then burn, flop, burn, turn, burn, river.
template <class T>
struct Dealt {
  PerSeat<FixedList<T, max_hole_cards>> holes;  // in ascending seat order
  std::array<T, board_size> board{};
  std::array<T, 3> burns{};

  // The board cards that are new on `street`.
  std::span<const T> cards_of(Street street) const {
    const std::size_t end = board_cards_by(street);
    return std::span(board).first(end).subspan(street > Street::flop ? end - 1 : 0);
  }
};

using Deal = Dealt<Card>;
using DealIndices = Dealt<std::uint8_t>;  // each card's index in the deck

// Both require at most `max_seats` players and `max_hole_cards` hole cards.
DealIndices deal_indices(std::size_t players, std::size_t hole_cards);
Deal deal(const Deck& deck, std::size_t players, std::size_t hole_cards);

}  // namespace fairdeal
