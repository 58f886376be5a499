#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <future>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "cli/audit/chain_audit.h"
#include "cli/audit/receipts.h"

namespace fairdeal {

struct AuditOptions {
  std::string server_key;        // empty means the one that the first row states
  Receipts* receipts = nullptr;  // optional
  unsigned jobs = 1;             // threads; with 1, all is done on the caller's

  // For further checks of a table whose rows are sound so far. Either may throw a Fault.
  std::function<void(const std::string& table, const HandRecord&)> on_hand;
  std::function<void(const TableReport&)> on_table_end;
};

// Audits whole chains, one after another. Worker threads take rows in batches, and the caller's
// thread links the results in order, so the report is the same whatever their number. A table's
// first fault ends its checks, but for those of the receipts.
class Auditor {
 public:
  explicit Auditor(AuditOptions options);

  // Says that the rows from now on are those of `table`. Without it, each `open` row starts one.
  void start_table(std::string table);

  // `line` is 0 unless the row comes from a file. Throws std::runtime_error if no table was started
  // and the first row is no row at all.
  void add(std::string_view row, std::int64_t line = 0);

  // Whether a fault was found, and no receipt waits for a later row.
  bool has_failed() const { return !report_.passed() && options_.receipts == nullptr; }

  AuditReport finish();

 private:
  struct Entry {
    std::string text;  // a row, or the id of a table that starts here
    std::int64_t line = 0;
    bool starts_table = false;
    AuditedRow audited;
  };
  using Batch = std::vector<Entry>;

  void read_first_row(std::string_view row, std::int64_t line);
  void send_batch();
  void take_oldest_batch();
  void take(const AuditedRow& audited, std::int64_t line);
  void begin_chain(const std::string& table);
  void end_chain();
  void report_fault(Fault fault, RowPlace place);

  AuditOptions options_;
  AuditReport report_;
  DealMemory memory_;
  bool started_ = false;
  bool tables_announced_ = false;
  std::set<std::string> tables_;

  Batch batch_;
  std::size_t batch_bytes_ = 0;
  std::deque<std::future<Batch>> working_;

  // Of the table at hand.
  std::string table_;
  std::optional<ChainAudit> chain_;
  std::optional<Row> last_signed_;
  bool failed_ = false;
  bool forked_ = false;
  bool ends_unsigned_ = false;
};

}  // namespace fairdeal
