#include "fairness/shuffle.h"

#include "fairness/draws.h"
#include "fairness/hash.h"

namespace fairdeal {
namespace {

constexpr Deck table_seed_start = [] {
  Deck deck;
  std::size_t next = 0;
  for (const char suit : std::string_view("hdcs")) {
    for (const char rank : std::string_view("A23456789TJQK")) {
      deck[next++] = Card::of(rank_letters.find(rank), suit_letters.find(suit));
    }
  }
  return deck;
}();

}  // namespace

std::string hand_id_of(std::string_view table, std::int64_t nonce) {
  return std::string(table) + '-' + std::to_string(nonce);
}

std::string deck_hash(std::string_view hand_id, const Deck& deck) {
  return Sha256().add(hand_id).add(":").add(to_text(deck, ",")).hex();
}

Deck table_seed_deck(std::string_view server_seed, std::string_view table_seed,
                     std::int64_t nonce) {
  return shuffled(table_seed_start, ScaledDraws{table_seed_blocks(server_seed, table_seed, nonce)});
}

Deck per_hand_deck(std::string_view server_seed, std::string_view joined_seeds) {
  return shuffled(ordered_deck(), WordDraws(KeyedBlocks(server_seed, joined_seeds)));
}

Deck csprng_deck(Entropy& entropy) {
  return shuffled(ordered_deck(), WordDraws(EntropyBlocks(entropy)));
}

}  // namespace fairdeal
