#pragma once

#include <array>
#include <string>
#include <string_view>

#include "cli/lab/tally.h"

namespace fairdeal {

inline constexpr std::size_t lab_tests = 6;

// Bonferroni's rule: however the tests depend on one another, a perfect shuffle fails any of them
// in at most one run in a hundred.
inline constexpr double lab_threshold = 0.01 / lab_tests;

struct Finding {
  std::string_view test;
  std::string_view question;
  std::string statistic;
  double p_value = 0;  // how often a perfect shuffle would stray this far

  bool passed() const { return p_value >= lab_threshold; }
};

struct Judgement {
  std::array<Finding, lab_tests> findings;

  bool passed() const;
};

// Requires at least `min_lab_decks` decks.
Judgement judge_decks(const Tally& tally);

// The share of seven-card hands in each HandCategory.
std::array<double, 9> category_shares();

}  // namespace fairdeal
