#include "cli/audit/fault.h"

#include <cctype>

#include <fmt/format.h>

namespace fairdeal {

Fault fault_from(Check check, std::string_view clause) {
  Fault fault = fault_in(check, "{}.", clause);
  fault.reason.front() = static_cast<char>(std::toupper(fault.reason.front()));
  return fault;
}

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
