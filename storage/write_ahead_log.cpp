#include "storage/write_ahead_log.h"

#include <algorithm>
#include <vector>

#include <fmt/core.h>
#include <sqlite3.h>

#include "storage/database.h"

namespace fairdeal {
namespace {

constexpr int frame_bytes = 24 + 4'096;
constexpr int bytes_per_write = 1 << 16;
// A reader can keep the log from starting over. A try costs syncs and a sort of the whole log, so
// the next waits until the log has grown by this part.
constexpr int growth_between_tries = 16;

}  // namespace

// The spare quarter holds the commit that crosses the mark.
WriteAheadLog::WriteAheadLog(Database& database, int pages)
    : database_(database),
      pages_(pages),
      reserved_bytes_((std::int64_t{pages} * frame_bytes * 5 / 4 / bytes_per_write + 1) *
                      bytes_per_write) {
  database_.script(
      fmt::format("PRAGMA synchronous = FULL; PRAGMA journal_size_limit = {}", reserved_bytes_));
  if (database_.first("PRAGMA journal_mode = WAL", only<std::string>) != "wal") {
    database_.fail({StorageFault::io, "The data directory must be on a local file system."});
  }
  database_.number("PRAGMA user_version");  // a read opens the log
  write_again();
  database_.log_holds_erased_text = true;  // the last run may have died before it could renew
  renew();
  const auto note_size = [](void* log, sqlite3*, const char*, int written) {
    static_cast<WriteAheadLog*>(log)->written_ = written;
    return SQLITE_OK;
  };
  sqlite3_wal_hook(database_.handle(), note_size, this);
}

WriteAheadLog::~WriteAheadLog() {
  sqlite3_wal_hook(database_.handle(), nullptr, nullptr);
  if (database_.failed()) return;
  sqlite3_db_config(database_.handle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, nullptr);
}

void WriteAheadLog::after_commit() {
  if (database_.log_holds_erased_text) renew();
  if (written_ < tried_at_) tried_at_ = 0;
  if (written_ < pages_ || written_ < tried_at_ + tried_at_ / growth_between_tries) return;
  tried_at_ = written_;
  checkpoint(SQLITE_CHECKPOINT_PASSIVE);
}

std::int64_t WriteAheadLog::bytes() const {
  sqlite3_int64 size = 0;
  database_.check(file().pMethods->xFileSize(&file(), &size));
  return size;
}

sqlite3_file& WriteAheadLog::file() const {
  sqlite3_file* log = nullptr;
  database_.check(sqlite3_file_control(database_.handle(), "main", SQLITE_FCNTL_JOURNAL_POINTER,
                                       static_cast<void*>(&log)));
  return *log;
}

// False if a reader is in the way. No table waits for one.
bool WriteAheadLog::checkpoint(int mode) {
  sqlite3_busy_timeout(database_.handle(), 0);
  const int code = sqlite3_wal_checkpoint_v2(database_.handle(), "main", mode, nullptr, nullptr);
  sqlite3_busy_timeout(database_.handle(), Database::lock_patience_ms);
  if ((code & 0xff) == SQLITE_BUSY) return false;
  database_.check(code);
  return true;
}

// The last run may have died before a commit's sync, or seen it fail, after which Linux shows the
// pages but never writes them. Recovery has accepted that commit, so it must reach the disk.
void WriteAheadLog::write_again() {
  std::vector<char> chunk(bytes_per_write);
  for (std::int64_t at = 0, end = bytes(); at < end; at += bytes_per_write) {
    const int size = static_cast<int>(std::min<std::int64_t>(bytes_per_write, end - at));
    database_.check(file().pMethods->xRead(&file(), chunk.data(), size, at));
    database_.check(file().pMethods->xWrite(&file(), chunk.data(), size, at));
  }
  sync();
}

// Moves the whole log into the database, and leaves a file of zeros.
void WriteAheadLog::renew() {
  if (!checkpoint(SQLITE_CHECKPOINT_TRUNCATE)) return;
  // Zeros over only a part of the old log would let recovery replay its start alone.
  sync();
  const std::vector<char> zeros(bytes_per_write);
  for (std::int64_t at = 0; at < reserved_bytes_; at += bytes_per_write) {
    database_.check(file().pMethods->xWrite(&file(), zeros.data(), bytes_per_write, at));
  }
  sync();
  written_ = 0;
  database_.log_holds_erased_text = false;
}

void WriteAheadLog::sync() { database_.check(file().pMethods->xSync(&file(), SQLITE_SYNC_NORMAL)); }

}  // namespace fairdeal
