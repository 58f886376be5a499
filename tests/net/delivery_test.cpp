#include <future>
#include <map>
#include <random>

#include <fmt/core.h>
#include <gtest/gtest.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include "server/net/send_ring.h"
#include "server/net/server.h"
#include "server/net/websocket_client.h"

namespace fairdeal {
namespace {

// More clients than one system call takes. The even ones play, and the rest look on.
class Listeners {
 public:
  static constexpr std::size_t count = 3 * std::size_t{net::SendRing::max_links};

  Listeners() {
    server_.open();
    for (std::size_t index = 0; index < count; ++index) connect(index);
    loop_.run();
  }

  // Some frames are too large for a socket, so sends are cut short and refused.
  void tell_at_random(std::uint32_t seed) {
    std::mt19937 random(seed);
    for (int batch = 0; batch < 20; ++batch) {
      std::vector<Outbound> frames;
      for (const auto& [index, id] : ids_) {
        const std::size_t size = random() % 200 == 0 ? 1 << 20 : random() % 500;
        frames.push_back({id, fmt::format("{} {} {:{}}", index, batch, '.', size + 1)});
        told[index].push_back(frames.back().frame);
        ++unheard_;
      }
      server_.deliver(std::move(frames));
    }
    loop_.run();
  }

  std::map<std::size_t, std::vector<std::string>> told;
  std::map<std::size_t, std::vector<std::string>> heard;

 private:
  void connect(std::size_t index) {
    const auto ask = [this, index] {
      clients_[index]->send(fmt::format(R"({{"op":"{}","id":{},"table":"a","buy_in":1}})",
                                        index % 2 == 0 ? "sit" : "watch", index));
    };
    const auto hear = [this, index](std::string_view frame) {
      heard[index].emplace_back(frame);
      if (--unheard_ == 0) loop_.stop();
    };
    const auto give_up = [this](const std::string&) { loop_.stop(); };
    clients_.push_back(net::WebSocketClient::connect(dialer_, {ask, hear, give_up}));
  }

  bool submit(const std::vector<Inbound>& batch) {
    for (const Inbound& inbound : batch) {
      const auto* request = std::get_if<Request>(&inbound.what);
      if (request == nullptr) continue;
      loop_.post([this, index = request->id.value(), id = inbound.connection] {
        ids_[static_cast<std::size_t>(index)] = id;
        if (ids_.size() == count) loop_.stop();
      });
    }
    return true;
  }

  net::EventLoop loop_;
  Server server_{{.listen = {.port = 0},
                  .threads = 1,
                  .limits = {.connections_per_address = 0, .outgoing_bytes = 0}},
                 {.submit = [this](const auto& batch, const auto&) { return submit(batch); }}};
  net::Dialer dialer_{loop_, {.url = {.endpoint = server_.endpoint()}}};
  std::vector<std::shared_ptr<net::WebSocketClient>> clients_;
  std::map<std::size_t, ConnectionId> ids_;
  int unheard_ = 0;
};

void expect_faithful_delivery() {
  Listeners listeners;
  for (std::uint32_t seed = 1; seed <= 3; ++seed) listeners.tell_at_random(seed);
  EXPECT_EQ(listeners.heard.size(), Listeners::count);
  EXPECT_TRUE(listeners.heard == listeners.told);
}

// For this thread and those that it starts, as a container's filter does.
void forbid(std::uint32_t system_call) {
  std::array<sock_filter, 4> filter{{
      {BPF_LD | BPF_W | BPF_ABS, 0, 0, offsetof(seccomp_data, nr)},
      {BPF_JMP | BPF_JEQ | BPF_K, 0, 1, system_call},
      {BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ERRNO | EPERM},
      {BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ALLOW},
  }};
  const sock_fprog program{filter.size(), filter.data()};
  ASSERT_EQ(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), 0);
  ASSERT_EQ(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program), 0);
}

TEST(Delivery, EachClientGetsItsOwnFramesWholeAndInOrder) { expect_faithful_delivery(); }

TEST(Delivery, IsTheSameWhereIoUringIsForbidden) {
  std::async(std::launch::async, [] {
    forbid(SYS_io_uring_setup);
    EXPECT_FALSE(net::SendRing().is_available());
    expect_faithful_delivery();
  }).get();
}

TEST(Delivery, IsTheSameWhenTheRingRefusesItsEntries) {
  std::async(std::launch::async, [] {
    forbid(SYS_io_uring_enter);
    expect_faithful_delivery();
  }).get();
}

}  // namespace
}  // namespace fairdeal
