#pragma once

#include <cstdint>
#include <list>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "cli/audit/report.h"
#include "cli/audit/scratch_map.h"
#include "storage/archive.h"

namespace fairdeal {

// Checks that a ledger balances, and then that it agrees with each table's hands. Each call may
// throw a Fault.
class LedgerAudit {
 public:
  // Reads the whole ledger, and who is seated. Call it within a snapshot.
  LedgerAudit(const Archive& archive, const std::vector<StoredTable>& tables);

  const LedgerReport& report() const { return report_; }

  // A table's hands in order, then its end.
  void add(const StoredTable& table, const HandRecord& hand);
  void end(const StoredTable& table);

 private:
  struct Book {
    std::string currency;
    std::set<std::string> seated;
    Chips rake;  // that no hand has accounted for yet
  };

  // One player's chips at the table at hand.
  struct Stack {
    Chips chips;
    std::list<Chips> moves;  // buy-ins, top-ups and cash-outs that were read and not yet applied
  };

  void file_entry(const LedgerEntry& entry);
  void read_seats(const Archive& archive);
  void turn_to(const StoredTable& table);
  bool read_move();
  void play_with(const RecordedPlayer& player);

  LedgerReport report_;
  std::map<TableNumber, Book> books_;
  ScratchMap rakes_;  // by table and nonce
  ScratchMap moves_;  // by table and entry

  TableNumber table_;
  std::int64_t next_entry_ = 0;
  std::map<std::string, Stack> stacks_;
};

}  // namespace fairdeal
