#include "fairness/draws.h"

#include <cfloat>
#include <charconv>
#include <limits>

namespace fairdeal {

KeyedBlocks::KeyedBlocks(std::string_view key, std::string_view label) : hmac_(key) {
  hmac_.prefix(label).prefix(":");
}

Digest KeyedBlocks::at(std::uint64_t counter) const {
  std::array<char, 20> digits{};
  const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), counter).ptr;
  return hmac_({digits.data(), end});
}

KeyedBlocks table_seed_blocks(std::string_view server_seed, std::string_view table_seed,
                              std::int64_t nonce) {
  return {server_seed, std::string(table_seed) + ':' + std::to_string(nonce)};
}

std::array<std::uint8_t, 4 * deck_size> EntropyBlocks::next() {
  std::array<std::uint8_t, 4 * deck_size> block{};
  entropy_->fill(block);
  return block;
}

std::uint32_t scale_below(const Digest& block, std::uint32_t n) {
  static_assert(std::numeric_limits<double>::is_iec559 && FLT_EVAL_METHOD == 0,
                "wider intermediate results would deal other cards");
  std::uint64_t bits = 0;
  for (std::size_t i = 0; i < 7; ++i) bits = bits << 8 | block[i];
  const double fraction = static_cast<double>(bits >> 4) / 0x1p52;
  return static_cast<std::uint32_t>(fraction * n);
}

}  // namespace fairdeal
