#pragma once

#include <memory>
#include <span>

#include "server/net/link.h"

struct io_uring;

namespace fairdeal::net {

// Starts the output of many links in one system call, through io_uring. It is only a head start:
// flush each link afterwards, which sends what is left and deals with errors. So where a container
// forbids io_uring, it does nothing and all still works. It belongs to one thread.
class SendRing {
 public:
  // Past this, the frames would leave the cache before they are sent.
  static constexpr unsigned max_links = 64;

  SendRing();

  bool is_available() const { return ring_ != nullptr; }
  void send(std::span<Link* const> links);

 private:
  struct Close {
    void operator()(io_uring* ring) const;
  };

  void do_without(int cause);

  std::unique_ptr<io_uring, Close> ring_;
};

}  // namespace fairdeal::net
