#pragma once

#include <memory>
#include <optional>

#include "server/net/link.h"
#include "server/net/net_thread.h"

namespace fairdeal::net {

// Answers the link's requests in order, until it ends or becomes a WebSocket. A Unix socket has no
// `peer`, and no limit on its rate.
void serve_http(NetThread& thread, Link& link, std::unique_ptr<Gate::Pass> pass,
                std::optional<IpAddress> peer);

}  // namespace fairdeal::net
