#include "cli/audit/report.h"

#include <algorithm>

#include <fmt/format.h>

namespace fairdeal {

static void write_fields(JsonObject& json, const HandTally& hands) {
  json.field("hands", hands.total()).field("proved", hands.proved);
  json.field("awaiting_reveal", hands.awaiting_reveal).field("not_checkable", hands.not_checkable);
  json.field("voided", hands.voided);
}

static void write_fields(JsonObject& json, const TableReport& table) {
  json.field("table", table.table).field("mode", table.mode).field("rows", table.head.seq);
  json.field("head", table.head.hash).field("closed", table.closed);
  write_fields(json, table.hands);
}

static void write_fields(JsonObject& json, const Fault& fault) {
  json.field("check", fault.check).field_if_set("table", fault.table);
  json.field_if_set("seq", fault.place.seq).field_if_set("line", fault.place.line);
  json.field("reason", fault.reason);
  if (fault.proof.empty()) return;
  json.field("proof", [&](JsonArray& rows) {
    for (const std::string& row : fault.proof) rows.add(RawJson{row});
  });
}

static void write_fields(JsonObject& json, const ReceiptTally& receipts) {
  json.field("rows", receipts.rows).field("matched", receipts.matched);
}

static void write_fields(JsonObject& json, const CurrencyReport& currency) {
  json.field("issued", currency.issued).field("in_wallets", currency.in_wallets);
  json.field("on_tables", currency.on_tables).field("rake", currency.rake);
}

static void write_fields(JsonObject& json, const LedgerReport& ledger) {
  json.field("entries", ledger.entries).field("currencies", ledger.currencies);
}

namespace {

// --json has the rest.
constexpr std::size_t most_listed = 10;

std::string counted(std::int64_t count, std::string_view one, std::string_view many) {
  return fmt::format("{} {}", count, count == 1 ? one : many);
}

std::string labelled(std::string_view label, std::string_view value) {
  return fmt::format("{:<16}{}\n", label, value);
}

std::string fault_text(const Fault& fault) {
  std::string place;
  if (!fault.table.empty()) place += " at table " + printable(fault.table);
  if (fault.place.seq != 0)
    place += fmt::format("{} row {}", place.empty() ? " at" : ",", fault.place.seq);
  if (fault.place.line != 0) place += fmt::format(" (line {})", fault.place.line);
  std::string text = fmt::format("FAILED{} [{}]: {}\n", place, name_of(fault.check), fault.reason);
  if (!fault.proof.empty()) {
    text += fmt::format("Keep this proof, which the server signed:\n{}\n",
                        fmt::join(fault.proof, "\n"));
  }
  return text;
}

std::string tables_text(const AuditReport& report) {
  if (report.tables.size() != 1 || !report.tables[0].mode) {
    return labelled("tables", fmt::format("{}, with {}", report.tables.size(),
                                          counted(report.rows(), "row", "rows")));
  }
  const TableReport& table = report.tables[0];
  return labelled("table", fmt::format("{} ({}{}), with {}", printable(table.table),
                                       name_of(*table.mode), table.closed ? ", closed" : "",
                                       counted(table.head.seq, "row", "rows"))) +
         labelled("last hash", table.head.hash);
}

std::string hands_text(const HandTally& hands) {
  return labelled(
      "hands", fmt::format("{} proved, {} awaiting a reveal, {} not checkable, {} voided",
                           hands.proved, hands.awaiting_reveal, hands.not_checkable, hands.voided));
}

// The highest counts first.
std::string by_player(std::string_view label, const std::map<std::string, std::int64_t>& counts) {
  std::vector<std::pair<std::string_view, std::int64_t>> players(counts.begin(), counts.end());
  std::ranges::sort(players, {},
                    [](const auto& item) { return std::pair(-item.second, item.first); });
  std::string text;
  for (std::size_t i = 0; i < std::min(players.size(), most_listed); ++i) {
    text += labelled(i == 0 ? label : "",
                     fmt::format("{} by {}", players[i].second, printable(players[i].first)));
  }
  if (players.size() <= most_listed) return text;
  return text + labelled("", fmt::format("and by {} more", players.size() - most_listed));
}

std::string ledger_text(const LedgerReport& ledger) {
  std::string text = labelled("ledger", counted(ledger.entries, "entry", "entries"));
  for (const auto& [name, sums] : ledger.currencies) {
    text += labelled("", fmt::format("{}: {} issued, {} in wallets, {} on tables, {} raked",
                                     printable(name), sums.issued.value, sums.in_wallets.value,
                                     sums.on_tables.value, sums.rake.value));
  }
  return text;
}

}  // namespace

std::int64_t AuditReport::rows() const {
  std::int64_t sum = 0;
  for (const TableReport& table : tables) sum += table.head.seq;
  return sum;
}

HandTally AuditReport::hands() const {
  HandTally sum;
  for (const TableReport& table : tables) {
    sum.proved += table.hands.proved;
    sum.awaiting_reveal += table.hands.awaiting_reveal;
    sum.not_checkable += table.hands.not_checkable;
    sum.voided += table.hands.voided;
  }
  return sum;
}

std::string report_text(const AuditReport& report) {
  std::string text = report.passed() ? "OK: every check passed.\n" : "";
  for (const Fault& fault : report.faults) text += fault_text(fault);
  if (report.rows() == 0 && !report.passed()) return text;
  if (!report.passed()) text += "\nAs far as the checks went:\n";

  text += tables_text(report) + hands_text(report.hands());
  text += by_player("withheld seeds", report.remarks.withheld);
  text += by_player("shrunk stacks", report.remarks.shrunk_stacks);
  text += labelled("server key",
                   report.server_key + (report.key_pinned ? " (pinned)" : " (pin it with --key)"));
  if (const auto& receipts = report.receipts) {
    text += labelled("receipts", fmt::format("{} of {} found in the history", receipts->matched,
                                             counted(receipts->rows, "row", "rows")));
  }
  if (report.ledger) text += ledger_text(*report.ledger);
  if (const auto& entries = report.audit_log_entries) {
    text += labelled("audit log", counted(*entries, "entry", "entries"));
  }
  return text;
}

std::string report_json(const AuditReport& report) {
  const std::string text = json_text([&](JsonObject& json) {
    json.field("ok", report.passed()).field("faults", report.faults).field("rows", report.rows());
    write_fields(json, report.hands());
    json.field("withheld", report.remarks.withheld);
    json.field("shrunk_stacks", report.remarks.shrunk_stacks);
    json.field_if_set("server_key", report.server_key).field("key_pinned", report.key_pinned);
    json.field("receipts", report.receipts).field("ledger", report.ledger);
    json.field("audit_log_entries", report.audit_log_entries).field("tables", report.tables);
  });
  return text + '\n';
}

}  // namespace fairdeal
