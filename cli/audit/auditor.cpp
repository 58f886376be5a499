#include "cli/audit/auditor.h"

#include <stdexcept>
#include <utility>

namespace fairdeal {
namespace {

// Enough work to pay for a thread.
constexpr std::size_t full_batch_bytes = 256 << 10;
constexpr std::size_t full_batch_rows = 256;

}  // namespace

Auditor::Auditor(AuditOptions options) : options_(std::move(options)) {
  report_.server_key = options_.server_key;
  report_.key_pinned = !options_.server_key.empty();
}

void Auditor::start_table(std::string table) {
  started_ = tables_announced_ = true;
  batch_.push_back({.text = std::move(table), .starts_table = true});
}

void Auditor::add(std::string_view row, std::int64_t line) {
  if (!std::exchange(started_, true)) read_first_row(row, line);
  batch_.push_back({.text = std::string(row), .line = line});
  batch_bytes_ += row.size();
  if (batch_bytes_ >= full_batch_bytes || batch_.size() >= full_batch_rows) send_batch();
}

AuditReport Auditor::finish() {
  send_batch();
  while (!working_.empty()) take_oldest_batch();
  end_chain();
  if (options_.receipts != nullptr) report_.receipts = options_.receipts->tally();
  return std::move(report_);
}

// The workers need the key before they start.
void Auditor::read_first_row(std::string_view row, std::int64_t line) {
  const AuditedRow first = audit_row(row, std::nullopt);
  if (first.row.seq == 0) {
    throw std::runtime_error(fmt::format("This is not a history: line {} is not a row. {}",
                                         std::max<std::int64_t>(line, 1), first.fault->reason));
  }
  const auto* open = first.record ? std::get_if<OpenRecord>(&first.record->details) : nullptr;
  if (open != nullptr && report_.server_key.empty()) report_.server_key = open->server_key;
}

void Auditor::send_batch() {
  auto work = [batch = std::exchange(batch_, {}), server_key = report_.server_key]() mutable {
    const std::optional<VerifyKey> key = VerifyKey::parse(server_key);
    for (Entry& entry : batch) {
      if (!entry.starts_table) entry.audited = audit_row(entry.text, key);
    }
    return std::move(batch);
  };
  batch_bytes_ = 0;
  const bool alone = options_.jobs == 1;
  working_.push_back(
      std::async(alone ? std::launch::deferred : std::launch::async, std::move(work)));
  if (alone || working_.size() > options_.jobs) take_oldest_batch();
}

void Auditor::take_oldest_batch() {
  const Batch batch = working_.front().get();
  working_.pop_front();
  for (const Entry& entry : batch) {
    const AuditedRow& audited = entry.audited;
    const bool opens_table = !tables_announced_ && audited.intact && audited.row.seq == 1 &&
                             !tables_.contains(audited.table);
    if (entry.starts_table) {
      begin_chain(entry.text);
      continue;
    }
    if (opens_table || !chain_) begin_chain(audited.table);
    take(audited, entry.line);
  }
}

void Auditor::take(const AuditedRow& audited, std::int64_t line) {
  if (!failed_) {
    const RowPlace place{audited.row.seq != 0 ? audited.row.seq : chain_->report().head.seq + 1,
                         line};
    try {
      chain_->add(audited, place);
      const auto* hand = std::get_if<HandRecord>(&audited.record->details);
      if (hand != nullptr && options_.on_hand) options_.on_hand(table_, *hand);
    } catch (const Fault& fault) {
      report_fault(fault, place);
    }
  }
  ends_unsigned_ = !audited.is_signed || audited.table != table_;
  if (options_.receipts == nullptr || forked_ || ends_unsigned_) return;
  if (!last_signed_ || audited.row.seq > last_signed_->seq) last_signed_ = audited.row;
  if (auto fault = options_.receipts->compare(audited, report_.server_key)) {
    fault->place.line = line;
    report_.faults.push_back(*fault);
    forked_ = true;
  }
}

void Auditor::begin_chain(const std::string& table) {
  end_chain();
  table_ = table;
  tables_.insert(table);
  chain_.emplace(table, report_.server_key, memory_, report_.remarks);
  last_signed_.reset();
  failed_ = forked_ = ends_unsigned_ = false;
}

void Auditor::end_chain() {
  if (!chain_) return;
  report_.tables.push_back(chain_->report());
  try {
    if (!failed_ && options_.on_table_end) options_.on_table_end(report_.tables.back());
  } catch (const Fault& fault) {
    report_fault(fault, {});
  }
  // A chain that ends in rows which the server did not sign has no known length.
  if (options_.receipts == nullptr || forked_ || ends_unsigned_) return;
  if (auto fault = options_.receipts->compare_end(table_, last_signed_, report_.server_key)) {
    report_.faults.push_back(*fault);
  }
}

void Auditor::report_fault(Fault fault, RowPlace place) {
  fault.table = table_;
  if (fault.place.seq == 0) fault.place = place;
  report_.faults.push_back(std::move(fault));
  failed_ = true;
}

}  // namespace fairdeal
