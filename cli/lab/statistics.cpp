#include "cli/lab/statistics.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include <boost/math/special_functions/gamma.hpp>
#include <fmt/core.h>

namespace fairdeal {
namespace {

constexpr double cards_in_deck = deck_size;

// Rarer outcomes are pooled, because the chi-square distribution describes them badly.
constexpr double min_expected = 20;

// Without this, Boost also builds a long double version, for precision that no verdict needs.
using PlainDoubles = boost::math::policies::policy<boost::math::policies::promote_double<false>>;

struct Measure {
  std::string statistic;
  double p_value = 0;
};

double squared(double x) { return x * x; }

Measure chi_square(double sum, double freedom) {
  return {fmt::format("chi-square {:.1f}, {} df", sum, freedom),
          boost::math::gamma_q(freedom / 2, sum / 2, PlainDoubles())};
}

// Pearson's test of counts against the shares that they should have.
Measure goodness_of_fit(std::span<const std::int64_t> counts, std::span<const double> shares,
                        std::int64_t decks) {
  struct Pool {
    double seen = 0;
    double expected = 0;
  };
  std::vector<Pool> pools(1);
  auto expected_after = static_cast<double>(decks);
  for (std::size_t i = 0; i < counts.size(); ++i) {
    if (pools.back().expected >= min_expected && expected_after >= min_expected)
      pools.emplace_back();
    const double expected = shares[i] * static_cast<double>(decks);
    pools.back().seen += static_cast<double>(counts[i]);
    pools.back().expected += expected;
    expected_after -= expected;
  }
  double sum = 0;
  for (const Pool& pool : pools) sum += squared(pool.seen - pool.expected) / pool.expected;
  return chi_square(sum, static_cast<double>(pools.size() - 1));
}

// Each deck fills every row and column once, which leaves 51 x 51 degrees of freedom and makes
// Pearson's sum too large by 52 / 51.
Measure card_by_position(const Tally& tally) {
  const double n = cards_in_deck;
  const double expected = static_cast<double>(tally.decks) / n;
  double sum = 0;
  for (const auto& row : tally.card_at) {
    for (const std::int64_t count : row) sum += squared(static_cast<double>(count) - expected);
  }
  return chi_square(sum / expected * (n - 1) / n, squared(n - 1));
}

// In one deck "a then b" rules out "b then a", so the two counts are not independent. Their sum
// and their difference are, each with a variance and degrees of freedom of its own.
Measure adjacent_pairs(const Tally& tally) {
  const double n = cards_in_deck;
  const double expected = static_cast<double>(tally.decks) / (n - 1);
  const double sum_variance = 2 * expected;
  const double difference_variance = 2 * expected * n / (n - 2);
  double sum = 0;
  for (std::size_t a = 0; a < deck_size; ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      const auto forward = static_cast<double>(tally.followed_by[a][b]);
      const auto backward = static_cast<double>(tally.followed_by[b][a]);
      sum += squared(forward + backward - 2 * expected) / sum_variance +
             squared(forward - backward) / difference_variance;
    }
  }
  return chi_square(sum, n * (n - 3) / 2 + (n - 1) * (n - 2) / 2);
}

// The share of all decks with each number of descents: the Eulerian numbers over 52!.
std::array<double, deck_size> run_shares() {
  std::array<double, deck_size> shares{1};
  for (int cards = 2; cards <= static_cast<int>(deck_size); ++cards) {
    for (int k = cards - 1; k > 0; --k) {
      shares[k] = ((k + 1) * shares[k] + (cards - k) * shares[k - 1]) / cards;
    }
    shares[0] /= cards;
  }
  return shares;
}

// Whatever came before, a fair deck's correlation with it has mean 0 and variance 1 / 51.
Measure serial_correlation(const Tally& tally) {
  const auto pairs = static_cast<double>(tally.decks - 1);
  const double z = tally.serial_correlations * std::sqrt((cards_in_deck - 1) / pairs);
  return {fmt::format("r {:.6f}, z {:.2f}", tally.serial_correlations / pairs, z),
          std::erfc(std::abs(z) / std::sqrt(2.0))};
}

// Fair decks never repeat, but their 64-bit fingerprints may, as rarely as Poisson's law says.
Measure duplicate_decks(const Tally& tally) {
  const auto kept = static_cast<double>(tally.fingerprinted);
  const double by_chance = squared(kept) / 2 * static_cast<double>(tally.sampling) / 0x1p64;
  const auto found = static_cast<double>(tally.duplicates);
  return {fmt::format("{} among {} decks", tally.duplicates, tally.fingerprinted),
          tally.duplicates == 0 ? 1 : boost::math::gamma_p(found, by_chance, PlainDoubles())};
}

Finding finding(std::string_view test, std::string_view question, Measure measure) {
  return {test, question, std::move(measure.statistic), measure.p_value};
}

}  // namespace

std::array<double, 9> category_shares() {
  std::array<double, 9> shares{23'294'460, 58'627'800, 31'433'400, 6'461'620, 6'180'020,
                               4'047'644,  3'473'184,  224'848,    41'584};
  for (double& share : shares) share /= 133'784'560;
  return shares;
}

bool Judgement::passed() const { return std::ranges::all_of(findings, &Finding::passed); }

Judgement judge_decks(const Tally& tally) {
  return {{
      finding("card by position", "Does each card land in each place equally often?",
              card_by_position(tally)),
      finding("adjacent pairs", "Does each card follow each other card equally often?",
              adjacent_pairs(tally)),
      finding("runs", "Do decks hold as many ascending runs as they should?",
              goodness_of_fit(tally.runs, run_shares(), tally.decks)),
      finding("serial correlation", "Is a deck unrelated to the one before?",
              serial_correlation(tally)),
      finding("hand categories", "Do pairs, flushes and the rest come as often as they should?",
              goodness_of_fit(tally.categories, category_shares(), tally.decks)),
      finding("duplicate decks", "Is every deck new?", duplicate_decks(tally)),
  }};
}

}  // namespace fairdeal
