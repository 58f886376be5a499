#include "cli/audit/receipts.h"

#include <stdexcept>

namespace fairdeal {
namespace {

std::string receipt_name(std::string_view table, std::int64_t seq) {
  return fmt::format("{}:{}", table, seq);
}

bool was_signed(std::string_view server_key, std::string_view table, const Row& row) {
  const auto key = VerifyKey::parse(server_key);
  return key && row_is_signed(*key, table, row.seq, row.hash, row.signature);
}

// A row that the server never signed is no evidence against it.
Fault unsigned_receipt(const std::string& table, const Row& kept) {
  return {Check::receipt,
          "The receipt's row is not signed with this history's key. It was altered, it comes from "
          "another server, or the history was signed again with a new key.",
          table,
          {kept.seq}};
}

}  // namespace

void Receipts::add(std::string_view text, std::int64_t line) {
  const AuditedRow kept = audit_seal(text, std::nullopt);
  if (kept.fault) {
    throw std::runtime_error(
        fmt::format("Line {} of the receipt is not a sound row. {}", line, kept.fault->reason));
  }
  kept_.add(receipt_name(kept.table, kept.row.seq), ++tally_.rows, json_text(kept.row));
  Row& newest_row = newest_[kept.table];
  if (kept.row.seq > newest_row.seq) newest_row = kept.row;
}

std::optional<Fault> Receipts::compare(const AuditedRow& audited, std::string_view server_key) {
  if (!cover(audited.table)) return std::nullopt;
  const std::string name = receipt_name(audited.table, audited.row.seq);
  for (auto item = kept_.first(name); item; item = kept_.first(name, item->number + 1)) {
    const std::string row = json_text(audited.row);
    if (item->value != row) {
      const auto kept = read_json<Row>(item->value);
      if (!was_signed(server_key, audited.table, kept))
        return unsigned_receipt(audited.table, kept);
      if (kept.hash != audited.row.hash) {
        return Fault{Check::fork,
                     "The history has forked: the server signed two different rows under this "
                     "number, so it rewrote this row or an earlier one.",
                     audited.table,
                     {kept.seq},
                     {item->value, row}};
      }
    }
    ++tally_.matched;
  }
  return std::nullopt;
}

std::optional<Fault> Receipts::compare_end(const std::string& table, const std::optional<Row>& last,
                                           std::string_view server_key) const {
  const std::int64_t length = last ? last->seq : 0;
  if (!cover(table) || newest_.at(table).seq <= length) return std::nullopt;
  const Row& kept = newest_.at(table);
  if (!was_signed(server_key, table, kept)) return unsigned_receipt(table, kept);
  Fault fault{Check::shortened,
              fmt::format("The history is shortened: it has {} rows, and the server signed row {}. "
                          "Unless this copy is older than the receipt, rows were taken back.",
                          length, kept.seq),
              table,
              {kept.seq},
              {json_text(kept)}};
  if (last) fault.proof.push_back(json_text(*last));
  return fault;
}

std::vector<std::string> Receipts::tables_of(std::string_view server_key) const {
  std::vector<std::string> tables;
  for (const auto& [table, row] : newest_) {
    if (was_signed(server_key, table, row)) tables.push_back(table);
  }
  return tables;
}

}  // namespace fairdeal
