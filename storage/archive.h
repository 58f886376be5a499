#pragma once

#include <filesystem>
#include <functional>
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

struct ArchiveOptions {
  std::filesystem::path directory;  // live, stopped or a backup
  std::filesystem::path key_file;   // only decks need it; empty means that none is read
  std::string vfs;                  // the name of an SQLite VFS, for tests
};

// A read-only connection to a data directory. It sees only what is committed, and changes no data.
// Each thread needs its own. In the daemon, open it after the Store. Any call may throw
// StorageError.
class Archive {
 public:
  explicit Archive(const ArchiveOptions& options);
  ~Archive();

  // All that `read` reads is of one instant. A live daemon's log grows meanwhile, so be brief.
  void snapshot(const std::function<void()>& read) const;

  bool is_backup() const;
  // The public half of the key that signs history, in hex.
  std::string server_key() const;

  const PlayerStore& players() const { return players_; }
  const TableStore& tables() const { return tables_; }
  const HistoryStore& history() const { return history_; }
  const SittingStore& sittings() const { return sittings_; }
  const Ledger& ledger() const { return ledger_; }
  const AuditLog& audit_log() const { return audit_log_; }

 private:
  std::unique_ptr<Database> database_;
  PlayerStore players_{*database_};
  TableStore tables_{*database_};
  HistoryStore history_{*database_};
  SittingStore sittings_{*database_};
  Ledger ledger_{*database_};
  AuditLog audit_log_{*database_};
};

}  // namespace fairdeal
