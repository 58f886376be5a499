#include <benchmark/benchmark.h>

#include "cli/lab/sources.h"
#include "fairness/chain.h"
#include "fairness/hash.h"

namespace fairdeal {
namespace {

// All that a hand costs the dealer: seeds, commitments, the shuffle and the proof.
void deal_in_mode(benchmark::State& state, Mode mode) {
  SystemEntropy entropy;
  const DeckSource next_deck = dealt_decks(mode, entropy);
  for ([[maybe_unused]] auto _ : state) benchmark::DoNotOptimize(next_deck());
  state.SetItemsProcessed(state.iterations());
}
BENCHMARK_CAPTURE(deal_in_mode, table_seed, Mode::table_seed);
BENCHMARK_CAPTURE(deal_in_mode, per_hand, Mode::per_hand);
BENCHMARK_CAPTURE(deal_in_mode, sealed, Mode::sealed);
BENCHMARK_CAPTURE(deal_in_mode, csprng, Mode::csprng);

void sign_a_row(benchmark::State& state) {
  const SigningKey key(SystemEntropy().bytes(32));
  const std::string hash = sha256("row");
  for ([[maybe_unused]] auto _ : state) benchmark::DoNotOptimize(sign_row(key, "main", 1, hash));
}
BENCHMARK(sign_a_row);

void check_a_rows_signature(benchmark::State& state) {
  const SigningKey key(SystemEntropy().bytes(32));
  const auto checker = VerifyKey::parse(key.public_key());
  const std::string hash = sha256("row");
  const std::string signature = sign_row(key, "main", 1, hash);
  for ([[maybe_unused]] auto _ : state) {
    benchmark::DoNotOptimize(row_is_signed(*checker, "main", 1, hash, signature));
  }
}
BENCHMARK(check_a_rows_signature);

}  // namespace
}  // namespace fairdeal
