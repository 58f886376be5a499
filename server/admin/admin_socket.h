#pragma once

#include <filesystem>

namespace fairdeal {

// The way to the admin socket of a data directory. A socket's address holds only 107 bytes, so a
// deep directory is reached through a descriptor, which this keeps open.
class AdminSocket {
 public:
  explicit AdminSocket(const std::filesystem::path& data);
  AdminSocket(const AdminSocket&) = delete;
  AdminSocket& operator=(const AdminSocket&) = delete;
  ~AdminSocket();

  const std::filesystem::path& path() const { return path_; }

 private:
  int directory_ = -1;
  std::filesystem::path path_;
};

}  // namespace fairdeal
