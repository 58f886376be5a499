#include "storage/store.h"

#include <fmt/core.h>

#include "fairness/entropy.h"
#include "storage/files.h"
#include "storage/identity.h"
#include "storage/schema.h"
#include "storage/write_ahead_log.h"

namespace fairdeal {
namespace {

// Start-up must not grow with history, so past 64 MiB it reads only what open tables need.
constexpr std::int64_t max_pages_checked_whole = 16'384;

std::unique_ptr<DirectoryLock> lock_directory(const std::filesystem::path& directory) {
  if (directory.empty()) throw StorageError(StorageFault::missing, "Name a data directory.");
  make_directory(directory);
  return std::make_unique<DirectoryLock>(directory);
}

void create_database(const StoreOptions& options, Entropy& entropy) {
  const std::filesystem::path file = database_file(options.directory);
  if (is_present(file.string() + "-wal")) {
    throw StorageError(StorageFault::damaged,
                       fmt::format("The database {} is gone, but its log is still there. Put it "
                                   "back, or restore a backup to an empty directory.",
                                   file.string()));
  }
  const std::filesystem::path key_file = key_file_of(options.directory, options.key_file);
  if (!is_present(key_file)) make_key_file(key_file, entropy);
  const std::string key = read_key_file(key_file);
  write_draft(file, "");
  {
    Database draft(std::filesystem::absolute(draft_of(file)), Access::write);
    draft.script("PRAGMA page_size = 4096; PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF");
    draft.use_key(key, entropy.bytes(Vault::salt_bytes));
    migrate(draft);
    make_identity(draft, entropy);
    draft.commit();
    draft.script("PRAGMA journal_mode = WAL");
  }
  publish_draft(file);
}

std::unique_ptr<Database> open_for_writing(const StoreOptions& options, Entropy& entropy) {
  if (!options.restore && !is_present(database_file(options.directory))) {
    create_database(options, entropy);
  }
  return open_database(options.directory, Access::write, options.vfs);
}

void check_pages(Database& database) {
  if (database.number("PRAGMA page_count") <= max_pages_checked_whole) {
    require_sound(database, "PRAGMA quick_check(1)");
  } else {
    require_sound(database, "PRAGMA quick_check(table_states)");
    require_sound(database, "PRAGMA quick_check(journal)");
  }
}

}  // namespace

std::filesystem::path key_file_of(const std::filesystem::path& directory,
                                  const std::filesystem::path& chosen) {
  return chosen.empty() ? directory / "fairdeal.key" : chosen;
}

Store::Store(const StoreOptions& options, Entropy& entropy)
    : lock_(lock_directory(options.directory)), database_(open_for_writing(options, entropy)) {
  require_role(*database_, options.restore ? DataRole::restoring : DataRole::live,
               options.directory);
  check_pages(*database_);
  signing_secret_ = unlock(*database_, key_file_of(options.directory, options.key_file),
                           entropy.bytes(Vault::salt_bytes));
  tables_.resume();  // to see that each state decrypts while nothing has been written
  wal_ = std::make_unique<WriteAheadLog>(*database_, options.checkpoint_pages);
  migrate(*database_);
  if (options.restore) set_role(*database_, DataRole::live);
}

Store::~Store() = default;

void Store::commit() {
  database_->commit();
  wal_->after_commit();
}

std::int64_t Store::wal_bytes() const { return wal_->bytes(); }

}  // namespace fairdeal
