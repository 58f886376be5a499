#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/audit/report.h"
#include "cli/audit/row_audit.h"
#include "cli/audit/scratch_map.h"

namespace fairdeal {

// Rows that players kept, of any tables and in any order, to hold a history against.
class Receipts {
 public:
  // Throws std::runtime_error unless `text` is a row whose hashes follow from its body.
  void add(std::string_view text, std::int64_t line);

  // For each signed row of the history, in order: a fault if a kept row differs from it.
  std::optional<Fault> compare(const AuditedRow& audited, std::string_view server_key);

  // A fault if a kept row lies beyond `last`, which is nothing for a table without rows.
  std::optional<Fault> compare_end(const std::string& table, const std::optional<Row>& last,
                                   std::string_view server_key) const;

  // The tables that have a row which `server_key` signed.
  std::vector<std::string> tables_of(std::string_view server_key) const;
  bool cover(const std::string& table) const { return newest_.contains(table); }
  const ReceiptTally& tally() const { return tally_; }

 private:
  ScratchMap kept_;
  std::map<std::string, Row> newest_;  // by table
  ReceiptTally tally_;
};

}  // namespace fairdeal
