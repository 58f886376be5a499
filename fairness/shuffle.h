#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "engine/card.h"
#include "fairness/entropy.h"

// The shuffles of docs/fairness.md. A seed here may be any text.
namespace fairdeal {

// "<table>-<nonce>".
std::string hand_id_of(std::string_view table, std::int64_t nonce);

std::string deck_hash(std::string_view hand_id, const Deck& deck);

Deck table_seed_deck(std::string_view server_seed, std::string_view table_seed, std::int64_t nonce);
Deck per_hand_deck(std::string_view server_seed, std::string_view joined_seeds);
Deck csprng_deck(Entropy& entropy);

// 2s to As, then hearts, diamonds and clubs: where every shuffle but table-seed's starts.
constexpr Deck ordered_deck() {
  Deck deck;
  for (std::uint8_t index = 0; index < deck_size; ++index) deck[index] = Card{index};
  return deck;
}

}  // namespace fairdeal
