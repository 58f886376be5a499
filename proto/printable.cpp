#include "proto/printable.h"

#include <fmt/core.h>

namespace fairdeal {

std::string printable(std::string_view text) {
  std::string safe;
  for (const char byte : text) {
    if (byte >= ' ' && byte <= '~') {
      safe += byte;
    } else {
      safe += fmt::format("\\x{:02x}", static_cast<unsigned char>(byte));
    }
  }
  return safe;
}

}  // namespace fairdeal
