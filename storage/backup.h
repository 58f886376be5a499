#pragma once

#include <cstdint>
#include <filesystem>

namespace fairdeal {

// Each of these writes one instant of a database to `target`, a directory that must be new or
// empty. They return its size in bytes once it is checked and synced. On failure they throw
// StorageError and leave no database there. The key file is never copied.

// From a live or stopped data directory. The copy is marked as a backup, so no Store opens it.
std::int64_t make_backup(const std::filesystem::path& directory,
                         const std::filesystem::path& target);

// From a backup. Open the copy with `StoreOptions::restore` and the key file of the original.
std::int64_t copy_backup(const std::filesystem::path& backup, const std::filesystem::path& target);

}  // namespace fairdeal
