#pragma once

#include <array>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "storage/database.h"

// What a database is for, and whose it is.
namespace fairdeal {

class Entropy;

enum class DataRole { live, backup, restoring };

constexpr auto names_of(DataRole) {
  return std::to_array<std::string_view>({"live", "backup", "restoring"});
}

// The directory's database, if it is ours and this version can use it.
std::unique_ptr<Database> open_database(const std::filesystem::path& directory, Access access,
                                        const std::string& vfs = {});

// Gives a new database its signing key. It needs its vault first.
void make_identity(Database& database, Entropy& entropy);

DataRole role_of(Database& database);
void set_role(Database& database, DataRole role);
// Throws, and tells the operator what the directory holds instead.
void require_role(Database& database, DataRole role, const std::filesystem::path& directory);

// Gives the database its vault, and returns its signing secret. Throws if the key is another's.
std::string unlock(Database& database, const std::filesystem::path& key_file,
                   std::string_view salt = {});

// Throws unless `check`, one of SQLite's integrity pragmas, finds nothing wrong.
void require_sound(Database& database, Sql check);

}  // namespace fairdeal
