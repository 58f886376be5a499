#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <unordered_set>

#include "tests/support/seeded_entropy.h"

namespace fairdeal::sim {

// The room's randomness. It remembers every seed, token and key that was drawn, to know them again.
class Secrets final : public Entropy {
 public:
  explicit Secrets(std::uint64_t seed) : source_(seed) {}

  void fill(std::span<std::uint8_t> bytes) override;

  // Throws if one stands anywhere but in a field that is there to reveal it.
  void check_message(std::string_view text) const;
  // Those that a row of history reveals are secrets no more.
  void forget_revealed(std::string_view row);
  // Throws if a file there holds one.
  void check_files(const std::filesystem::path& directory) const;

 private:
  // Calls `visit` with each one that `text` holds, and the text before it.
  void each_in(std::string_view text, const auto& visit) const;

  SeededEntropy source_;
  std::unordered_set<std::string> drawn_;  // in hex
};

}  // namespace fairdeal::sim
