#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>

#include "engine/card.h"
#include "fairness/entropy.h"
#include "fairness/hash.h"

// From random bytes to a shuffled list. A source of draws has `below(n)`, from 0 to n - 1.
namespace fairdeal {

// hmac(key, label + ":" + counter), for counter 0, 1, 2 and so on.
class KeyedBlocks {
 public:
  KeyedBlocks(std::string_view key, std::string_view label);

  Digest at(std::uint64_t counter) const;
  Digest next() { return at(counter_++); }

 private:
  Hmac hmac_;
  std::uint64_t counter_ = 0;
};

KeyedBlocks table_seed_blocks(std::string_view server_seed, std::string_view table_seed,
                              std::int64_t nonce);

// One block is almost always enough for a deck, so a shuffle costs one system call.
class EntropyBlocks {
 public:
  explicit EntropyBlocks(Entropy& entropy) : entropy_(&entropy) {}

  std::array<std::uint8_t, 4 * deck_size> next();

 private:
  Entropy* entropy_;
};

// Reads blocks as big-endian 32-bit words, and skips those that would favour the low results.
template <class Blocks>
class WordDraws {
 public:
  explicit WordDraws(Blocks blocks) : blocks_(std::move(blocks)) {}

  std::uint32_t below(std::uint32_t n) {
    const std::uint64_t limit = (std::uint64_t{1} << 32) / n * n;
    std::uint32_t word = next_word();
    while (word >= limit) word = next_word();
    return word % n;
  }

 private:
  std::uint32_t next_word() {
    if (used_ == block_.size()) {
      block_ = blocks_.next();
      used_ = 0;
    }
    std::uint32_t word = 0;
    for (int i = 0; i < 4; ++i) word = word << 8 | block_[used_++];
    return word;
  }

  Blocks blocks_;
  decltype(std::declval<Blocks>().next()) block_{};
  std::size_t used_ = block_.size();
};

// Scales the first 52 bits of `block` to below `n`, in IEEE doubles as the contract demands:
// exact integer arithmetic differs on rare values.
std::uint32_t scale_below(const Digest& block, std::uint32_t n);

// table-seed spends a block on each draw.
struct ScaledDraws {
  KeyedBlocks blocks;

  std::uint32_t below(std::uint32_t n) { return scale_below(blocks.next(), n); }
};

// Fisher-Yates.
template <class Item, class Draws>
std::array<Item, deck_size> shuffled(std::array<Item, deck_size> items, Draws&& draws) {
  for (std::uint32_t i = deck_size - 1; i > 0; --i) std::swap(items[i], items[draws.below(i + 1)]);
  return items;
}

}  // namespace fairdeal
