#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "cli/audit/fault.h"
#include "cli/audit/hand_audit.h"
#include "proto/row.h"

namespace fairdeal {

// A row after the checks that need no other row. They are nearly all of an audit's work, and any
// thread can do them.
struct AuditedRow {
  Row row;
  std::string table;
  bool intact = false;  // it is a row, and its hashes follow from its body
  bool is_signed = false;
  std::optional<Record> record;  // there unless `fault` says why not
  DealClaims claims;             // for a hand or a void
  std::optional<Fault> fault;    // the first one found, leaving the signature aside
};

// Reads a row and checks its hashes, and its signature if there is a key.
AuditedRow audit_seal(std::string_view text, const std::optional<VerifyKey>& key);

// Checks its body too.
AuditedRow audit_row(std::string_view text, const std::optional<VerifyKey>& key);

}  // namespace fairdeal
