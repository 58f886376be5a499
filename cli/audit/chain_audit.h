#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/audit/deal_audit.h"
#include "cli/audit/report.h"
#include "cli/audit/row_audit.h"

namespace fairdeal {

// Checks one table's rows against each other, in order.
class ChainAudit {
 public:
  ChainAudit(std::string table, std::string server_key, DealMemory& memory, Remarks& remarks);

  // Throws a Fault, after which no more rows may be added.
  void add(const AuditedRow& audited, RowPlace place);

  TableReport report() const;

 private:
  void audit_link(const AuditedRow& audited) const;
  void audit_record(const AuditedRow& audited, RowPlace place);
  void audit_big_blind(const HandRecord& hand) const;
  void remark_on(const HandRecord& hand);

  TableReport report_;
  std::string server_key_;
  DealMemory& memory_;
  Remarks& remarks_;
  std::optional<DealAudit> deals_;
  std::optional<Positions> last_positions_;
  std::vector<RecordedPlayer> last_players_;
};

}  // namespace fairdeal
