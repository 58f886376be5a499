// Values worked out by an independent implementation. CMake says where they are, if it finds them.
#include <gtest/gtest.h>

#ifdef FAIRDEAL_VECTORS

#include <algorithm>
#include <fstream>

#include <nlohmann/json.hpp>

#include "engine/deal.h"
#include "fairness/chain.h"
#include "fairness/check.h"
#include "fairness/dealer.h"
#include "fairness/draws.h"
#include "fairness/sealed.h"
#include "fairness/shuffle.h"

namespace fairdeal {
namespace {

using nlohmann::json;
using Texts = std::vector<std::string>;

std::vector<json> read_vectors(const std::string& name) {
  std::ifstream file(FAIRDEAL_VECTORS "/" + name);
  std::vector<json> vectors;
  while (file >> std::ws && !file.eof()) file >> vectors.emplace_back();
  EXPECT_FALSE(vectors.empty()) << name;
  return vectors;
}

std::string text_of(const json& value) { return value.get<std::string>(); }

Texts card_texts(std::span<const Card> cards) {
  Texts texts;
  for (const Card card : cards) texts.emplace_back(to_text(card));
  return texts;
}

std::vector<PlayerSeed> seeds_of(const json& vector) {
  std::vector<PlayerSeed> seeds;
  for (const json& seed : vector.at("player_seeds")) {
    seeds.push_back({Seat{static_cast<int>(seeds.size()) + 1}, text_of(seed)});
  }
  return seeds;
}

void expect_deal(const Deck& deck, const json& vector) {
  auto seats = vector.at("seats").get<std::vector<int>>();
  std::ranges::sort(seats);
  const Deal dealt = deal(deck, seats.size(), 2);
  for (std::size_t i = 0; i < seats.size(); ++i) {
    EXPECT_EQ(card_texts(dealt.holes[i]),
              vector.at("holes").at(std::to_string(seats[i])).get<Texts>());
  }
  EXPECT_EQ(card_texts(dealt.board), vector.at("board").get<Texts>());
}

TEST(Vectors, Shuffles) {
  for (const json& vector : read_vectors("shuffles.jsonl")) {
    const std::string server_seed = text_of(vector.at("server_seed"));
    const std::string client_seed = text_of(vector.at("client_seed"));
    const bool table_seed = vector.at("mode") == "table-seed";
    const Deck deck = table_seed ? table_seed_deck(server_seed, client_seed, vector.at("nonce"))
                                 : per_hand_deck(server_seed, client_seed);
    EXPECT_EQ(card_texts(deck), vector.at("deck").get<Texts>());
    EXPECT_EQ(deck_hash(text_of(vector.at("hand_id")), deck), text_of(vector.at("deck_hash")));
    expect_deal(deck, vector);
    if (!vector.contains("player_seeds")) continue;
    EXPECT_EQ((table_seed ? table_seed_of : joined_seeds)(seeds_of(vector)), client_seed);
  }
}

TEST(Vectors, FloatEdges) {
  for (const json& vector : read_vectors("float-edges.jsonl")) {
    Digest block{};
    std::ranges::copy(*from_hex(text_of(vector.at("hex13")) + "fff"), block.begin());
    EXPECT_EQ(scale_below(block, vector.at("n")), vector.at("below").get<std::uint32_t>());
  }
}

TEST(Vectors, Sealed) {
  for (const json& vector : read_vectors("sealed.jsonl")) {
    const auto seeds = vector.at("deck_seeds").get<Texts>();
    const int played = vector.at("played");
    Dealer dealer(
        {.mode = Mode::sealed, .seed = seeds[0] + seeds[1], .next_seed = seeds[1] + seeds[0]});
    EXPECT_EQ((Texts{root_of_seed(seeds[0]), root_of_seed(seeds[1])}),
              vector.at("roots").get<Texts>());
    EXPECT_EQ(dealer.seed_hash(), text_of(vector.at("commitment")));

    PlayerSeeds players{.seeds = seeds_of(vector)};
    for (const auto& [seat, seed] : players.seeds) players.hashes.push_back({seat, sha256(seed)});
    SystemEntropy unused;
    const Shuffled hand = dealer.deal("main-1", 1, players, unused);
    EXPECT_EQ(card_texts(hand.deck), vector.at("deck").get<Texts>());
    EXPECT_EQ(hand.proof.leaves, vector.at("leaves").get<Texts>());
    EXPECT_EQ(hand.proof.spare_seed, seeds[1 - played]);
    EXPECT_TRUE(SealedHand::check(hand.proof));
    EXPECT_TRUE(
        std::ranges::equal(sealed_draw(dealer.seed_hash(), joined_seeds(players.seeds)).position,
                           vector.at("position").get<std::vector<int>>()));
    expect_deal(hand.deck, vector);
    for (const auto& [card, salt] : vector.at("salts").items()) {
      EXPECT_EQ(dealer.salt(*parse_card(card)), text_of(salt));
    }
  }
}

TEST(Vectors, Chain) {
  const json vector = read_vectors("chain.json").at(0);
  const SigningKey key(*from_hex(text_of(vector.at("test_signing_key"))));
  EXPECT_EQ(key.public_key(), text_of(vector.at("rows").at(0).at("body").at("server_key")));
  Link link{.hash = std::string(genesis_hash)};
  for (const json& row : vector.at("rows")) {
    const int seq = row.at("seq");
    link = link_row(link.hash, text_of(vector.at("canonical_bodies").at(seq - 1)));
    EXPECT_EQ(link, (Link{text_of(row.at("body_hash")), text_of(row.at("hash"))}));
    EXPECT_EQ(sign_row(key, "main", seq, link.hash), text_of(row.at("signature")));
  }
}

}  // namespace
}  // namespace fairdeal

#else

TEST(Vectors, AreAbsent) { GTEST_SKIP() << "CMake found no test vectors"; }

#endif
