#include <algorithm>
#include <cmath>

#include <gmock/gmock.h>

#include "cli/lab/controls.h"
#include "cli/lab/statistics.h"
#include "fairness/shuffle.h"
#include "tests/support/seeded_entropy.h"

namespace fairdeal {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;

std::vector<std::string_view> failed_tests(const DeckSource& decks, std::int64_t count) {
  const Judgement judgement = judge_decks(tally_decks(decks, count));
  std::vector<std::string_view> failed;
  for (const Finding& finding : judgement.findings) {
    if (!finding.passed()) failed.push_back(finding.test);
  }
  EXPECT_EQ(judgement.passed(), failed.empty());
  return failed;
}

// Fair decks, with one in `every` spoiled.
DeckSource spoiled_decks(Entropy& entropy, int every, void (*spoil)(Deck&, const Deck& previous)) {
  return [&entropy, every, spoil, dealt = 0, previous = ordered_deck()]() mutable {
    Deck deck = csprng_deck(entropy);
    if (++dealt % every == 0) spoil(deck, previous);
    return previous = deck;
  };
}

TEST(Lab, EveryModePasses) {
  for (const Mode mode : {Mode::table_seed, Mode::per_hand, Mode::sealed, Mode::csprng}) {
    SeededEntropy entropy;
    EXPECT_THAT(failed_tests(dealt_decks(mode, entropy), 3'000), IsEmpty()) << name_of(mode);
  }
}

TEST(Lab, OneRepeatedDeckFails) {
  SeededEntropy entropy;
  const auto repeat = [](Deck& deck, const Deck& previous) { deck = previous; };
  EXPECT_THAT(failed_tests(spoiled_decks(entropy, 4'000, repeat), 5'000),
              ElementsAre("duplicate decks"));
}

TEST(Lab, ADeckThatResemblesTheLastFailsSerialCorrelation) {
  SeededEntropy entropy;
  const auto resemble = [](Deck& deck, const Deck& previous) {
    deck = previous;
    std::swap(deck[0], deck[1]);
  };
  EXPECT_THAT(failed_tests(spoiled_decks(entropy, 50, resemble), 5'000),
              Contains("serial correlation"));
}

TEST(Lab, CardsThatStickTogetherFailAdjacentPairs) {
  SeededEntropy entropy;
  const auto stick = [](Deck& deck, const Deck&) {
    const auto index = static_cast<std::size_t>(std::ranges::find(deck, Card{0}) - deck.begin());
    std::iter_swap(&deck[(index + 1) % deck_size], std::ranges::find(deck, Card{30}));
  };
  EXPECT_THAT(failed_tests(spoiled_decks(entropy, 10, stick), 5'000),
              ElementsAre("adjacent pairs"));
}

TEST(Lab, ASortedStretchFailsRunsAndASortedDealFailsHandCategories) {
  SeededEntropy entropy;
  const auto sort_some = [](Deck& deck, const Deck&) {
    std::sort(deck.begin(), deck.begin() + 10);
  };
  EXPECT_THAT(failed_tests(spoiled_decks(entropy, 10, sort_some), 5'000), Contains("runs"));
  const auto sort_most = [](Deck& deck, const Deck&) { std::sort(deck.begin() + 10, deck.end()); };
  EXPECT_THAT(failed_tests(spoiled_decks(entropy, 50, sort_most), 5'000),
              Contains("hand categories"));
}

TEST(Lab, ALongRunKeepsASampleThatStillFindsDuplicates) {
  SeededEntropy entropy;
  int dealt = 0;
  const DeckSource twice_over = [&] {
    if (++dealt == 2'001) entropy = SeededEntropy();
    return csprng_deck(entropy);
  };
  const Tally tally = tally_decks(twice_over, 4'000, 100);
  EXPECT_LE(tally.fingerprinted, 100);
  EXPECT_GT(tally.duplicates, 20);
}

TEST(SlowLab, EachControlFailsAt200000Decks) {
  const auto failed = [](Control control) {
    SeededEntropy entropy;
    return failed_tests(control_decks(control, entropy), 200'000);
  };
  EXPECT_THAT(failed(Control::weak_seed), Contains("duplicate decks"));
  EXPECT_THAT(failed(Control::random_sort), Contains("runs"));
  EXPECT_THAT(failed(Control::modulo), Contains("card by position"));
  EXPECT_THAT(failed(Control::naive_swap), Contains("card by position"));
}

// Kolmogorov's statistic, for values that should be uniform between 0 and 1.
double distance_from_uniform(std::vector<double> values) {
  std::ranges::sort(values);
  const auto count = static_cast<double>(values.size());
  double distance = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    distance = std::max(distance, std::abs(values[i] - (static_cast<double>(i) + 0.5) / count));
  }
  return distance * std::sqrt(count);
}

// A wrong variance or wrong degrees of freedom would bend a test's p-values on fair decks.
TEST(SlowLab, FairDecksGiveUniformPValues) {
  constexpr int runs = 1'000;
  SeededEntropy entropy;
  const DeckSource fair = [&entropy] { return csprng_deck(entropy); };
  std::array<std::vector<double>, lab_tests - 1> p_values;  // duplicates give only 0 or 1
  int false_alarms = 0;
  for (int run = 0; run < runs; ++run) {
    const Judgement judgement = judge_decks(tally_decks(fair, min_lab_decks));
    false_alarms += judgement.passed() ? 0 : 1;
    for (std::size_t i = 0; i < p_values.size(); ++i)
      p_values[i].push_back(judgement.findings[i].p_value);
  }
  for (std::size_t i = 0; i < p_values.size(); ++i) {
    EXPECT_LT(distance_from_uniform(p_values[i]), 1.95) << "test " << i;  // exceeded once in 1,000
  }
  EXPECT_LE(false_alarms, runs / 50);
  RecordProperty("false_alarms", false_alarms);
}

}  // namespace
}  // namespace fairdeal
