#include <sstream>
#include <stdexcept>

#include "cli/audit/auditor.h"
#include "cli/audit/row_source.h"
#include "proto/export.h"
#include "tests/fuzz/readers.h"
#include "tests/support/history_maker.h"

namespace fairdeal {
namespace {

// `export` reads the same files, and audits nothing first.
void use_record(const Record& record) {
  INVARIANT(read_json<Record>(json_text(record)) == record);
  for (const auto format : {ExportFormat::phh, ExportFormat::stars, ExportFormat::ohh}) {
    try {
      export_hand(format, "", record, std::nullopt, {});
    } catch (const std::runtime_error&) {
      return;
    }
  }
}

// No mutation would get past a signature. So a line that is a bare body is linked and signed, as a
// dishonest operator would do it, and any other line stays as it is.
std::string as_row(std::string_view line, ChainHead& head) {
  static const SigningKey key = operator_key();
  try {
    const JsonDocument body(line);
    const Row row = next_row(head, body.root()["table"].text(), body.root().canonical(), key);
    head = row.head();
    return json_text(row);
  } catch (const BadJson&) {
    return std::string(line);
  }
}

std::optional<Record> readable_record(std::string_view row) {
  try {
    return record_in(row);
  } catch (const BadJson&) {
    return std::nullopt;
  }
}

bool read_history(std::string_view text) {
  Auditor auditor({});
  std::vector<std::string> rows;
  try {
    ChainHead head;
    std::istringstream input{std::string(text)};
    each_row_in(input, [&](std::string_view line, std::int64_t number) {
      auditor.add(rows.emplace_back(as_row(line, head)), number);
    });
  } catch (const std::runtime_error& error) {
    INVARIANT(is_safe_on_a_terminal(error.what()));
    return false;
  }
  for (const std::string& row : rows) {
    if (const auto record = readable_record(row)) use_record(*record);
  }
  const AuditReport report = auditor.finish();
  INVARIANT(is_safe_on_a_terminal(report_text(report)));
  const JsonDocument json(report_json(report));
  INVARIANT(json.root()["ok"].boolean() == report.passed());
  INVARIANT(!report.passed() || report.rows() == std::ssize(rows));
  return report.passed() && !rows.empty();
}

std::vector<std::string> history_samples() {
  std::vector<std::string> samples;
  for (const Mode mode : {Mode::table_seed, Mode::per_hand, Mode::sealed, Mode::csprng}) {
    for (const Game& game : games) {
      HistoryMaker table(mode, samples.size());
      table.table_rules.rules.game = game;
      table.table_rules.rules.ante = Chips{game == plo ? 1 : 0};
      table.sitters.resize(game == flhe ? 2 : 4);
      table.sitters[1].stack = Chips{9};
      table.play(mode == Mode::sealed ? 1 : 2, 2);
      if (game == flhe) table.void_hand(mode != Mode::sealed);
      table.close();
      std::string& sample = samples.emplace_back();
      for (const Record& record : table.records) sample += json_text(record) + '\n';
    }
  }
  std::string& sample = samples.emplace_back();
  for (const auto& row : signed_rows(HistoryMaker(Mode::per_hand).play(1).records)) {
    sample += row + '\n';
  }
  return samples;
}

}  // namespace

const FuzzedReader history_reader{read_history, history_samples};

}  // namespace fairdeal
