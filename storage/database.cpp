#include "storage/database.h"

#include <cerrno>
#include <system_error>
#include <utility>

#include <fmt/core.h>
#include <sqlite3.h>

#include "engine/invariant.h"

namespace fairdeal {
namespace {

StorageError disk_error(const std::string& file, int code, int system_code) {
  if (code == SQLITE_FULL || system_code == ENOSPC || system_code == EDQUOT) {
    return {StorageFault::disk_full,
            fmt::format("The disk that holds {} is full. Free some space and start again.", file)};
  }
  const bool syncing = code == SQLITE_IOERR_FSYNC || code == SQLITE_IOERR_DIR_FSYNC;
  const std::string cause =
      system_code == 0 ? sqlite3_errstr(code) : std::generic_category().message(system_code);
  return {StorageFault::io,
          fmt::format("Cannot {} {}: {}.", syncing ? "sync" : "use", file, cause)};
}

}  // namespace

void Database::Close::operator()(sqlite3* handle) const { sqlite3_close(handle); }
void Database::Close::operator()(sqlite3_stmt* handle) const { sqlite3_finalize(handle); }

Database::Database(std::filesystem::path file, Access access, const std::string& vfs)
    : file_(std::move(file)), access_(access) {
  const int flags = SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_EXRESCODE |
                    (access == Access::write ? SQLITE_OPEN_READWRITE : SQLITE_OPEN_READONLY);
  sqlite3* opened = nullptr;
  const int code =
      sqlite3_open_v2(file_.c_str(), &opened, flags, vfs.empty() ? nullptr : vfs.c_str());
  handle_.reset(opened);
  check(code);
  check(sqlite3_busy_timeout(handle(), lock_patience_ms));
  // A database that we refuse, or that failed, must stay as it is.
  check(sqlite3_db_config(handle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr));
  script("PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY; PRAGMA secure_delete = FAST");
}

Database::Prepared Database::prepare(const std::string& sql) {
  sqlite3_stmt* made = nullptr;
  check(sqlite3_prepare_v2(handle(), sql.c_str(), -1, &made, nullptr));
  return Prepared(made);
}

void Database::script(const std::string& sql) {
  refuse_after_failure();
  check(sqlite3_exec(handle(), sql.c_str(), nullptr, nullptr, nullptr));
}

void Database::begin() {
  if (sqlite3_get_autocommit(handle()) != 0) prepared("BEGIN IMMEDIATE").step();
}

void Database::commit() {
  refuse_after_failure();
  if (sqlite3_get_autocommit(handle()) == 0) prepared("COMMIT").step();
}

void Database::snapshot(const std::function<void()>& read) {
  if (access_ == Access::write) return read();  // nobody else writes
  // A statement that has not finished holds the read transaction open.
  const Prepared select = prepare("SELECT 1 FROM identity");
  Statement hold(*this, select.get());
  hold.step();
  read();
}

void Database::check(int code) {
  switch (code & 0xff) {
    case SQLITE_OK:
      return;
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
    case SQLITE_CONSTRAINT:
    case SQLITE_ERROR:
      fail_as_damaged(sqlite3_errmsg(handle()));
    case SQLITE_BUSY:
      fail({StorageFault::in_use, fmt::format("Another program has locked {}.", file_.string())});
    default:
      fail(disk_error(file_.string(), code, sqlite3_system_errno(handle())));
  }
}

void Database::fail(const StorageError& error) {
  if (access_ == Access::write) failure_ = error;
  throw error;
}

void Database::fail_as_damaged(std::string_view how) {
  fail({StorageFault::damaged,
        fmt::format("The database {} is damaged ({}). Keep it, and restore a backup.",
                    file_.string(), how)});
}

Vault& Database::vault() {
  if (!vault_) fail({StorageFault::key, "Reading a deck needs the key file."});
  return *vault_;
}

std::string Database::decrypt(std::string_view label, std::string_view encrypted) {
  std::optional<std::string> plain = vault().decrypt(label, encrypted);
  if (!plain) fail_as_damaged(fmt::format("{} does not decrypt", label));
  return std::move(*plain);
}

Statement Database::prepared(Sql sql) {
  refuse_after_failure();
  auto& statement = statements_[sql.text];
  if (!statement) statement = prepare(sql.text);
  INVARIANT(sqlite3_stmt_busy(statement.get()) == 0);
  return {*this, statement.get()};
}

void Database::refuse_after_failure() const {
  if (failure_) throw StorageError(*failure_);
}

std::int64_t Database::changes() const { return sqlite3_changes64(handle()); }
std::int64_t Database::last_id() const { return sqlite3_last_insert_rowid(handle()); }

}  // namespace fairdeal
