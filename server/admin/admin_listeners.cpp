#include "server/admin/admin_listeners.h"

#include <utility>

namespace fairdeal {
namespace {

// A wallet system is one address, and may be a busy one.
constexpr NetLimits admin_limits{
    .connections = 256, .connections_per_address = 128, .requests_per_second = 0};

ServerHooks admin_hooks(AdminApi& api, AdminApi::Door door) {
  return {.http = [&api, door](HttpRequest request, Respond respond) {
    api.handle(door, std::move(request), std::move(respond));
  }};
}

}  // namespace

AdminListeners::AdminListeners(const Config& config, AdminContext context)
    : api_(std::move(context), config.admin.tokens),
      socket_(config.data),
      local_({.unix_socket = socket_.path(), .threads = 1, .limits = admin_limits},
             admin_hooks(api_, AdminApi::Door::socket)) {
  if (!config.admin.listen) return;
  // A certificate names the room's public host, so it is of no use on loopback.
  tls_ = config.server.tls && !config.admin.listen->is_loopback();
  remote_.emplace(ServerSettings{.listen = *config.admin.listen,
                                 .tls = tls_ ? config.server.tls : std::nullopt,
                                 .threads = 1,
                                 .limits = admin_limits},
                  admin_hooks(api_, AdminApi::Door::tcp));
}

void AdminListeners::open() {
  local_.open();
  if (remote_) remote_->open();
}

std::optional<std::string> AdminListeners::url() const {
  if (!remote_) return std::nullopt;
  return (tls_ ? "https://" : "http://") + remote_->endpoint().text();
}

void AdminListeners::reload_tls(const TlsFiles& files) {
  if (tls_) remote_->reload_tls(files);
}

}  // namespace fairdeal
