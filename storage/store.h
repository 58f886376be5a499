#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>

#include "storage/audit_log.h"
#include "storage/error.h"
#include "storage/history.h"
#include "storage/ledger.h"
#include "storage/players.h"
#include "storage/sittings.h"
#include "storage/tables.h"

namespace fairdeal {

class DirectoryLock;
class WriteAheadLog;

struct StoreOptions {
  std::filesystem::path directory;  // made if it is missing
  std::filesystem::path key_file;   // made with the database; empty means `default_key_file`
  // Opens what `copy_backup` made, and nothing else. The first commit makes it live data, so that
  // commit must close its tables.
  bool restore = false;
  std::string vfs;               // the name of an SQLite VFS, for tests
  int checkpoint_pages = 2'048;  // how many the log gathers before they move to the database
};

// The key lies in the data directory unless another place is chosen.
std::filesystem::path key_file_of(const std::filesystem::path& directory,
                                  const std::filesystem::path& chosen = {});

// The one connection that writes to a data directory. It belongs to one thread, and its reads see
// its own writes. The first write begins a transaction, which is lost unless `commit` returns. Any
// call may throw StorageError.
class Store {
 public:
  // `entropy` must outlive the store.
  Store(const StoreOptions& options, Entropy& entropy);
  ~Store();

  // Makes every write so far durable. Does nothing if there was none.
  void commit();

  // The 32 raw bytes of the key that signs history.
  const std::string& signing_secret() const { return signing_secret_; }
  // The size of the write-ahead log's file.
  std::int64_t wal_bytes() const;

  PlayerStore& players() { return players_; }
  TableStore& tables() { return tables_; }
  HistoryStore& history() { return history_; }
  SittingStore& sittings() { return sittings_; }
  Ledger& ledger() { return ledger_; }
  AuditLog& audit_log() { return audit_log_; }

 private:
  std::unique_ptr<DirectoryLock> lock_;
  std::unique_ptr<Database> database_;
  std::unique_ptr<WriteAheadLog> wal_;
  std::string signing_secret_;
  PlayerStore players_{*database_};
  TableStore tables_{*database_};
  HistoryStore history_{*database_};
  SittingStore sittings_{*database_};
  Ledger ledger_{*database_};
  AuditLog audit_log_{*database_};
};

}  // namespace fairdeal
