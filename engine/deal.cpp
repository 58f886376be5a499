#include "engine/deal.h"

namespace fairdeal {
namespace {

template <class T, class At>
Dealt<T> deal_from(At at, std::size_t players, std::size_t hole_cards) {
  std::size_t left = deck_size;
  const auto draw = [&] { return at(--left); };

  Dealt<T> dealt;
  for (std::size_t player = 0; player < players; ++player) dealt.holes.emplace_back();
  for (std::size_t round = 0; round < hole_cards; ++round) {
    for (auto& hole : dealt.holes) hole.push_back(draw());
  }
  std::size_t burned = 0;
  std::size_t shown = 0;
  for (const Street street : {Street::flop, Street::turn, Street::river}) {
    dealt.burns[burned++] = draw();
    while (shown < board_cards_by(street)) dealt.board[shown++] = draw();
  }
  return dealt;
}

}  // namespace

DealIndices deal_indices(std::size_t players, std::size_t hole_cards) {
  const auto itself = [](std::size_t index) { return static_cast<std::uint8_t>(index); };
  return deal_from<std::uint8_t>(itself, players, hole_cards);
}

Deal deal(const Deck& deck, std::size_t players, std::size_t hole_cards) {
  return deal_from<Card>([&](std::size_t index) { return deck[index]; }, players, hole_cards);
}

}  // namespace fairdeal
