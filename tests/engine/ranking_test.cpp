#include <algorithm>
#include <bit>
#include <map>
#include <unordered_set>

#include <gtest/gtest.h>

#include "tests/engine/scripted_hand.h"
#include "tests/support/random_hands.h"

namespace fairdeal {
namespace {

HandRank rank_in(const Game& game, std::string_view hole, std::string_view board) {
  return best_hand(game, cards(hole), cards(board));
}

// Every hand of one size, by category and by value.
struct Census {
  std::array<std::int64_t, 9> categories{};
  std::unordered_set<std::uint32_t> values;

  void count(int to_draw, CardSet held = {}, int below = deck_size) {
    if (to_draw == 0) {
      const HandRank rank = rank_cards(held);
      ++categories[static_cast<std::size_t>(rank.category())];
      values.insert(rank.value);
      return;
    }
    for (std::uint8_t index = 0; index < static_cast<std::uint8_t>(below); ++index) {
      count(to_draw - 1, held | CardSet::of(Card{index}), index);
    }
  }
};

// Five cards ranked the slow way: the category, then ranks by how often they come and how high.
std::vector<int> plain_rank(std::span<const Card> five) {
  std::map<int, int> times;
  for (const Card card : five) ++times[card.rank()];
  std::vector<int> shape;
  std::vector<int> ranks;
  for (int count = 4; count >= 1; --count) {
    for (int rank = 12; rank >= 0; --rank) {
      if (!times.contains(rank) || times[rank] != count) continue;
      shape.push_back(count);
      ranks.push_back(rank);
    }
  }
  if (ranks == std::vector{12, 3, 2, 1, 0}) ranks = {3, 2, 1, 0, -1};
  const bool straight = ranks.size() == 5 && ranks[0] - ranks[4] == 4;
  const bool flush = std::ranges::count(five, five[0].suit(), &Card::suit) == 5;
  static const std::map<std::vector<int>, int> paired{
      {{2, 1, 1, 1}, 1}, {{2, 2, 1}, 2}, {{3, 1, 1}, 3}, {{3, 2}, 6}, {{4, 1}, 7}};
  int category = paired.contains(shape) ? paired.at(shape) : 0;
  if (straight) category = 4;
  if (flush) category = straight ? 8 : 5;
  ranks.insert(ranks.begin(), category);
  return ranks;
}

std::vector<int> plain_best_of_seven(std::span<const Card> seven) {
  std::vector<int> best;
  for (std::size_t a = 0; a < 7; ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      Board five;
      for (std::size_t i = 0; i < 7; ++i) {
        if (i != a && i != b) five.push_back(seven[i]);
      }
      best = std::max(best, plain_rank(five));
    }
  }
  return best;
}

TEST(SlowRanking, CountsEverySevenCardHand) {
  Census census;
  census.count(7);
  const std::array<std::int64_t, 9> known{23'294'460, 58'627'800, 31'433'400, 6'461'620, 6'180'020,
                                          4'047'644,  3'473'184,  224'848,    41'584};
  EXPECT_EQ(census.categories, known);
  EXPECT_EQ(census.values.size(), 4'824U);
}

TEST(Ranking, CountsEveryFiveCardHand) {
  Census census;
  census.count(5);
  const std::array<std::int64_t, 9> known{1'302'540, 1'098'240, 123'552, 54'912, 10'200,
                                          5'108,     3'744,     624,     40};
  EXPECT_EQ(census.categories, known);
  EXPECT_EQ(census.values.size(), 7'462U);
}

TEST(Ranking, OrdersHandsAsAPlainEvaluatorDoes) {
  Dice dice(1);
  std::map<std::vector<int>, HandRank> ranks;
  for (int i = 0; i < 10'000; ++i) {
    const Deck deck = dice.deck();
    const auto seven = std::span(deck).first(7);
    const HandRank rank = rank_cards(CardSet::of(seven));
    ASSERT_EQ(ranks.emplace(plain_best_of_seven(seven), rank).first->second, rank)
        << to_text(seven, " ");
  }
  HandRank below;
  for (const auto& [plain, rank] : ranks) ASSERT_LT(std::exchange(below, rank), rank);
}

TEST(Ranking, AThirdPairDoesNotPlay) {
  EXPECT_EQ(rank_in(nlhe, "Td Js", "6c Qc Ad 6s Ac"), rank_in(nlhe, "3s 3d", "6c Qc Ad 6s Ac"));
}

TEST(Ranking, TheKickerDecidesOverQuadsOnTheBoard) {
  EXPECT_LT(rank_in(nlhe, "2c 5d", "7c 7d 7h 7s 3h"), rank_in(nlhe, "4c 6d", "7c 7d 7h 7s 3h"));
}

TEST(Ranking, OmahaTakesTwoFromTheHandAndThreeFromTheBoard) {
  EXPECT_EQ(describe(rank_in(plo, "As Ah Ad Ac", "2c 7d 9h 3s Jd")), "a pair of Aces");
  EXPECT_EQ(describe(rank_in(plo, "2h 3d 8c 8d", "As Ks Qs Js Ts")), "a pair of Eights");
  EXPECT_EQ(describe(rank_in(plo, "As Ks Qs Js", "2s 7s 9h 3d 4d")), "high card Ace");
  EXPECT_EQ(describe(rank_in(plo, "As Kd 4c 2h", "7c 7d 7h 7s Kh")), "three of a kind, Sevens");
}

TEST(Ranking, OmahaFindsTheBestOfItsSixtyHands) {
  Dice dice(1);
  for (int i = 0; i < 5'000; ++i) {
    const Deck deck = dice.deck();
    HandRank best;
    for (unsigned picks = 0; picks < 1U << 9; ++picks) {
      if (std::popcount(picks % 16) != 2 || std::popcount(picks / 16) != 3) continue;
      CardSet five;
      for (std::size_t card = 0; card < 9; ++card) {
        if ((picks >> card & 1) != 0) five = five | CardSet::of(deck[card]);
      }
      best = std::max(best, rank_cards(five));
    }
    ASSERT_EQ(best_hand(plo, std::span(deck).first(4), std::span(deck).subspan(4, 5)), best);
  }
}

TEST(Ranking, DescribesEachCategory) {
  const std::map<std::string, std::string> described{
      {"As Kd 9c 4h 2s", "high card Ace"},
      {"2s 2d 9c 4h Ks", "a pair of Deuces"},
      {"Ks Kd Tc Th 2s", "two pair, Kings and Tens"},
      {"6s 6d 6c 4h 2s", "three of a kind, Sixes"},
      {"As 2d 3c 4h 5s", "a straight, Ace to Five"},
      {"As Ks 9s 4s 2s", "a flush, Ace high"},
      {"Ks Kd Kc Jh Js", "a full house, Kings full of Jacks"},
      {"7s 7d 7c 7h 2s", "four of a kind, Sevens"},
      {"5s 6s 7s 8s 9s", "a straight flush, Five to Nine"},
      {"As Ks Qs Js Ts", "a Royal Flush"}};
  for (const auto& [five, text] : described) {
    EXPECT_EQ(describe(rank_cards(CardSet::of(cards(five)))), text);
  }
}

TEST(Cards, ReadBackFromTheirText) {
  for (std::uint8_t index = 0; index < deck_size; ++index) {
    EXPECT_EQ(parse_card(to_text(Card{index})), Card{index});
  }
  for (const auto* text : {"", "A", "as", "AS", "1s", "Asd"}) EXPECT_FALSE(parse_card(text));
}

TEST(Cards, LeaveTheEndOfTheDeckOneAtATimeWithABurnBeforeEachStreet) {
  const DealIndices dealt = deal_indices(3, 2);
  EXPECT_EQ(dealt.holes[0], (FixedList<std::uint8_t, 4>{51, 48}));
  EXPECT_EQ(dealt.holes[2], (FixedList<std::uint8_t, 4>{49, 46}));
  EXPECT_EQ(dealt.burns, (std::array<std::uint8_t, 3>{45, 41, 39}));
  EXPECT_EQ(dealt.board, (std::array<std::uint8_t, 5>{44, 43, 42, 40, 38}));
}

}  // namespace
}  // namespace fairdeal
