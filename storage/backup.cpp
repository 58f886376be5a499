#include "storage/backup.h"

#include <memory>

#include <fmt/core.h>
#include <sqlite3.h>

#include "storage/files.h"
#include "storage/identity.h"

namespace fairdeal {
namespace {

// Syncing as the copy goes keeps the disk's queue short for the tables' commits.
constexpr int pages_per_sync = 256;

void require_empty(const std::filesystem::path& target) {
  std::error_code error;
  if (std::filesystem::is_directory(target, error) && std::filesystem::is_empty(target, error)) {
    return;
  }
  throw StorageError(StorageFault::io,
                     fmt::format("{} must be a new or empty directory.", target.string()));
}

void copy_pages(Database& source, Database& copy) {
  sqlite3_file* file = nullptr;
  copy.check(sqlite3_file_control(copy.handle(), "main", SQLITE_FCNTL_FILE_POINTER,
                                  static_cast<void*>(&file)));
  const std::unique_ptr<sqlite3_backup, int (*)(sqlite3_backup*)> backup(
      sqlite3_backup_init(copy.handle(), "main", source.handle(), "main"), sqlite3_backup_finish);
  if (!backup) copy.check(sqlite3_errcode(copy.handle()));
  for (int code = SQLITE_OK; code != SQLITE_DONE;) {
    code = sqlite3_backup_step(backup.get(), pages_per_sync);
    copy.check(code == SQLITE_DONE ? SQLITE_OK : code);
    copy.check(file->pMethods->xSync(file, SQLITE_SYNC_NORMAL));
  }
}

void write_copy(Database& source, const std::filesystem::path& draft, DataRole role) {
  {
    Database copy(draft, Access::write);
    copy.script("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF");
    // Outside a snapshot, each commit of the daemon would start the copy again.
    source.snapshot([&] { copy_pages(source, copy); });
  }
  Database copy(draft, Access::write);
  sqlite3_db_config(copy.handle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, nullptr);
  // Without a log, a backup is one file, and can be read where nothing can be written.
  copy.script("PRAGMA journal_mode = DELETE");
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
