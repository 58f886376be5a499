#include "storage/archive.h"

#include "storage/identity.h"

namespace fairdeal {

Archive::Archive(const ArchiveOptions& options)
    : database_(open_database(options.directory, Access::read, options.vfs)) {
  if (!options.key_file.empty()) unlock(*database_, options.key_file);
}

Archive::~Archive() = default;

void Archive::snapshot(const std::function<void()>& read) const { database_->snapshot(read); }

bool Archive::is_backup() const { return role_of(*database_) != DataRole::live; }

std::string Archive::server_key() const {
  return database_->first("SELECT server_key FROM identity", only<std::string>).value_or("");
}

}  // namespace fairdeal
