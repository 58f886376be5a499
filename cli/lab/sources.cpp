#include "cli/lab/sources.h"

#include <cstdint>

#include "fairness/dealer.h"
#include "fairness/draws.h"
#include "fairness/hash.h"
#include "fairness/shuffle.h"

namespace fairdeal {
namespace {

// The default of rotate_after_hands.
constexpr std::int64_t hands_per_table_seed = 100;

// 51 words, or 52 in sealed, at eight to a block.
constexpr int blocks_per_word_shuffle = 7;

PlayerSeeds unchanging_seeds(Mode mode) {
  PlayerSeeds players;
  for (const int seat : {1, 2}) {
    const std::string seed(min_sealed_seed, static_cast<char>('0' + seat));
    if (has_commitments(mode)) players.seeds.push_back({Seat{seat}, seed});
    if (hashes_seeds_first(mode)) players.hashes.push_back({Seat{seat}, sha256(seed)});
  }
  return players;
}

void append_blocks(std::string& bytes, KeyedBlocks blocks, int count) {
  for (int i = 0; i < count; ++i) bytes += as_bytes(blocks.next());
}

// The blocks behind one table-seed period, or as many hands of another mode.
std::string keyed_bytes(Mode mode, Entropy& entropy) {
  const PlayerSeeds players = unchanging_seeds(mode);
  const std::string joined = joined_seeds(players.seeds);
  const std::string table_seed = table_seed_of(players.seeds);
  Dealer dealer(mode, entropy);
  std::string bytes;
  for (std::int64_t nonce = 1; nonce <= hands_per_table_seed; ++nonce) {
    if (mode == Mode::table_seed) {
      append_blocks(bytes, table_seed_blocks(dealer.state().seed, table_seed, nonce),
                    deck_size - 1);
      continue;
    }
    const std::string& key = mode == Mode::sealed ? dealer.seed_hash() : dealer.state().seed;
    append_blocks(bytes, KeyedBlocks(key, joined), blocks_per_word_shuffle);
    dealer.close_seeds();
    dealer.rotate(entropy);
  }
  return bytes;
}

}  // namespace

DeckSource dealt_decks(Mode mode, Entropy& entropy) {
  return [mode, &entropy, dealer = Dealer(mode, entropy), players = unchanging_seeds(mode),
          nonce = std::int64_t{0}]() mutable {
    ++nonce;
    const Deck deck = dealer.deal(hand_id_of("lab", nonce), nonce, players, entropy).deck;
    if (period_is_one_hand(mode) || nonce % hands_per_table_seed == 0) dealer.rotate(entropy);
    return deck;
  };
}

ByteSource raw_bytes(Mode mode, Entropy& entropy) {
  if (mode == Mode::csprng) return [&entropy] { return entropy.bytes(1 << 16); };
  return [mode, &entropy] { return keyed_bytes(mode, entropy); };
}

}  // namespace fairdeal
