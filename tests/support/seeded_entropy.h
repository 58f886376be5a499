#pragma once

#include <cstdint>
#include <random>

#include "fairness/entropy.h"

namespace fairdeal {

// The same seed gives the same bytes on every machine, so a failing test can be replayed.
class SeededEntropy final : public Entropy {
 public:
  explicit SeededEntropy(std::uint64_t seed = 1) : generator_(seed) {}

  void fill(std::span<std::uint8_t> bytes) override {
    std::uint64_t word = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i) {
      word = i % sizeof(word) == 0 ? generator_() : word >> 8;
      bytes[i] = static_cast<std::uint8_t>(word);
    }
  }

 private:
  std::mt19937_64 generator_;
};

}  // namespace fairdeal
