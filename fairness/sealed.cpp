#include "fairness/sealed.h"

#include <numeric>

#include "fairness/draws.h"
#include "fairness/hash.h"
#include "fairness/shuffle.h"

namespace fairdeal {
namespace {

KeyedBlocks salts_of(std::string_view seed) { return {seed, "salt"}; }

std::string salt_at(const KeyedBlocks& salts, std::size_t index) {
  const Digest block = salts.at(index);
  return to_hex(std::span(block).first(salt_digits / 2));
}

}  // namespace

Deck sealed_order(std::string_view seed) { return per_hand_deck(seed, "deck"); }

std::string sealed_salt(std::string_view seed, std::size_t index) {
  return salt_at(salts_of(seed), index);
}

std::string sealed_leaf(std::string_view salt, Card card) {
  return Sha256().add(salt).add(":").add(to_text(card)).hex();
}

std::vector<std::string> sealed_leaves(std::string_view seed, const Deck& order) {
  const KeyedBlocks salts = salts_of(seed);
  std::vector<std::string> leaves;
  leaves.reserve(deck_size);
  for (std::size_t i = 0; i < deck_size; ++i) {
    leaves.push_back(sealed_leaf(salt_at(salts, i), order[i]));
  }
  return leaves;
}

std::string root_of_seed(std::string_view seed) {
  return root_of_leaves(sealed_leaves(seed, sealed_order(seed)));
}

std::string root_of_leaves(std::span<const std::string> leaves) {
  Sha256 root;
  std::string_view separator;
  for (const std::string& leaf : leaves) root.add(std::exchange(separator, ":")).add(leaf);
  return root.hex();
}

std::string sealed_commitment(std::string_view root0, std::string_view root1) {
  return Sha256().add(root0).add(":").add(root1).hex();
}

SealedDraw sealed_draw(std::string_view commitment, std::string_view joined_seeds) {
  WordDraws draws(KeyedBlocks(commitment, joined_seeds));
  SealedDraw draw{.played = static_cast<int>(draws.below(2))};
  std::iota(draw.position.begin(), draw.position.end(), std::uint8_t{0});
  draw.position = shuffled(draw.position, draws);
  return draw;
}

}  // namespace fairdeal
