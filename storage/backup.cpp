#include "storage/backup.h"

#include <map>
#include <memory>

#include <fmt/core.h>
#include <sqlite3.h>

#include "storage/files.h"
#include "storage/identity.h"
#include "storage/schema.h"

namespace fairdeal {
namespace {

// Syncing as the copy goes keeps the disk's queue short for the tables' commits.
constexpr std::int64_t rows_per_sync = 500;

void require_empty(const std::filesystem::path& target) {
  std::error_code error;
  if (std::filesystem::is_directory(target, error) && std::filesystem::is_empty(target, error)) {
    return;
  }
  throw StorageError(StorageFault::io,
                     fmt::format("{} must be a new or empty directory.", target.string()));
}

// Copies what `selection` picks from a table, and returns how many rows that was.
std::int64_t copy_rows(Database& source, Database& copy, const std::string& table,
                       const std::string& selection = {}) {
  const Database::Prepared select = source.prepare("SELECT * FROM " + table + selection);
  const int columns = sqlite3_column_count(select.get());
  std::string values = "?";
  for (int column = 1; column < columns; ++column) values += ", ?";
  const Database::Prepared insert =
      copy.prepare(fmt::format("INSERT OR FAIL INTO {} VALUES ({})", table, values));
  copy.begin();
  std::int64_t count = 0;
  for (Statement rows(source, select.get()); rows.step(); ++count) {
    for (int column = 0; column < columns; ++column) {
      copy.check(
          sqlite3_bind_value(insert.get(), column + 1, sqlite3_column_value(select.get(), column)));
    }
    Statement(copy, insert.get()).step();
  }
  return count;
}

// Brings the copy of an append-only table up to date, in short reads.
void catch_up(Database& source, Database& copy, const std::string& table, std::int64_t& last_id) {
  for (std::int64_t count = rows_per_sync; count == rows_per_sync;) {
    count = copy_rows(source, copy, table,
                      fmt::format(" WHERE id > {} ORDER BY id LIMIT {}", last_id, rows_per_sync));
    last_id += count;
    if (count > 0 && sqlite3_last_insert_rowid(copy.handle()) != last_id) {
      source.fail_as_damaged(table + " lacks a row");
    }
    copy.commit();
  }
}

// While a read is open the daemon's log grows, and the checkpoint after it holds up every table. So
// history, whose rows never change, is copied first, and the one instant need only cover the rest.
void copy_tables(Database& source, Database& copy) {
  std::map<std::string, std::int64_t> copied;
  for (const std::string_view table : append_only_tables) copied.emplace(table, 0);
  const auto catch_up_all = [&] {
    for (auto& [table, last_id] : copied) catch_up(source, copy, table, last_id);
  };
  catch_up_all();
  catch_up_all();  // with what came during the first, long pass
  source.snapshot([&] {
    catch_up_all();
    for (const std::string& table :
         copy.all("SELECT name FROM sqlite_schema WHERE type = 'table'", only<std::string>)) {
      if (!copied.contains(table)) copy_rows(source, copy, table);
    }
  });
}

// A backup has no log, so it is one file, and can be read where nothing can be written.
void write_copy(Database& source, const std::filesystem::path& draft, DataRole role) {
  Database copy(draft, Access::write);
  copy.script("PRAGMA page_size = 4096; PRAGMA journal_mode = OFF; PRAGMA foreign_keys = OFF");
  const auto version = static_cast<std::size_t>(source.number("PRAGMA user_version"));
  migrate(copy, std::span(schema_steps()).first(version));
  copy_tables(source, copy);
  set_role(copy, role);
  copy.commit();
  require_sound(copy, "PRAGMA integrity_check(1)");
}

std::int64_t copy_data(const std::filesystem::path& directory, DataRole from,
                       const std::filesystem::path& target, DataRole to) {
  const std::unique_ptr<Database> source = open_database(directory, Access::read);
  require_role(*source, from, directory);
  make_directory(target);
  require_empty(target);
  const std::filesystem::path file = std::filesystem::absolute(database_file(target));
  try {
    write_draft(file, "");
    write_copy(*source, draft_of(file), to);
    publish_draft(file);
  } catch (const StorageError&) {
    std::error_code ignored;
    std::filesystem::remove(draft_of(file), ignored);
    std::filesystem::remove(file, ignored);
    throw;
  }
  return static_cast<std::int64_t>(std::filesystem::file_size(file));
}

}  // namespace

std::int64_t make_backup(const std::filesystem::path& directory,
                         const std::filesystem::path& target) {
  return copy_data(directory, DataRole::live, target, DataRole::backup);
}

std::int64_t copy_backup(const std::filesystem::path& backup, const std::filesystem::path& target) {
  return copy_data(backup, DataRole::backup, target, DataRole::restoring);
}

}  // namespace fairdeal
