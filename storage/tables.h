#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/action.h"
#include "engine/chips.h"
#include "engine/names.h"
#include "engine/seat.h"
#include "proto/time.h"
#include "storage/table_number.h"

namespace fairdeal {

class Database;

enum class TableSource { config, admin, host };

constexpr auto names_of(TableSource) {
  return std::to_array<std::string_view>({"config", "admin", "private"});
}

struct NewTable {
  std::string id;      // unique for ever
  std::string origin;  // the id in the config that this table stands for
  TableSource source = TableSource::config;
  std::string currency;
  std::string invite;  // empty for a public table; only its hash is kept
  Time time{};
};

struct StoredTable {
  TableNumber number;
  std::string id;
  std::string origin;
  TableSource source = TableSource::config;
  std::string currency;
  std::string invite_hash;  // empty for a public table
  Time opened{};
  std::optional<Time> closed;
  std::string close_reason;

  // Whether the table is public, or `invite` is its invite.
  bool admits(std::string_view invite) const;
};

// One action of an open hand.
struct JournalEntry {
  std::int64_t turn = 0;
  Seat seat;
  ActionKind action = ActionKind::fold;
  Chips to;
  bool timed_out = false;
  Time time{};

  friend bool operator==(const JournalEntry&, const JournalEntry&) = default;
};

// What brings an open table back. The head of its chain is `HistoryStore::head`.
struct SavedTable {
  StoredTable table;
  std::string state;                  // as last saved
  std::vector<JournalEntry> journal;  // all that was appended after that, in order
};

// Every table that was ever opened, and the state and journal of those that still are.
class TableStore {
 public:
  explicit TableStore(Database& database) : database_(database) {}

  // The id must be unused. Save a state in the same commit.
  TableNumber add(const NewTable& table);
  // `state` is any text, and is encrypted. It covers all of the table's journal so far.
  void save(TableNumber table, std::string_view state);
  void journal(TableNumber table, const JournalEntry& entry);
  // Drops the state and the journal. The history stays.
  void close(TableNumber table, std::string_view reason, Time now);
  // The open tables, in order of number.
  std::vector<SavedTable> resume();

  std::optional<StoredTable> by_id(std::string_view id) const;
  std::optional<StoredTable> by_number(TableNumber table) const;
  std::optional<StoredTable> latest_of(std::string_view origin) const;
  // Open and closed tables, in order of number.
  std::vector<StoredTable> page(TableNumber after, int limit) const;

 private:
  void release_journal(TableNumber table);
  void trim_journal();

  Database& database_;
  bool resumed_ = false;
  std::int64_t last_entry_ = 0;
  std::map<TableNumber, std::vector<std::int64_t>> needed_;  // each open table's entries
  std::vector<std::int64_t> spent_;                          // entries that wait to be deleted
};

}  // namespace fairdeal
