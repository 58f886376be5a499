#include "fairness/entropy.h"

#include <cerrno>

#include <sys/random.h>

#include "engine/invariant.h"
#include "fairness/hash.h"

namespace fairdeal {

std::string Entropy::bytes(std::size_t count) {
  std::string random(count, '\0');
  fill({reinterpret_cast<std::uint8_t*>(random.data()), count});
  return random;
}

std::string Entropy::hex(std::size_t count) { return to_hex(bytes(count)); }

void SystemEntropy::fill(std::span<std::uint8_t> bytes) {
  while (!bytes.empty()) {
    const ssize_t filled = getrandom(bytes.data(), bytes.size(), 0);
    if (filled < 0 && errno == EINTR) continue;
    INVARIANT(filled > 0);
    bytes = bytes.subspan(static_cast<std::size_t>(filled));
  }
}

}  // namespace fairdeal
