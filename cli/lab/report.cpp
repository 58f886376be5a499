#include "cli/lab/report.h"

#include <algorithm>
#include <cmath>
#include <ctime>

#include <fmt/chrono.h>
#include <fmt/format.h>

namespace fairdeal {
namespace {

constexpr std::string_view report_style = R"(
body { font: 16px/1.5 system-ui, sans-serif; color: #1c2430; background: #fff;
       max-width: 52rem; margin: 2rem auto; padding: 0 1rem }
h1 { margin-bottom: 0 }
small, footer, .note { color: #566070 }
.verdict { padding: .7rem 1rem; border-left: 4px solid; font-weight: 600 }
.pass { color: #14633a } .verdict.pass { background: #e9f6ee }
.fail { color: #a3161c } .verdict.fail { background: #fcecec }
.scroll { overflow-x: auto }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }
th, td { padding: .4rem .6rem; border-bottom: 1px solid #dde1e7; text-align: right }
td { white-space: nowrap }
tr > :first-child { text-align: left }
small { display: block; font-weight: 400 }
svg { width: 100%; font-size: 7px; fill: #566070; text-anchor: middle }
footer { margin-top: 2rem; font-size: .875rem }
@media (max-width: 40rem) {
  table { font-size: .875rem }
  th, td { padding: .3rem; white-space: normal }
  small { display: none }
}
)";

constexpr std::string_view report_page = R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Shuffle tests: {subject}</title>
<style>{style}</style>
<h1>Shuffle tests: {subject}</h1>
<p class="note">{decks} decks &middot; Fairdeal {version} &middot; {time:%Y-%m-%d %H:%M} UTC</p>
<p class="verdict {outcome}">{verdict}</p>
<div class="scroll"><table>
<tr><th>Test<th>Statistic<th>p-value<th>Result
{findings}</table></div>
<p class="note">A test fails when its p-value is below {threshold:.5f}, so a perfect shuffle fails
at most one run in a hundred.</p>
<h2>Card by position</h2>
<p>A row is a card and a column is an index in the deck; dealing starts from 51. Red is more often
than expected and blue is less. A fair shuffle shows pale noise and no pattern.</p>
{heat_map}
<h2>Hand categories</h2>
<p>The first seat's best five of seven cards, in heads-up Hold'em.</p>
<div class="scroll"><table>
<tr><th>Category<th>Seen<th>Expected
{categories}</table></div>
<footer>These tests can find a biased shuffle. They do not prove that a deck cannot be predicted,
and they are not a licence or a certificate.</footer>
</html>
)";

// In SVG units.
constexpr std::size_t heat_cell = 12;
constexpr std::size_t heat_margin = 24;

// So many standard deviations get the deepest colour.
constexpr int heat_range = 6;

std::string_view outcome_word(bool passed) { return passed ? "pass" : "fail"; }

std::string p_value_text(double p_value) {
  return p_value < 0.0001 ? "<0.0001" : fmt::format("{:.4f}", p_value);
}

std::string verdict_text(const Judgement& judgement) {
  if (judgement.passed()) return "PASS: no test found a bias, at 99% confidence for all together.";
  return fmt::format("FAIL: {} of {} tests found a bias, at 99% confidence for all together.",
                     std::ranges::count(judgement.findings, false, &Finding::passed), lab_tests);
}

std::string finding_rows(const Judgement& judgement) {
  std::string rows;
  for (const Finding& finding : judgement.findings) {
    std::string p_value = p_value_text(finding.p_value);
    if (p_value.starts_with('<')) p_value.replace(0, 1, "&lt;");
    rows += fmt::format("<tr><th>{0}<small>{1}</small><td>{2}<td>{3}<td class=\"{4}\">{4}\n",
                        finding.test, finding.question, finding.statistic, p_value,
                        outcome_word(finding.passed()));
  }
  return rows;
}

std::string category_rows(const Tally& tally) {
  constexpr std::array labels{"High card",       "Pair",           "Two pair",
                              "Three of a kind", "Straight",       "Flush",
                              "Full house",      "Four of a kind", "Straight flush"};
  const auto shares = category_shares();
  std::string rows;
  for (std::size_t i = 0; i < labels.size(); ++i) {
    rows += fmt::format("<tr><td>{}<td>{}<td>{:.1f}\n", labels[i], tally.categories[i],
                        shares[i] * static_cast<double>(tally.decks));
  }
  return rows;
}

std::string heat_square(std::size_t x, std::size_t y, double deviations, std::string_view title) {
  const double depth = std::min(std::abs(deviations) / heat_range, 1.0);
  return fmt::format(
      R"svg(<rect x="{0}" y="{1}" width="{2}" height="{2}" fill="hsl({3},70%,{4:.0f}%)"><title>{5}</title></rect>)svg"
      "\n",
      x, y, heat_cell, deviations > 0 ? 5 : 215, 100 - 62 * depth, title);
}

// Centred on the square whose corner is at (x, y).
std::string heat_label(std::size_t x, std::size_t y, std::string_view text) {
  return fmt::format("<text x=\"{}\" y=\"{}\">{}</text>\n", x + heat_cell / 2,
                     y + heat_cell * 3 / 4, text);
}

std::string heat_legend(std::size_t y) {
  std::string svg;
  std::size_t x = heat_margin;
  for (int deviations = -heat_range; deviations <= heat_range; ++deviations, x += heat_cell) {
    const std::string text = std::to_string(deviations);
    svg += heat_square(x, y, deviations, text) + heat_label(x, y + heat_cell, text);
  }
  return svg + heat_label(x + 4 * heat_cell, y, "standard deviations");
}

std::string heat_map(const Tally& tally) {
  const auto offset = [](std::size_t cell) { return heat_margin + cell * heat_cell; };
  const double expected = static_cast<double>(tally.decks) / deck_size;
  const double deviation = std::sqrt(expected * (deck_size - 1) / deck_size);
  std::string svg = fmt::format(
      R"(<svg viewBox="0 0 {} {}" role="img" aria-label="Heat map of 52 cards by 52 positions">)",
      offset(deck_size), offset(deck_size + 3));
  for (std::uint8_t row = 0; row < deck_size; ++row) {
    const std::string_view card = to_text(Card{row});
    svg += heat_label(heat_cell / 2, offset(row), card);
    svg += heat_label(offset(row), heat_cell, std::to_string(row));
    for (std::size_t index = 0; index < deck_size; ++index) {
      const std::int64_t count = tally.card_at[row][index];
      const double deviations = (static_cast<double>(count) - expected) / deviation;
      svg +=
          heat_square(offset(index), offset(row), deviations,
                      fmt::format("{} at {}: {} times ({:+.1f})", card, index, count, deviations));
    }
  }
  return svg + heat_legend(offset(deck_size + 1)) + "</svg>";
}

}  // namespace

std::string text_report(const LabRun& run) {
  std::string text =
      fmt::format("{} decks, {}\n\n", fmt::group_digits(run.tally.decks), run.subject);
  constexpr std::string_view row = "{:<20}{:<36}{:>8}  {}\n";
  text += fmt::format(row, "test", "statistic", "p-value", "result");
  for (const Finding& finding : run.judgement.findings) {
    text += fmt::format(row, finding.test, finding.statistic, p_value_text(finding.p_value),
                        outcome_word(finding.passed()));
  }
  return text + '\n' + verdict_text(run.judgement) + '\n';
}

std::string html_report(const LabRun& run) {
  using fmt::arg;
  return fmt::format(
      fmt::runtime(report_page), arg("subject", run.subject), arg("style", report_style),
      arg("decks", fmt::to_string(fmt::group_digits(run.tally.decks))), arg("version", run.version),
      arg("time", fmt::gmtime(std::time(nullptr))),
      arg("outcome", outcome_word(run.judgement.passed())),
      arg("verdict", verdict_text(run.judgement)), arg("findings", finding_rows(run.judgement)),
      arg("threshold", lab_threshold), arg("heat_map", heat_map(run.tally)),
      arg("categories", category_rows(run.tally)));
}

}  // namespace fairdeal
