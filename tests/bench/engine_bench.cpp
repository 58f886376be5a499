#include <vector>

#include <benchmark/benchmark.h>

#include "tests/support/random_hands.h"

namespace fairdeal {
namespace {

// Blinds, deal, random betting, showdown and payout. The decks are shuffled beforehand.
void play_six_seat_hands(benchmark::State& state, Game game) {
  const Rules rules{game, Chips{1}, Chips{2}};
  Dice dice(1);
  std::vector<Deck> decks(4096);
  for (Deck& deck : decks) deck = dice.deck();
  PerSeat<Sitter> sitters;
  for (int seat = 1; seat <= 6; ++seat) sitters.push_back({Seat{seat}, Chips{100 + 30 * seat}});

  std::optional<Positions> last;
  std::size_t hands = 0;
  double actions = 0;
  for ([[maybe_unused]] auto _ : state) {
    const Lineup lineup = next_hand(rules, last, false, sitters)->lineup;
    const Deal cards = deal(decks[hands++ % decks.size()], sitters.size(), game.hole_cards);
    Hand hand(rules, lineup);
    while (hand.phase() != HandPhase::over) {
      if (hand.phase() == HandPhase::betting) {
        INVARIANT(hand.act(dice.action(hand.options())));
        ++actions;
      } else {
        take_dealer_step(hand, lineup, cards);
      }
    }
    benchmark::DoNotOptimize(hand.outcome());
    last = lineup.positions;
  }
  state.SetItemsProcessed(state.iterations());
  state.counters["actions_per_hand"] = {actions, benchmark::Counter::kAvgIterations};
}
BENCHMARK_CAPTURE(play_six_seat_hands, nlhe, nlhe);
BENCHMARK_CAPTURE(play_six_seat_hands, flhe, flhe);
BENCHMARK_CAPTURE(play_six_seat_hands, plo, plo);

// From seven cards to a rank, on too many hands for the branch predictor to learn.
void rank_random_seven_cards(benchmark::State& state) {
  Dice dice(1);
  std::vector<std::array<Card, 7>> hands(1 << 18);
  for (auto& hand : hands) std::ranges::copy_n(dice.deck().begin(), 7, hand.begin());
  for ([[maybe_unused]] auto _ : state) {
    for (const auto& hand : hands) benchmark::DoNotOptimize(rank_cards(CardSet::of(hand)));
  }
  state.SetItemsProcessed(state.iterations() * std::ssize(hands));
}
BENCHMARK(rank_random_seven_cards);

}  // namespace
}  // namespace fairdeal
