#include "tests/support/faulty_disk.h"

#include <algorithm>
#include <cerrno>

#include "engine/invariant.h"
#include "tests/support/file_bytes.h"

namespace fairdeal {

// The real VFS opens each file, and then three of its methods are replaced by these.
struct FaultyDisk::Calls {
  static inline FaultyDisk* disk = nullptr;
  static inline sqlite3_vfs* real_vfs = nullptr;

  // It lies behind the real VFS's own part of an open file.
  struct Tail {
    sqlite3_io_methods methods;
    const sqlite3_io_methods* real;
    Platter* platter;
  };

  static Tail& tail_of(sqlite3_file* file) {
    return *reinterpret_cast<Tail*>(reinterpret_cast<char*>(file) + real_vfs->szOsFile);
  }

  static int open(sqlite3_vfs*, const char* path, sqlite3_file* file, int flags, int* granted) {
    const int code = real_vfs->xOpen(real_vfs, path, file, flags, granted);
    if (code != SQLITE_OK || path == nullptr) return code;
    const auto [platter, is_new] = disk->platters_.try_emplace(path);
    if (is_new) platter->second.synced = bytes_of(path);
    Tail& tail = tail_of(file);
    tail = {*file->pMethods, file->pMethods, &platter->second};
    tail.methods.xWrite = write;
    tail.methods.xTruncate = truncate;
    tail.methods.xSync = sync;
    file->pMethods = &tail.methods;
    return SQLITE_OK;
  }

  static int remove(sqlite3_vfs*, const char* path, int) {
    if (disk->strikes(false)) return SQLITE_IOERR_DELETE;
    disk->platters_.erase(path);
    return real_vfs->xDelete(real_vfs, path, 0);
  }

  static int write(sqlite3_file* file, const void* bytes, int size, sqlite3_int64 offset) {
    ++disk->writes_;
    const bool full = disk->fault_ == DiskFault::full;
    if (disk->strikes(false)) return full ? SQLITE_FULL : SQLITE_IOERR_WRITE;
    const Tail& tail = tail_of(file);
    tail.platter->unsynced.push_back(
        {static_cast<std::size_t>(offset),
         {static_cast<const char*>(bytes), static_cast<std::size_t>(size)}});
    return tail.real->xWrite(file, bytes, size, offset);
  }

  static int truncate(sqlite3_file* file, sqlite3_int64 size) {
    if (disk->strikes(false)) return SQLITE_IOERR_TRUNCATE;
    tail_of(file).platter->unsynced.push_back({static_cast<std::size_t>(size), {}});
    return tail_of(file).real->xTruncate(file, size);
  }

  static int sync(sqlite3_file* file, int) {
    ++disk->syncs_;
    if (disk->ignores_syncs_) return SQLITE_OK;
    const bool halting = disk->fault_ == DiskFault::halt;
    const bool fails = disk->strikes(true);
    // After a failed sync, Linux still shows the pages but never writes them again.
    if (!fails || !halting) disk->settle(*tail_of(file).platter, fails ? 50 : 100);
    return fails ? SQLITE_IOERR_FSYNC : SQLITE_OK;
  }
};

FaultyDisk::FaultyDisk(std::uint64_t seed) : dice_(seed) {
  INVARIANT(Calls::disk == nullptr);
  Calls::disk = this;
  Calls::real_vfs = sqlite3_vfs_find("unix");
  vfs_ = *Calls::real_vfs;
  vfs_.zName = name;
  vfs_.szOsFile += sizeof(Calls::Tail);
  vfs_.xOpen = Calls::open;
  vfs_.xDelete = Calls::remove;
  INVARIANT(sqlite3_vfs_register(&vfs_, 0) == SQLITE_OK);
}

FaultyDisk::~FaultyDisk() {
  sqlite3_vfs_unregister(&vfs_);
  Calls::disk = nullptr;
}

void FaultyDisk::fail_after(std::int64_t calls, DiskFault fault) {
  calls_left_ = calls;
  fault_ = fault;
}

void FaultyDisk::halt() { fail_after(0, DiskFault::halt); }

void FaultyDisk::mend() { fault_.reset(); }

void FaultyDisk::cut_power() {
  for (auto& [path, platter] : platters_) {
    settle(platter, std::array{0, 50, 95}[dice_.roll(0, 2)]);
    write_bytes(path, platter.synced);
  }
}

bool FaultyDisk::has_unsynced_writes() const {
  return std::ranges::any_of(platters_, [](const auto& file) {
    return std::ranges::any_of(file.second.unsynced,
                               [](const Change& change) { return !change.bytes.empty(); });
  });
}

bool FaultyDisk::strikes(bool syncing) {
  if (!fault_ || calls_left_-- > 0) return false;
  if (fault_ == DiskFault::halt) return true;
  if (syncing != (fault_ == DiskFault::sync_error)) return false;
  errno = fault_ == DiskFault::full ? ENOSPC : EIO;
  fault_.reset();
  return true;
}

void FaultyDisk::settle(Platter& platter, std::int64_t percent_kept) {
  constexpr std::size_t sector = 512;
  const auto is_kept = [&] { return percent_kept == 100 || dice_.roll(1, 100) <= percent_kept; };
  for (const auto& [offset, bytes] : platter.unsynced) {
    if (bytes.empty() && is_kept()) platter.synced.resize(offset);
    for (std::size_t done = 0, size = 0; done < bytes.size(); done += size) {
      const std::size_t at = offset + done;
      size = std::min(sector - at % sector, bytes.size() - done);
      if (!is_kept()) continue;
      platter.synced.resize(std::max(platter.synced.size(), at + size));
      platter.synced.replace(at, size, bytes, done, size);
    }
  }
  platter.unsynced.clear();
}

}  // namespace fairdeal
