#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <sqlite3.h>

#include "tests/support/random_hands.h"

namespace fairdeal {

enum class DiskFault { write_error, full, sync_error, halt };

// An SQLite VFS over real files that knows which bytes are synced, and can fail or lose the rest.
// It never syncs the real disk. One may exist at a time.
class FaultyDisk {
 public:
  static constexpr const char* name = "faulty";

  explicit FaultyDisk(std::uint64_t seed);
  FaultyDisk(const FaultyDisk&) = delete;
  FaultyDisk& operator=(const FaultyDisk&) = delete;
  ~FaultyDisk();

  // The fault strikes the first call that it fits, once `calls` writes and syncs have passed. A
  // halt is the death of the process: that call and all later ones fail.
  void fail_after(std::int64_t calls, DiskFault fault);
  void halt();
  void mend();
  // With every file closed, keeps what was synced and a random part of the sectors that were not.
  void cut_power();

  // From now on, a sync succeeds and does nothing.
  void ignore_syncs() { ignores_syncs_ = true; }

  bool has_unsynced_writes() const;
  std::int64_t writes() const { return writes_; }
  std::int64_t syncs() const { return syncs_; }

 private:
  // A write, or with no bytes a truncation.
  struct Change {
    std::size_t offset = 0;
    std::string bytes;
  };

  struct Platter {
    std::string synced;
    std::vector<Change> unsynced;
  };

  struct Calls;

  bool strikes(bool syncing);
  void settle(Platter& platter, std::int64_t percent_kept);

  Dice dice_;
  sqlite3_vfs vfs_{};
  std::map<std::string, Platter> platters_;
  std::optional<DiskFault> fault_;
  bool ignores_syncs_ = false;
  std::int64_t calls_left_ = 0;
  std::int64_t writes_ = 0;
  std::int64_t syncs_ = 0;
};

}  // namespace fairdeal
