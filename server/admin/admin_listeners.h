#pragma once

#include <optional>
#include <string>

#include "server/admin/admin_api.h"
#include "server/admin/admin_socket.h"
#include "server/config/config.h"
#include "server/net/server.h"

namespace fairdeal {

// Serves the admin API on the data directory's socket and, if so configured, on TCP with tokens.
class AdminListeners {
 public:
  // Throws NetError.
  AdminListeners(const Config& config, AdminContext context);

  void open();

  // Of the TCP listener.
  std::optional<std::string> url() const;
  void replace_tokens(AdminTokens tokens) { api_.replace_tokens(std::move(tokens)); }
  void reload_tls(const TlsFiles& files);

 private:
  AdminApi api_;
  AdminSocket socket_;
  Server local_;
  bool tls_ = false;
  std::optional<Server> remote_;
};

}  // namespace fairdeal
