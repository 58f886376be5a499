#include "cli/audit/audit.h"

#include <algorithm>
#include <memory>
#include <stdexcept>

#include "cli/audit/auditor.h"
#include "cli/audit/ledger_audit.h"
#include "cli/audit/row_source.h"

namespace fairdeal {
namespace {

struct EnoughRead {};

std::unique_ptr<Receipts> read_receipts(const AuditRequest& request) {
  if (request.receipt_files.empty()) return nullptr;
  auto receipts = std::make_unique<Receipts>();
  for (const std::string& file : request.receipt_files) {
    const std::int64_t before = receipts->tally().rows;
    each_row_in_file(file, [&](std::string_view row, auto line) { receipts->add(row, line); });
    if (receipts->tally().rows == before) {
      throw std::runtime_error(fmt::format("The receipt {} is empty.", file));
    }
  }
  return receipts;
}

// Receipts that were compared with nothing must not look like a pass.
void require_a_match(const AuditReport& report) {
  if (report.passed() && report.receipts && report.receipts->matched == 0) {
    throw std::runtime_error("The receipt holds no row of this history: it is another table's.");
  }
}

// A data directory at one instant. Rows never change, so they can be read afterwards.
struct DataSnapshot {
  std::vector<StoredTable> tables;
  std::vector<std::int64_t> lengths;
  std::int64_t rows = 0;
  std::optional<LedgerAudit> ledger;  // unless it does not balance
  std::vector<Fault> faults;

  explicit DataSnapshot(const Archive& archive) {
    archive.snapshot([&] {
      each_table(archive, [&](const StoredTable& table) {
        const auto head = archive.history().head(table.number);
        tables.push_back(table);
        rows += lengths.emplace_back(head ? head->seq : 0);
      });
      try {
        ledger.emplace(archive, tables);
      } catch (const Fault& fault) {
        faults.push_back(fault);
      }
    });
  }
};

// The options that hold each table's rows against the rest of the data.
AuditOptions options_for(DataSnapshot& data) {
  auto by_id = std::make_shared<std::map<std::string, const StoredTable*>>();
  for (const StoredTable& table : data.tables) (*by_id)[table.id] = &table;
  AuditOptions options;
  options.on_hand = [&data, by_id](const std::string& id, const HandRecord& hand) {
    if (data.ledger) data.ledger->add(*by_id->at(id), hand);
  };
  options.on_table_end = [&data, by_id](const TableReport& chain) {
    const StoredTable& table = *by_id->at(chain.table);
    demand(chain.head.seq > 0, Check::order, "The table has no history.");
    demand(chain.closed == table.closed.has_value(), Check::order,
           "The table is {}, and its history says otherwise.", table.closed ? "closed" : "open");
    if (data.ledger) data.ledger->end(table);
  };
  return options;
}

void check_audit_log(const Archive& archive, AuditReport& report) {
  const AuditLogCheck log = archive.audit_log().check();
  report.audit_log_entries = log.entries;
  if (!log.broken_at) return;
  report.faults.push_back(
      fault_in(Check::audit_log, "The audit log's chain breaks at entry {}.", *log.broken_at));
}

// A data directory holds all of its server's tables.
void check_lost_tables(const Receipts& receipts, AuditReport& report) {
  for (const std::string& table : receipts.tables_of(report.server_key)) {
    if (std::ranges::count(report.tables, table, &TableReport::table) != 0) continue;
    report.faults.push_back(*receipts.compare_end(table, std::nullopt, report.server_key));
  }
}

}  // namespace

AuditReport audit_history(const std::string& file_or_url, const AuditRequest& request) {
  const std::unique_ptr<Receipts> receipts = read_receipts(request);
  Auditor auditor({request.server_key, receipts.get(), request.jobs});
  std::error_code unsized;
  const auto size = static_cast<double>(std::filesystem::file_size(file_or_url, unsized));
  std::int64_t rows = 0;
  double bytes = 0;
  const auto take = [&](std::string_view row, std::int64_t line) {
    auditor.add(row, line);
    bytes += static_cast<double>(row.size() + 1);
    request.progress(++rows, unsized ? std::nullopt : std::optional(std::min(bytes / size, 1.0)));
    if (auditor.has_failed()) throw EnoughRead{};
  };

  std::exception_ptr unread;
  try {
    each_row(file_or_url, take, request.ca_file);
  } catch (const EnoughRead&) {
    return auditor.finish();
  } catch (const std::runtime_error&) {
    unread = std::current_exception();
  }
  // A bad row is worth more than the news that reading failed after it.
  AuditReport report = auditor.finish();
  if (unread) {
    std::erase_if(report.faults,
                  [](const Fault& fault) { return fault.check == Check::shortened; });
    if (report.passed()) std::rethrow_exception(unread);
  }
  if (rows == 0) throw std::runtime_error("The history is empty, so nothing is proved.");
  require_a_match(report);
  return report;
}

AuditReport audit_data(const std::filesystem::path& directory, const AuditRequest& request) {
  const std::unique_ptr<Receipts> receipts = read_receipts(request);
  const Archive archive({.directory = directory});
  DataSnapshot data(archive);
  AuditOptions options = options_for(data);
  options.server_key = request.server_key.empty() ? archive.server_key() : request.server_key;
  options.receipts = receipts.get();
  options.jobs = request.jobs;

  Auditor auditor(options);
  std::int64_t rows = 0;
  const auto take = [&](const StoredRow& row) {
    auditor.add(row.text);
    ++rows;
    request.progress(rows, static_cast<double>(rows) / static_cast<double>(data.rows));
  };
  for (std::size_t i = 0; i < data.tables.size(); ++i) {
    auditor.start_table(data.tables[i].id);
    each_stored_row(archive, data.tables[i].number, take, data.lengths[i]);
  }

  AuditReport report = auditor.finish();
  report.key_pinned = !request.server_key.empty();
  if (data.ledger) report.ledger = data.ledger->report();
  report.faults.insert(report.faults.end(), data.faults.begin(), data.faults.end());
  check_audit_log(archive, report);
  if (receipts) check_lost_tables(*receipts, report);
  if (report.passed() && rows == 0) {
    throw std::runtime_error("The data holds no table, so nothing is proved.");
  }
  require_a_match(report);
  return report;
}

}  // namespace fairdeal
