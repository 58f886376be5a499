#include "cli/audit/fault.h"

#include <cctype>

namespace fairdeal {

Fault fault_from(Check check, std::string_view clause) {
  Fault fault = fault_in(check, "{}.", clause);
  fault.reason.front() = static_cast<char>(std::toupper(fault.reason.front()));
  return fault;
}

}  // namespace fairdeal
