#pragma once

#include <functional>
#include <string>

#include "server/net/http_client.h"
#include "server/net/link.h"
#include "server/net/tls.h"

namespace fairdeal::net {

// Opens links to one server.
class Dialer {
 public:
  // Throws NetError if the authorities cannot be read.
  Dialer(EventLoop& loop, Destination destination);

  // Later calls one of the two. `opened` must attach a speaker.
  void dial(std::function<void(Link&)> opened, std::function<void(const std::string&)> failed);

  const Destination& destination() const { return destination_; }
  std::string host() const;   // for the Host header
  std::string place() const;  // for a message

 private:
  EventLoop& loop_;
  const Destination destination_;
  const TlsContext tls_;
};

}  // namespace fairdeal::net
