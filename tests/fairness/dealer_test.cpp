#include "fairness/dealer.h"

#include <algorithm>
#include <functional>
#include <set>

#include <gmock/gmock.h>

#include "fairness/check.h"
#include "fairness/draws.h"
#include "fairness/hash.h"
#include "fairness/sealed.h"
#include "fairness/shuffle.h"
#include "tests/support/seeded_entropy.h"

namespace fairdeal {
namespace {

using testing::HasSubstr;

// Seats 2 and 5 send seeds. In sealed, seat 7 locks a hash and withholds its seed.
PlayerSeeds three_players(Mode mode) {
  PlayerSeeds players{.seeds = {{Seat{2}, std::string(32, 'b')}, {Seat{5}, std::string(32, 'a')}}};
  if (hashes_seeds_first(mode)) {
    for (const auto& [seat, seed] : players.seeds) players.hashes.push_back({seat, sha256(seed)});
    players.hashes.push_back({Seat{7}, sha256("never sent")});
  }
  return players;
}

struct DealingTable {
  explicit DealingTable(Mode mode) : dealer(mode, entropy) {}

  Shuffled deal() {
    ++nonce;
    return dealer.deal(hand_id_of("t", nonce), nonce, three_players(dealer.mode()), entropy);
  }
  std::optional<Reveal> rotate() { return dealer.rotate(entropy); }

  SeededEntropy entropy;
  Dealer dealer;
  std::int64_t nonce = 0;
};

template <class T>
std::string flaw_of(const Result<T, Flaw>& result) {
  return result ? "none" : std::string(result.error());
}

TEST(Seeds, APlayerSeedCannotHoldTheSeparator) {
  for (const std::string& good : {std::string("a"), std::string("Zz09_-"), std::string(64, 'x')}) {
    EXPECT_TRUE(is_player_seed(good, Mode::per_hand)) << good;
  }
  for (const std::string& bad :
       std::vector<std::string>{"", "a:b", "a b", "é", std::string(65, 'x')}) {
    EXPECT_FALSE(is_player_seed(bad, Mode::per_hand)) << bad;
  }
  EXPECT_FALSE(is_player_seed(std::string(31, 'x'), Mode::sealed));
  EXPECT_TRUE(is_player_seed(std::string(32, 'x'), Mode::sealed));
}

TEST(Seeds, AreJoinedInByteOrderAndEqualOnesAreKept) {
  const std::vector<PlayerSeed> seeds{
      {Seat{1}, "a"}, {Seat{2}, "Z"}, {Seat{3}, "a"}, {Seat{4}, "-"}};
  EXPECT_EQ(joined_seeds(seeds), "-:Z:a:a");
  EXPECT_EQ(joined_seeds({}), "");
}

TEST(Draws, ScaleInDoublesWhereIntegersWouldGive48) {
  EXPECT_EQ(scale_below({0xf1, 0x3b, 0x13, 0xb1, 0x3b, 0x13, 0xb0}, 52), 49U);
  EXPECT_EQ(scale_below({0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff}, 52), 51U);
}

TEST(Draws, SkipWordsFromTheLastWholeMultipleUp) {
  struct TwoWords {
    // 2^32 - 48 is the last multiple of 52.
    std::array<std::uint8_t, 8> next() { return {0xff, 0xff, 0xff, 0xd0, 0xff, 0xff, 0xff, 0xcf}; }
  };
  WordDraws draws(TwoWords{});
  EXPECT_EQ(draws.below(52), 51U);
  EXPECT_EQ(draws.below(52), 51U);
  EXPECT_EQ(draws.below(32), 16U);
}

class EveryMode : public testing::TestWithParam<Mode> {};

INSTANTIATE_TEST_SUITE_P(Dealer, EveryMode,
                         testing::Values(Mode::table_seed, Mode::per_hand, Mode::sealed,
                                         Mode::csprng));

TEST_P(EveryMode, DealsWholeNewDecksWithWellFormedProofs) {
  DealingTable table(GetParam());
  std::set<Deck> decks;
  for (int i = 0; i < 20; ++i) {
    const Shuffled hand = table.deal();
    EXPECT_TRUE(std::ranges::is_permutation(hand.deck, ordered_deck()));
    EXPECT_TRUE(decks.insert(hand.deck).second);
    EXPECT_EQ(flaw_of(check_form(hand.proof)), "none");
    if (period_is_one_hand(GetParam())) {
      EXPECT_EQ(table.rotate().has_value(), reveals_seed(GetParam()));
    }
  }
}

TEST_P(EveryMode, CommitsBeforeItAcceptsSeeds) {
  DealingTable table(GetParam());
  const std::string current = table.dealer.seed_hash();
  const std::string next = table.dealer.next_seed_hash();
  EXPECT_EQ(current != next, has_commitments(GetParam()));
  EXPECT_EQ(table.dealer.accepting(), current);
  table.dealer.close_seeds();
  EXPECT_EQ(table.dealer.accepting(), next);
  EXPECT_EQ(table.deal().proof.seed_hash.value_or(""), current);
  table.rotate();
  EXPECT_EQ(table.dealer.seed_hash(), next);
  EXPECT_EQ(table.dealer.accepting(), next);
  EXPECT_FALSE(table.dealer.has_dealt());
  EXPECT_EQ(std::set({current, next, table.dealer.next_seed_hash()}).size(),
            has_commitments(GetParam()) ? 3U : 1U);
}

TEST_P(EveryMode, DealsTheSameThoughRestartedAtEveryStep) {
  DealingTable steady(GetParam());
  DealingTable restarted(GetParam());
  const auto restart = [&restarted] { restarted.dealer = Dealer(restarted.dealer.state()); };
  for (int i = 1; i <= 9; ++i) {
    restart();
    const Shuffled expected = steady.deal();
    const Shuffled hand = restarted.deal();
    EXPECT_EQ(hand.deck, expected.deck);
    EXPECT_EQ(hand.proof, expected.proof);
    restart();
    if (GetParam() == Mode::sealed) {
      EXPECT_EQ(restarted.dealer.salt(hand.deck[51]), steady.dealer.salt(hand.deck[51]));
    }
    if (!period_is_one_hand(GetParam()) && i % 3 != 0) continue;
    steady.rotate();
    restarted.rotate();
  }
}

TEST(DealerDeathTest, StopsRatherThanReuseOrRerollASeed) {
  DealingTable table(Mode::per_hand);
  EXPECT_DEATH(table.rotate(), "seeds_closed");
  table.deal();
  EXPECT_DEATH(table.deal(), "period_is_one_hand");
}

TEST(TableSeed, OnlyThePeriodsFirstHandTakesSeeds) {
  DealingTable table(Mode::table_seed);
  const Shuffled first = table.deal();
  const Shuffled second =
      table.dealer.deal("t-2", 2, {.seeds = {{Seat{1}, "late"}}}, table.entropy);
  EXPECT_EQ(first.proof.table_seed, sha256(std::string(32, 'a') + ':' + std::string(32, 'b')));
  EXPECT_EQ(second.proof.table_seed, first.proof.table_seed);
  EXPECT_FALSE(second.proof.player_seeds);

  const Reveal reveal = *table.rotate();
  EXPECT_EQ(reveal.first_nonce, 1);
  EXPECT_EQ(reveal.last_nonce, 2);
  EXPECT_EQ(*rebuild_deck(first.proof, "t-1", 1, reveal.server_seed), first.deck);
  EXPECT_EQ(*rebuild_deck(second.proof, "t-2", 2, reveal.server_seed), second.deck);
  EXPECT_THAT(flaw_of(rebuild_deck(first.proof, "t-1", 2, reveal.server_seed)),
              HasSubstr("deck hash"));
  HandProof forged = first.proof;
  forged.player_seeds->pop_back();
  EXPECT_THAT(flaw_of(check_form(forged)), HasSubstr("table seed"));
}

TEST(PerHand, ARevealProvesTheDeckAndNoOther) {
  DealingTable table(Mode::per_hand);
  Shuffled hand = table.deal();
  const std::string seed = table.rotate()->server_seed;
  const auto flaw = [&hand](const std::string& revealed) {
    return flaw_of(rebuild_deck(hand.proof, "t-1", 1, revealed));
  };
  EXPECT_EQ(*rebuild_deck(hand.proof, "t-1", 1, seed), hand.deck);
  EXPECT_THAT(flaw(sha256("another")), HasSubstr("commitment"));
  hand.proof.player_seeds->front().seed = "swapped";
  EXPECT_THAT(flaw(seed), HasSubstr("deck hash"));
  hand.proof.player_seeds.reset();
  EXPECT_THAT(flaw(seed), HasSubstr("do not fit the mode"));
}

TEST(PerHand, ASeedSoLongThatItsCommitmentIsTheKeyIsRefused) {
  const std::string seed(66, 'a');
  const HandProof proof{.mode = Mode::per_hand,
                        .deck_hash = deck_hash("t-1", per_hand_deck(seed, "")),
                        .seed_hash = sha256(seed),
                        .next_seed_hash = sha256("next"),
                        .player_seeds = std::vector<PlayerSeed>()};
  EXPECT_THAT(flaw_of(rebuild_deck(proof, "t-1", 1, seed)), HasSubstr("not 64"));
}

TEST(Sealed, ASaltProvesOneCardInOnePlace) {
  DealingTable table(Mode::sealed);
  std::set<int> played;
  for (int i = 0; i < 8; ++i) {
    const Shuffled hand = table.deal();
    played.insert(table.dealer.state().played);
    EXPECT_EQ(hand.proof.withheld, std::vector{Seat{7}});
    const SealedHand checked = *SealedHand::check(hand.proof);
    EXPECT_EQ(sealed_commitment(checked.roots()[0], checked.roots()[1]), hand.proof.seed_hash);
    for (std::size_t k = 0; k < deck_size; ++k) {
      const std::string salt = table.dealer.salt(hand.deck[k]);
      EXPECT_TRUE(checked.proves(k, hand.deck[k], salt));
      EXPECT_FALSE(checked.proves(k + 1, hand.deck[k], salt));
      EXPECT_FALSE(checked.proves(k, hand.deck[(k + 1) % deck_size], salt));
    }
    table.rotate();
  }
  EXPECT_EQ(played.size(), 2U);
}

TEST(Sealed, ASpareThatGivesAwayThePlayedDeckIsRefused) {
  DealingTable table(Mode::sealed);
  DealerState twins = table.dealer.state();
  twins.seed = sha256("twin") + sha256("twin");
  table.dealer = Dealer(twins);
  EXPECT_THAT(flaw_of(SealedHand::check(table.deal().proof)), HasSubstr("same seed"));
}

TEST(Sealed, EveryChangeToAProofIsCaught) {
  DealingTable table(Mode::sealed);
  const HandProof honest = table.deal().proof;
  const std::string played_seed =
      table.dealer.state().seed.substr(table.dealer.state().played == 0 ? 0 : 64, 64);
  const auto play_the_spare = [&played_seed](HandProof& p) {
    p.leaves = sealed_leaves(*p.spare_seed, sealed_order(*p.spare_seed));
    p.spare_seed = played_seed;
  };
  const std::vector<std::pair<std::string, std::function<void(HandProof&)>>> forgeries{
      {"not the one that the seeds chose", play_the_spare},
      {"match the commitment", [](HandProof& p) { std::ranges::reverse(*p.leaves); }},
      {"match the commitment", [](HandProof& p) { p.spare_seed = sha256("another"); }},
      {"not 52 hashes", [](HandProof& p) { p.leaves->pop_back(); }},
      {"not 52 hashes", [](HandProof& p) { p.leaves->front() += ":"; }},
      {"hash locked", [](HandProof& p) { p.player_seeds->front().seed[0] = 'c'; }},
      {"hash locked", [](HandProof& p) { p.player_seeds->back().seat = Seat{7}; }},
      {"seed is malformed", [](HandProof& p) { p.player_seeds->front().seed = "short"; }},
      {"seat order", [](HandProof& p) { p.player_seeds->push_back(p.player_seeds->back()); }},
      {"seat order", [](HandProof& p) { p.seed_hashes->back().seat = Seat{5}; }},
      {"withheld", [](HandProof& p) { p.player_seeds->pop_back(); }},
      {"withheld", [](HandProof& p) { p.withheld->clear(); }},
      {"not 64", [](HandProof& p) { p.next_seed_hash = "soon"; }},
      {"fit the mode", [](HandProof& p) { p.spare_seed.reset(); }},
      {"fit the mode", [](HandProof& p) { p.deck_hash = sha256(""); }},
  };
  for (const auto& [flaw, forge] : forgeries) {
    HandProof forged = honest;
    forge(forged);
    EXPECT_THAT(flaw_of(SealedHand::check(forged)), HasSubstr(flaw));
  }
}

}  // namespace
}  // namespace fairdeal
