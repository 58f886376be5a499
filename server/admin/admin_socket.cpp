#include "server/admin/admin_socket.h"

#include <cerrno>
#include <string>
#include <system_error>

#include <fcntl.h>
#include <sys/un.h>
#include <unistd.h>

namespace fairdeal {

AdminSocket::AdminSocket(const std::filesystem::path& data) : path_(data / "admin.sock") {
  if (path_.native().size() < sizeof(sockaddr_un::sun_path)) return;
  directory_ = open(data.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC);
  if (directory_ < 0) throw std::system_error(errno, std::generic_category(), data.string());
  path_ = "/proc/self/fd" / std::filesystem::path(std::to_string(directory_)) / path_.filename();
}

AdminSocket::~AdminSocket() {
  if (directory_ >= 0) close(directory_);
}

}  // namespace fairdeal
