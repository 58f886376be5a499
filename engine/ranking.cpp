#include "engine/ranking.h"

#include <algorithm>
#include <bit>

namespace fairdeal {
namespace {

// A set of ranks, as one bit each. Two sets of one size compare as poker compares them.
using Ranks = std::uint32_t;

constexpr int rank_count = 13;
constexpr Ranks all_ranks = (1U << rank_count) - 1;
constexpr int ace = rank_count - 1;

// What there is to know about one set of ranks.
struct RankFacts {
  std::array<std::uint16_t, 6> highest;  // [n] keeps the n highest
  std::uint16_t straight;                // the top card of its best straight, or no rank
  std::uint16_t count;
};

constexpr Ranks top_of_straight(Ranks ranks) {
  const Ranks run = ranks << 1 | ranks >> ace;  // the ace also plays low
  return std::bit_floor(run & run << 1 & run << 2 & run << 3 & run << 4) >> 1;
}

// Not constexpr, which would take more steps than Clang allows.
const auto rank_facts = [] {
  std::array<RankFacts, all_ranks + 1> all{};
  for (Ranks ranks = 1; ranks <= all_ranks; ++ranks) {
    const Ranks top = std::bit_floor(ranks);
    const RankFacts& rest = all[ranks ^ top];
    RankFacts& facts = all[ranks];
    for (std::size_t n = 1; n <= 5; ++n) facts.highest[n] = top | rest.highest[n - 1];
    facts.straight = top_of_straight(ranks);
    facts.count = rest.count + 1;
  }
  return all;
}();

Ranks highest(std::size_t count, Ranks ranks) { return rank_facts[ranks].highest[count]; }

HandRank rank_of(HandCategory category, Ranks made, Ranks kickers = 0) {
  return {static_cast<Ranks>(category) << 2 * rank_count | made << rank_count | kickers};
}

std::string rank_name(Ranks ranks) {
  static constexpr std::array names{"Deuce", "Three", "Four", "Five",  "Six",  "Seven", "Eight",
                                    "Nine",  "Ten",   "Jack", "Queen", "King", "Ace"};
  return names[std::bit_width(ranks) - 1];
}

std::string plural_rank_name(Ranks ranks) {
  const std::string name = rank_name(ranks);
  return name + (name.ends_with('x') ? "es" : "s");
}

std::string straight_name(Ranks top) {
  const Ranks bottom = top >> 4 != 0 ? top >> 4 : 1U << ace;
  return rank_name(bottom) + " to " + rank_name(top);
}

}  // namespace

HandRank rank_cards(CardSet cards) {
  using enum HandCategory;
  const auto suit = [&](int index) {
    return static_cast<Ranks>(cards.bits >> 16 * index) & all_ranks;
  };
  const Ranks s = suit(0), h = suit(1), d = suit(2), c = suit(3);

  // Seven cards that hold a flush or a straight are too few for a full house or quads as well.
  for (const Ranks suited : {s, h, d, c}) {
    const RankFacts& facts = rank_facts[suited];
    if (facts.count < 5) continue;
    if (facts.straight != 0) return rank_of(straight_flush, facts.straight);
    return rank_of(flush, facts.highest[5]);
  }
  const Ranks held = s | h | d | c;
  if (const Ranks top = rank_facts[held].straight) return rank_of(straight, top);

  const Ranks twice = (s & h) | (d & c) | ((s | h) & (d | c));
  const Ranks thrice = (s & h & (d | c)) | (d & c & (s | h));
  if (thrice != 0) {
    if (const Ranks quads = s & h & d & c) {
      return rank_of(four_of_a_kind, quads, highest(1, held ^ quads));
    }
    const Ranks trips = highest(1, thrice);
    if (twice != trips) return rank_of(full_house, trips, highest(1, twice ^ trips));
    return rank_of(three_of_a_kind, trips, highest(2, held ^ trips));
  }

  // The number of pairs that play is the category: high card, pair or two pair.
  const Ranks pairs = highest(2, twice);
  const std::size_t count = rank_facts[pairs].count;
  return rank_of(static_cast<HandCategory>(count), pairs, highest(5 - 2 * count, held ^ pairs));
}

HandRank best_hand(const Game& game, std::span<const Card> hole, std::span<const Card> board) {
  if (!game.plays_exactly_two) return rank_cards(CardSet::of(hole) | CardSet::of(board));

  FixedList<CardSet, 6> twos;
  for (std::size_t a = 0; a < hole.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) twos.push_back(CardSet::of(hole[a]) | CardSet::of(hole[b]));
  }
  const CardSet whole_hole = CardSet::of(hole);
  HandRank best;
  for (std::size_t a = 0; a < board.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      for (std::size_t c = 0; c < b; ++c) {
        const CardSet three = CardSet::of(std::array{board[a], board[b], board[c]});
        if (rank_cards(whole_hole | three) <= best) continue;  // no two of them do better
        for (const CardSet two : twos) best = std::max(best, rank_cards(two | three));
      }
    }
  }
  return best;
}

std::string describe(HandRank rank) {
  const Ranks made = rank.value >> rank_count & all_ranks;
  const Ranks kickers = rank.value & all_ranks;
  switch (rank.category()) {
    case HandCategory::high_card:
      return "high card " + rank_name(kickers);
    case HandCategory::pair:
      return "a pair of " + plural_rank_name(made);
    case HandCategory::two_pair:
      return "two pair, " + plural_rank_name(made) + " and " +
             plural_rank_name(made ^ highest(1, made));
    case HandCategory::three_of_a_kind:
      return "three of a kind, " + plural_rank_name(made);
    case HandCategory::straight:
      return "a straight, " + straight_name(made);
    case HandCategory::flush:
      return "a flush, " + rank_name(made) + " high";
    case HandCategory::full_house:
      return "a full house, " + plural_rank_name(made) + " full of " + plural_rank_name(kickers);
    case HandCategory::four_of_a_kind:
      return "four of a kind, " + plural_rank_name(made);
    case HandCategory::straight_flush:
      break;
  }
  return made == 1U << ace ? "a Royal Flush" : "a straight flush, " + straight_name(made);
}

}  // namespace fairdeal
