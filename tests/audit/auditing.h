#pragma once

#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "cli/audit/auditor.h"
#include "tests/support/history_maker.h"

namespace fairdeal {

using Lines = std::vector<std::string>;
using Records = std::vector<Record>;
using testing::HasSubstr;

inline constexpr std::array every_mode{Mode::table_seed, Mode::per_hand, Mode::sealed,
                                       Mode::csprng};
inline constexpr std::array provable_modes{Mode::table_seed, Mode::per_hand, Mode::sealed};

inline AuditReport audit_of(const Lines& lines, AuditOptions options = {}) {
  Auditor auditor(std::move(options));
  std::int64_t line = 0;
  for (const std::string& row : lines) auditor.add(row, ++line);
  return auditor.finish();
}

// The operator holds the key, so every link and signature is sound.
inline AuditReport audit_of(const Records& records) { return audit_of(signed_rows(records)); }

// "deck at 7: The …", a line for each fault.
inline std::string verdict(const AuditReport& report) {
  std::string text;
  for (const Fault& fault : report.faults) {
    text += fmt::format("{} at {}: {}\n", name_of(fault.check), fault.place.seq, fault.reason);
  }
  return report.passed() ? "passed" : text;
}

template <class Call>
std::string error_of(const Call& call) {
  try {
    call();
  } catch (const std::exception& error) {
    return error.what();
  }
  return "none";
}

}  // namespace fairdeal
