#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "cli/audit/fault.h"
#include "engine/chips.h"
#include "fairness/mode.h"
#include "proto/row.h"

namespace fairdeal {

// Each nonce counts once.
struct HandTally {
  std::int64_t proved = 0;
  std::int64_t awaiting_reveal = 0;
  std::int64_t not_checkable = 0;  // csprng: the play is checked, and the deck cannot be
  std::int64_t voided = 0;

  std::int64_t total() const { return proved + awaiting_reveal + not_checkable + voided; }

  friend bool operator==(const HandTally&, const HandTally&) = default;
};

// A table's chain, as far as it is sound.
struct TableReport {
  std::string table;
  std::optional<Mode> mode;
  ChainHead head;
  bool closed = false;
  HandTally hands;
};

// Things that an honest table may do and a dishonest one could hide behind, counted by player.
struct Remarks {
  std::map<std::string, std::int64_t> withheld;       // sealed seeds
  std::map<std::string, std::int64_t> shrunk_stacks;  // from one hand to the next
};

struct ReceiptTally {
  std::int64_t rows = 0;
  std::int64_t matched = 0;
};

struct CurrencyReport {
  Chips issued;  // by the mint and the operator
  Chips in_wallets;
  Chips on_tables;
  Chips rake;
};

struct LedgerReport {
  std::int64_t entries = 0;
  std::map<std::string, CurrencyReport> currencies;
};

struct AuditReport {
  std::string server_key;
  bool key_pinned = false;
  std::vector<TableReport> tables;
  Remarks remarks;
  std::optional<ReceiptTally> receipts;
  std::optional<LedgerReport> ledger;
  std::optional<std::int64_t> audit_log_entries;
  std::vector<Fault> faults;

  bool passed() const { return faults.empty(); }
  std::int64_t rows() const;
  HandTally hands() const;
};

// Both end in a newline.
std::string report_text(const AuditReport& report);
std::string report_json(const AuditReport& report);

}  // namespace fairdeal
