#include <benchmark/benchmark.h>

#include "cli/audit/auditor.h"
#include "tests/support/history_maker.h"

namespace fairdeal {
namespace {

// Six-seat hands on one thread, from the text of their rows to the report.
void audit_hands(benchmark::State& state, Mode mode) {
  constexpr int hands = 5'000;
  const std::vector<std::string> rows = signed_rows(HistoryMaker(mode).play(hands, 100).records);
  for ([[maybe_unused]] auto _ : state) {
    Auditor auditor({});
    for (const std::string& row : rows) auditor.add(row);
    const AuditReport report = auditor.finish();
    INVARIANT(report.passed() && report.hands().total() == hands);
  }
  state.SetItemsProcessed(state.iterations() * hands);
}
BENCHMARK_CAPTURE(audit_hands, table_seed, Mode::table_seed);
BENCHMARK_CAPTURE(audit_hands, per_hand, Mode::per_hand);
BENCHMARK_CAPTURE(audit_hands, sealed, Mode::sealed);
BENCHMARK_CAPTURE(audit_hands, csprng, Mode::csprng);

}  // namespace
}  // namespace fairdeal
