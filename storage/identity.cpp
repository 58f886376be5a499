#include "storage/identity.h"

#include <algorithm>

#include <fmt/core.h>

#include "fairness/entropy.h"
#include "fairness/signature.h"
#include "storage/files.h"
#include "storage/schema.h"

namespace fairdeal {
namespace {

constexpr std::string_view signing_label = "the signing key";
constexpr std::size_t signing_secret_bytes = 32;

std::string_view described(DataRole role) {
  if (role == DataRole::live) return "live data, not a backup";
  if (role == DataRole::backup) {
    return "a backup, whose seeds may have been revealed since. Use `fairdeal admin restore`";
  }
  return "a restore that did not finish. Empty it, and restore again";
}

}  // namespace

std::unique_ptr<Database> open_database(const std::filesystem::path& directory, Access access,
                                        const std::string& vfs) {
  const std::filesystem::path file = database_file(directory);
  if (!is_present(file)) {
    throw StorageError(StorageFault::missing,
                       fmt::format("There is no Fairdeal database in {}.", directory.string()));
  }
  auto database = std::make_unique<Database>(std::filesystem::absolute(file), access, vfs);
  // SQLite would take an empty file for a new database, and delete its log.
  if (std::error_code error; std::filesystem::file_size(file, error) == 0) {
    database->fail_as_damaged("it is empty");
  }
  check_schema(*database);
  return database;
}

void make_identity(Database& database, Entropy& entropy) {
  const std::string secret = entropy.bytes(signing_secret_bytes);
  database.run("INSERT INTO identity VALUES (?, ?, ?)", DataRole::live,
               SigningKey(secret).public_key(),
               Blob{database.vault().encrypt(signing_label, secret)});
}

DataRole role_of(Database& database) {
  const auto role = database.first("SELECT role FROM identity", only<DataRole>);
  if (!role) database.fail_as_damaged("its identity is missing");
  return *role;
}

void set_role(Database& database, DataRole role) {
  database.run("UPDATE identity SET role = ?", role);
}

void require_role(Database& database, DataRole role, const std::filesystem::path& directory) {
  const DataRole found = role_of(database);
  if (found == role) return;
  database.fail(
      {StorageFault::backup, fmt::format("{} holds {}.", directory.string(), described(found))});
}

std::string unlock(Database& database, const std::filesystem::path& key_file,
                   std::string_view salt) {
  database.use_key(read_key_file(key_file), salt);
  const auto encrypted = database.first("SELECT signing_secret FROM identity", only<std::string>);
  const auto secret = database.vault().decrypt(signing_label, encrypted.value_or(""));
  if (!secret) {
    database.fail({StorageFault::key,
                   fmt::format("The key file {} is not the one that this database was made with.",
                               key_file.string())});
  }
  return *secret;
}

void require_sound(Database& database, Sql check) {
  std::string verdict = database.first(check, only<std::string>).value_or("");
  std::ranges::replace(verdict, '\n', ' ');
  if (verdict != "ok") database.fail_as_damaged(verdict);
}

}  // namespace fairdeal
