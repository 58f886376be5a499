#include "server/net/send_ring.h"

#include <algorithm>
#include <array>
#include <system_error>

#include <liburing.h>
#include <spdlog/spdlog.h>

#include "engine/invariant.h"

namespace fairdeal::net {

void SendRing::Close::operator()(io_uring* ring) const {
  io_uring_queue_exit(ring);
  delete ring;
}

SendRing::SendRing() {
  auto ring = std::make_unique<io_uring>();
  const int fault = io_uring_queue_init(max_links, ring.get(), 0);
  fault == 0 ? ring_.reset(ring.release()) : do_without(-fault);
}

void SendRing::do_without(int cause) {
  spdlog::info("io_uring is not available ({}), so a network thread sends each frame by itself",
               std::system_category().message(cause));
  ring_.reset();
}

void SendRing::send(std::span<Link* const> links) {
  if (!ring_) return;
  INVARIANT(links.size() <= max_links);
  std::array<std::size_t, max_links> left{};
  int queued = 0;
  for (std::size_t index = 0; index < links.size(); ++index) {
    const auto [socket, bytes] = links[index]->take_output();
    if (bytes.empty()) continue;
    left[index] = bytes.size();
    io_uring_sqe* entry = io_uring_get_sqe(ring_.get());
    // With MSG_DONTWAIT a full socket fails at once, so no result is long in coming.
    io_uring_prep_send(entry, socket, bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
    io_uring_sqe_set_data64(entry, index);
    ++queued;
  }

  const int submitted = io_uring_submit(ring_.get());
  for (int done = 0; done < submitted;) {
    io_uring_cqe* result = nullptr;
    const int fault = io_uring_wait_cqe(ring_.get(), &result);
    if (fault == -EINTR) continue;
    INVARIANT(fault == 0);
    left[result->user_data] -= static_cast<std::size_t>(std::max(result->res, 0));
    io_uring_cqe_seen(ring_.get(), result);
    ++done;
  }
  for (std::size_t index = 0; index < links.size(); ++index) links[index]->put_back(left[index]);
  // An entry that stayed behind would be sent later, from freed memory and maybe to a stranger.
  if (submitted != queued) do_without(submitted < 0 ? -submitted : EAGAIN);
}

}  // namespace fairdeal::net
