#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

namespace fairdeal {

// The one source of randomness. The daemon has only SystemEntropy; tests bring a seeded one.
class Entropy {
 public:
  virtual ~Entropy() = default;

  virtual void fill(std::span<std::uint8_t> bytes) = 0;

  // `count` raw random bytes.
  std::string bytes(std::size_t count);

  // `count` random bytes, as twice as many lowercase hex digits.
  std::string hex(std::size_t count);
};

// The operating system's generator. It keeps no state, so threads may share one. If the kernel
// refuses, the process stops rather than deal.
class SystemEntropy final : public Entropy {
 public:
  void fill(std::span<std::uint8_t> bytes) override;
};

}  // namespace fairdeal
