#include "cli/audit/scratch_map.h"

#include <stdexcept>

#include <fmt/core.h>
#include <sqlite3.h>

namespace fairdeal {
namespace {

void expect_ok(int code) {
  if (code == SQLITE_OK) return;
  throw std::runtime_error(fmt::format(
      "Cannot use a temporary file: {}. TMPDIR says where it goes.", sqlite3_errstr(code)));
}

sqlite3* open_scratch() {
  // One transaction that never commits writes a page only when the cache is full.
  constexpr const char* setup =
      "PRAGMA temp_store = FILE; PRAGMA journal_mode = OFF; PRAGMA cache_size = -4096;"
      "PRAGMA secure_delete = OFF; BEGIN;"
      "CREATE TABLE items (name, number, value, PRIMARY KEY (name, number)) WITHOUT ROWID";
  sqlite3* database = nullptr;
  int code = sqlite3_open_v2("", &database, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nullptr);
  if (code == SQLITE_OK) code = sqlite3_exec(database, setup, nullptr, nullptr, nullptr);
  if (code != SQLITE_OK) sqlite3_close(database);
  expect_ok(code);
  return database;
}

void bind_bytes(sqlite3_stmt* query, int index, std::string_view bytes) {
  // A null pointer would bind NULL.
  const char* data = bytes.empty() ? "" : bytes.data();
  expect_ok(sqlite3_bind_blob64(query, index, data, bytes.size(), SQLITE_STATIC));
}

void bind_key(sqlite3_stmt* query, std::string_view name, std::int64_t number) {
  bind_bytes(query, 1, name);
  expect_ok(sqlite3_bind_int64(query, 2, number));
}

}  // namespace

ScratchMap::ScratchMap()
    : database_(open_scratch(), sqlite3_close),
      add_(prepare("INSERT OR IGNORE INTO items VALUES (?, ?, ?)")),
      first_(prepare(
          "SELECT number, value FROM items WHERE name = ? AND number >= ? ORDER BY number")),
      clear_(prepare("DELETE FROM items")) {}

bool ScratchMap::add(std::string_view name, std::int64_t number, std::string_view value) {
  bind_key(add_.get(), name, number);
  bind_bytes(add_.get(), 3, value);
  step(add_);
  return sqlite3_changes(database_.get()) == 1;
}

std::optional<ScratchMap::Item> ScratchMap::first(std::string_view name, std::int64_t least) {
  bind_key(first_.get(), name, least);
  if (!step(first_)) return std::nullopt;
  const auto* bytes = static_cast<const char*>(sqlite3_column_blob(first_.get(), 1));
  Item item{sqlite3_column_int64(first_.get(), 0),
            std::string(bytes, bytes + sqlite3_column_bytes(first_.get(), 1))};
  sqlite3_reset(first_.get());
  return item;
}

void ScratchMap::clear() { step(clear_); }

ScratchMap::Query ScratchMap::prepare(const char* sql) {
  sqlite3_stmt* query = nullptr;
  expect_ok(sqlite3_prepare_v2(database_.get(), sql, -1, &query, nullptr));
  return {query, sqlite3_finalize};
}

// Whether there is a row. If not, the query is ready to run again.
bool ScratchMap::step(const Query& query) {
  if (sqlite3_step(query.get()) == SQLITE_ROW) return true;
  expect_ok(sqlite3_reset(query.get()));
  return false;
}

}  // namespace fairdeal
