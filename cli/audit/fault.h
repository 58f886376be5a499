#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "engine/names.h"
#include "proto/printable.h"

namespace fairdeal {

// What failed. docs/auditing.md says what each one covers.
enum class Check {
  format,
  link,
  signature,
  order,
  commitment,
  deck,
  play,
  fork,
  shortened,
  receipt,
  ledger,
  audit_log,
};

constexpr auto names_of(Check) {
  return std::to_array<std::string_view>({"format", "link", "signature", "order", "commitment",
                                          "deck", "play", "fork", "shortened", "receipt", "ledger",
                                          "audit_log"});
}

struct RowPlace {
  std::int64_t seq = 0;   // 0 if the fault lies in no one row
  std::int64_t line = 0;  // 0 unless the row came from a file
};

// A check throws one, and the auditor adds where it was if the check did not say.
struct Fault {
  Check check = Check::format;
  std::string reason;  // a sentence, safe to print
  std::string table;
  RowPlace place;
  std::vector<std::string> proof;  // signed rows that anyone can hold against the server
};

template <class... Args>
Fault fault_in(Check check, fmt::format_string<Args...> reason, Args&&... args) {
  return {check, fmt::format(reason, std::forward<Args>(args)...)};
}

template <class... Args>
void demand(bool holds, Check check, fmt::format_string<Args...> reason, Args&&... args) {
  if (!holds) throw fault_in(check, reason, std::forward<Args>(args)...);
}

// A fault from a clause of the engine's or the dealer's, such as "the leaves are not 52 hashes".
Fault fault_from(Check check, std::string_view clause);

}  // namespace fairdeal
