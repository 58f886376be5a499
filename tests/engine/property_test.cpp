#include <cstdlib>
#include <iostream>
#include <limits>
#include <map>

#include <gtest/gtest.h>

#include "tests/support/random_table.h"

// FAIRDEAL_HANDS sets the length of the run, and FAIRDEAL_SEED the first table's seed.
namespace fairdeal {
namespace {

constexpr int hands_per_table = 200;

std::int64_t setting(const char* name, std::int64_t fallback) {
  const char* text = std::getenv(name);
  return text != nullptr ? std::stoll(text) : fallback;
}

bool is_listed(const Options& options, Action action) {
  if (action.kind == ActionKind::fold) return true;
  if (action.kind == ActionKind::check) return options.call == no_chips;
  if (action.kind == ActionKind::call) return options.call > no_chips;
  return options.raise && options.raise->min_to <= action.to && action.to <= options.raise->max_to;
}

Chips total_of(std::span<const SeatStack> players) {
  Chips total;
  for (const SeatStack& player : players) total += player.stack;
  return total;
}

// How often the run met each hard case, so that it cannot pass by meeting none.
using Coverage = std::map<std::string_view, std::int64_t>;

// Plays one random table, and checks every step.
class Referee {
 public:
  Referee(std::uint64_t seed, Coverage& coverage) : dice_(seed), coverage_(coverage) {}

  void play_hand() {
    const Lineup previous = std::exchange(lineup_, table_.next_lineup());
    ASSERT_EQ(find_flaw(table_.rules(), lineup_), std::nullopt);
    if (!previous.players.empty()) check_blinds(previous.positions.big_blind);
    cards_ = deal(dice_.deck(), lineup_.players.size(), table_.rules().game.hole_cards);
    Hand hand(table_.rules(), lineup_);
    std::optional<Hand> before_showdown;
    for (int steps = 0; hand.phase() != HandPhase::over; ++steps) {
      ASSERT_LT(steps, 1000) << "the hand does not end";
      check_chips(hand);
      if (hand.phase() == HandPhase::betting) {
        check_options(hand);
        ASSERT_TRUE(hand.act(choose(hand.options())));
        continue;
      }
      if (hand.phase() == HandPhase::showdown && !before_showdown) before_showdown = hand;
      ASSERT_FALSE(hand.act({ActionKind::fold}));
      check_bets_are_level(hand);
      take_dealer_step(hand, lineup_, cards_);
    }
    check_outcome(hand);
    if (before_showdown) check_mucks_cost_nothing(*before_showdown, hand.outcome());
    table_.settle(hand.outcome());
  }

 private:
  Action choose(const Options& options) {
    if (!dice_.one_in(60)) return dice_.action(options);
    ++coverage_["timeouts"];
    table_.at(options.seat).sitting_out = true;
    return {options.call == no_chips ? ActionKind::check : ActionKind::fold};
  }

  void check_blinds(Seat last_big) {
    const Seat big = lineup_.positions.big_blind;
    EXPECT_NE(big, last_big) << "a big blind is repeated";
    std::array<bool, max_seats + 1> in_debt{};
    for (const Sitter& sitter : table_.sitters()) {
      const bool passed = is_between(last_big, sitter.seat, big);
      EXPECT_FALSE(passed && !sitter.sitting_out && sitter.stack > no_chips)
          << "a big blind is skipped";
      // After a stop, a seat may have changed hands unseen.
      in_debt[sitter.seat.number] = passed || (in_debt_[sitter.seat.number] && !table_.stopped());
    }
    for (const SeatStack& player : lineup_.players) {
      if (std::exchange(in_debt[player.seat.number], false)) check_debt_is_paid(player);
    }
    in_debt_ = in_debt;
    coverage_["dead buttons"] += is_dealt_in(lineup_.positions.button) ? 0 : 1;
    coverage_["dead small blinds"] += is_dealt_in(lineup_.positions.small_blind) ? 0 : 1;
  }

  // One whom the big blind passed plays again only for a big blind, or in a fresh start.
  void check_debt_is_paid(SeatStack player) {
    const bool posts = std::ranges::any_of(lineup_.posts, [&](Post post) {
      return post.seat == player.seat &&
             (post.kind == PostKind::big_blind || post.kind == PostKind::straddle);
    });
    coverage_["missed blinds posted"] += posts ? 1 : 0;
    if (posts || player.stack <= table_.rules().ante) return;
    const auto regulars = std::ranges::count_if(lineup_.players, [&](SeatStack other) {
      return other.seat != lineup_.positions.big_blind && played_last_[other.seat.number];
    });
    EXPECT_EQ(regulars, 0) << "seat " << player.seat.number << " dodged a big blind";
  }

  bool is_dealt_in(Seat seat) const {
    return std::ranges::binary_search(lineup_.players, seat, {}, &SeatStack::seat);
  }

  void check_chips(const Hand& hand) const {
    Chips total = hand.pot();
    for (const SeatStack& player : lineup_.players) {
      EXPECT_GE(hand.stack(player.seat), no_chips);
      total += hand.stack(player.seat);
    }
    EXPECT_EQ(total, total_of(lineup_.players));
  }

  void check_options(Hand& hand) {
    const Options options = hand.options();
    const Chips stack = hand.stack(options.seat);
    const Chips all_in = stack + hand.bet(options.seat);
    EXPECT_TRUE(!hand.folded(options.seat) && stack > no_chips && options.call <= stack);
    const auto [least, most] = options.raise.value_or(RaiseRange{all_in, all_in});
    EXPECT_TRUE(least <= most && most <= all_in);
    coverage_["raises barred"] += !options.raise && stack > options.call ? 1 : 0;

    const auto probe = [&](Action action) {
      if (is_listed(options, action)) {
        EXPECT_TRUE(Hand(hand).act(action));
      } else {
        EXPECT_FALSE(hand.act(action));
        EXPECT_TRUE(hand.options() == options && hand.stack(options.seat) == stack);
      }
    };
    for (const auto kind : {ActionKind::fold, ActionKind::check, ActionKind::call}) probe({kind});
    using Limits = std::numeric_limits<std::int64_t>;
    for (const std::int64_t to :
         {least.value - 1, least.value, most.value, most.value + 1, dice_.roll(0, all_in.value),
          (hand.bet(options.seat) + options.call).value, Limits::min(), Limits::max()}) {
      probe({ActionKind::raise, Chips{to}});
    }
  }

  void check_bets_are_level(const Hand& hand) const {
    Chips top;
    for (const SeatStack& player : lineup_.players) top = std::max(top, hand.bet(player.seat));
    for (const auto [seat, start] : lineup_.players) {
      EXPECT_TRUE(hand.folded(seat) || hand.stack(seat) == no_chips || hand.bet(seat) == top);
    }
  }

  void check_outcome(const Hand& hand) {
    const Outcome& outcome = hand.outcome();
    EXPECT_EQ(total_of(outcome.stacks) + outcome.rake, total_of(lineup_.players));
    EXPECT_LE(outcome.rake, hand.board().empty() ? no_chips : table_.rules().rake.cap);
    for (const Pot& pot : outcome.pots) check_pot(hand, pot);
    coverage_["side pots"] += std::ssize(outcome.pots) - 1;
    coverage_["raked hands"] += outcome.rake > no_chips ? 1 : 0;
    played_last_ = {};
    for (const SeatStack& player : lineup_.players) played_last_[player.seat.number] = true;
  }

  // The best eligible hands share it, to within a chip.
  void check_pot(const Hand& hand, const Pot& pot) {
    const auto rank = [&](Seat seat) {
      return best_hand(table_.rules().game, hole_of(lineup_, cards_, seat), cards_.board);
    };
    HandRank best;
    for (const Seat seat : pot.eligible) {
      EXPECT_FALSE(hand.folded(seat));
      best = std::max(best, rank(seat));
    }
    EXPECT_EQ(std::ssize(pot.winners), std::ranges::count(pot.eligible, best, rank));
    Chips paid = pot.rake;
    for (const auto [seat, amount] : pot.winners) {
      EXPECT_EQ(rank(seat), best);
      EXPECT_LE(pot.winners.front().amount - amount, Chips{1});
      paid += amount;
    }
    EXPECT_EQ(paid, pot.amount);
    coverage_["split pots"] += pot.winners.size() > 1 ? 1 : 0;
  }

  void check_mucks_cost_nothing(Hand hand, const Outcome& outcome) const {
    while (hand.phase() == HandPhase::showdown) {
      const Seat seat = hand.next_to_show();
      ASSERT_TRUE(hand.show(seat, hole_of(lineup_, cards_, seat)));
    }
    while (hand.phase() == HandPhase::dealing) take_dealer_step(hand, lineup_, cards_);
    EXPECT_EQ(hand.outcome(), outcome);
  }

  Dice dice_;
  Coverage& coverage_;
  RandomTable table_{dice_};
  Lineup lineup_;
  Deal cards_;
  std::array<bool, max_seats + 1> in_debt_{};  // by seat, kept apart from the engine's account
  std::array<bool, max_seats + 1> played_last_{};
};

TEST(RandomPlay, KeepsEveryRuleAtEveryStep) {
  const std::int64_t tables = setting("FAIRDEAL_HANDS", 60'000) / hands_per_table;
  const std::int64_t first_seed = setting("FAIRDEAL_SEED", 1);
  Coverage coverage;
  for (std::int64_t seed = first_seed; seed < first_seed + tables; ++seed) {
    Referee referee(seed, coverage);
    for (int hand = 1; hand <= hands_per_table; ++hand) {
      referee.play_hand();
      ASSERT_FALSE(HasFailure()) << "FAIRDEAL_SEED=" << seed << ", hand " << hand;
      ++coverage["hands"];
    }
  }
  EXPECT_EQ(coverage.size(), 9U);
  for (const auto& [what, times] : coverage) {
    std::cout << what << ": " << times << "\n";
    EXPECT_GT(times, 0) << what;
  }
}

// Any blinds, antes and bet sizes, as a hand recorded elsewhere may have.
Opening odd_opening(Dice& dice) {
  const int players = static_cast<int>(dice.roll(2, 5));
  const auto some_seat = [&] { return Seat{static_cast<int>(dice.roll(1, players))}; };
  Opening opening{games[dice.roll(0, 2)], {},          Chips{dice.roll(1, 4)},
                  Chips{dice.roll(1, 8)}, some_seat(), some_seat()};
  const Chips ante{dice.roll(0, 2)};
  for (int seat = 1; seat <= players; ++seat) {
    Entry entry{Seat{seat}, Chips{dice.roll(1, 12)}};
    entry.ante = std::min(ante, entry.stack);
    entry.full_blind = Chips{dice.roll(0, 1) * dice.roll(0, 4)};
    entry.blind = std::min(entry.full_blind, entry.stack - entry.ante);
    entry.dead = std::min(Chips{dice.roll(0, 1)}, entry.stack - entry.ante - entry.blind);
    opening.entries.push_back(entry);
  }
  return opening;
}

TEST(OddOpenings, EndWithEveryChipPaidToALiveHand) {
  for (std::uint64_t seed = 1; seed <= 20'000; ++seed) {
    Dice dice(seed);
    const Opening opening = odd_opening(dice);
    Lineup lineup;
    for (const Entry& entry : opening.entries) lineup.players.push_back({entry.seat, entry.stack});
    const Deal cards = deal(dice.deck(), lineup.players.size(), opening.game.hole_cards);
    Hand hand(opening);
    while (hand.phase() != HandPhase::over) {
      if (hand.phase() != HandPhase::betting) {
        take_dealer_step(hand, lineup, cards);
      } else {
        ASSERT_TRUE(hand.act(dice.one_in(3) ? Action{} : dice.action(hand.options()))) << seed;
      }
    }
    ASSERT_EQ(total_of(hand.outcome().stacks), total_of(lineup.players)) << seed;
    for (const Pot& pot : hand.outcome().pots) {
      for (const Payout payout : pot.winners) ASSERT_FALSE(hand.folded(payout.seat)) << seed;
    }
  }
}

}  // namespace
}  // namespace fairdeal
