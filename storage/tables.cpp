#include "storage/tables.h"

#include <algorithm>

#include "fairness/hash.h"
#include "storage/database.h"

// All tables share one journal with no index, so a batch of actions dirties only its last page.
namespace fairdeal {
namespace {

// Spent entries go in batches, oldest first. Waiting for about a hand at each table lets their
// neighbours be spent too, so that whole pages go at once.
constexpr std::size_t entries_per_trim = 1'024;
constexpr std::size_t spent_entries_per_table = 16;

std::string state_label(TableNumber table) {
  return "the state of table " + std::to_string(table.value);
}

StoredTable read_table(Statement& row) {
  StoredTable table;
  row.read(table.number, table.id, table.origin, table.source, table.currency, table.invite_hash,
           table.opened, table.closed, table.close_reason);
  return table;
}

JournalEntry read_journal_entry(Statement& row) {
  JournalEntry entry;
  row.read(entry.turn, entry.seat, entry.action, entry.to, entry.timed_out, entry.time);
  return entry;
}

}  // namespace

bool StoredTable::admits(std::string_view invite) const {
  return invite_hash.empty() || equal_secrets(sha256(invite), invite_hash);
}

TableNumber TableStore::add(const NewTable& table) {
  return {
      database_.insert("INSERT INTO tables (id, origin, source, currency, invite_hash, opened) "
                       "VALUES (?, ?, ?, ?, ?, ?)",
                       table.id, table.origin, table.source, table.currency,
                       table.invite.empty() ? std::string() : sha256(table.invite), table.time)};
}

void TableStore::save(TableNumber table, std::string_view state) {
  release_journal(table);
  database_.run(
      "INSERT INTO table_states VALUES (?1, ?2, ?3) "
      "ON CONFLICT DO UPDATE SET last_entry = ?2, state = ?3",
      table, last_entry_, Blob{database_.vault().encrypt(state_label(table), state)});
}

void TableStore::journal(TableNumber table, const JournalEntry& entry) {
  if (!resumed_) resume();
  database_.run("INSERT INTO journal VALUES (?, ?, ?, ?, ?, ?, ?, ?)", ++last_entry_, table,
                entry.turn, entry.seat, entry.action, entry.to, entry.timed_out, entry.time);
  needed_[table].push_back(last_entry_);
}

void TableStore::close(TableNumber table, std::string_view reason, Time now) {
  release_journal(table);
  needed_.erase(table);
  database_.run("DELETE FROM table_states WHERE table_number = ?", table);
  database_.run("UPDATE tables SET closed = ?, close_reason = ? WHERE number = ?", now, reason,
                table);
}

std::vector<SavedTable> TableStore::resume() {
  struct Place {
    std::size_t index = 0;
    std::int64_t last_entry = 0;  // that the state covers
  };
  std::vector<SavedTable> saved;
  std::map<TableNumber, Place> places;
  needed_.clear();
  spent_.clear();
  database_.each(
      "SELECT tables.*, last_entry, state FROM table_states "
      "CROSS JOIN tables ON number = table_number ORDER BY table_number",
      [&](Statement& row) {
        const StoredTable table = read_table(row);
        places[table.number] = {saved.size(), row.next<std::int64_t>()};
        last_entry_ = std::max(last_entry_, places[table.number].last_entry);
        saved.push_back(
            {table, database_.decrypt(state_label(table.number), row.next<std::string>()), {}});
        return true;
      });
  database_.each("SELECT * FROM journal ORDER BY id", [&](Statement& row) {
    const auto id = row.next<std::int64_t>();
    const auto place = places.find(row.next<TableNumber>());
    last_entry_ = std::max(last_entry_, id);
    const bool needed = place != places.end() && id > place->second.last_entry;
    (needed ? needed_[place->first] : spent_).push_back(id);
    if (needed) saved[place->second.index].journal.push_back(read_journal_entry(row));
    return true;
  });
  resumed_ = true;
  return saved;
}

void TableStore::release_journal(TableNumber table) {
  if (!resumed_) resume();
  std::vector<std::int64_t>& entries = needed_[table];
  spent_.insert(spent_.end(), entries.begin(), entries.end());
  entries.clear();
  if (spent_.size() >= entries_per_trim + spent_entries_per_table * needed_.size()) trim_journal();
}

void TableStore::trim_journal() {
  const auto kept = spent_.begin() + entries_per_trim;
  std::ranges::nth_element(spent_, kept);
  std::sort(spent_.begin(), kept);
  for (auto first = spent_.begin(); first != kept;) {
    auto last = first;
    while (last + 1 != kept && *(last + 1) == *last + 1) ++last;
    database_.run("DELETE FROM journal WHERE id BETWEEN ? AND ?", *first, *last);
    first = last + 1;
  }
  spent_.erase(spent_.begin(), kept);
}

std::optional<StoredTable> TableStore::by_id(std::string_view id) const {
  return database_.first("SELECT * FROM tables WHERE id = ?", read_table, id);
}

std::optional<StoredTable> TableStore::by_number(TableNumber table) const {
  return database_.first("SELECT * FROM tables WHERE number = ?", read_table, table);
}

std::optional<StoredTable> TableStore::latest_of(std::string_view origin) const {
  return database_.first("SELECT * FROM tables WHERE origin = ? ORDER BY number DESC", read_table,
                         origin);
}

std::vector<StoredTable> TableStore::page(TableNumber after, int limit) const {
  return database_.all("SELECT * FROM tables WHERE number > ? ORDER BY number LIMIT ?", read_table,
                       after, limit);
}

}  // namespace fairdeal
