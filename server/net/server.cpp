#include "server/net/server.h"

#include <boost/asio/basic_socket_acceptor.hpp>
#include <boost/asio/local/stream_protocol.hpp>
#include <sched.h>
#include <spdlog/spdlog.h>
#include <sys/resource.h>

#include "server/net/http_connection.h"
#include "server/net/net_thread.h"
#include "server/net/socket.h"

namespace fairdeal {
namespace net {
namespace {

using Acceptor = asio::basic_socket_acceptor<Transport, Executor>;
template <int Name>
using TcpOption = asio::detail::socket_option::integer<IPPROTO_TCP, Name>;

constexpr int accepts_per_turn = 32;
constexpr Millis accept_pause{100};
constexpr Millis between_warnings{10'000};
// The kernel would otherwise hold megabytes for each client that has stopped reading.
constexpr int max_unsent_bytes = 128 << 10;

// One core is left to the game thread, which four network threads can keep busy.
std::size_t thread_count(const ServerSettings& settings) {
  if (settings.threads > 0) {
    return std::min(static_cast<std::size_t>(settings.threads), NetThread::max_threads);
  }
  cpu_set_t cores{};
  sched_getaffinity(0, sizeof cores, &cores);
  return static_cast<std::size_t>(std::clamp(CPU_COUNT(&cores) - 1, 1, 4));
}

// Accepted sockets inherit the options.
void bind_tcp(Acceptor& acceptor, const Endpoint& endpoint) {
  const Transport::endpoint address = resolve(endpoint).front();
  acceptor.open(address.protocol());
  acceptor.set_option(Acceptor::reuse_address(true));
  acceptor.set_option(TcpOption<TCP_NODELAY>(1));
  acceptor.set_option(TcpOption<TCP_NOTSENT_LOWAT>(max_unsent_bytes));
  acceptor.bind(address);
}

// Nobody can connect until it listens, so the mode is set in time.
void bind_unix(Acceptor& acceptor, const std::filesystem::path& path) {
  const Transport::endpoint address = asio::local::stream_protocol::endpoint(path.string());
  if (std::filesystem::is_socket(path)) std::filesystem::remove(path);
  acceptor.open(address.protocol());
  acceptor.bind(address);
  using std::filesystem::perms;
  std::filesystem::permissions(path, perms::owner_read | perms::owner_write);
}

const sockaddr_storage& storage_of(const Transport::endpoint& endpoint) {
  return *reinterpret_cast<const sockaddr_storage*>(endpoint.data());
}

// It lies at the same place for IPv4 and IPv6.
std::uint16_t port_of(const Transport::endpoint& endpoint) {
  return ntohs(reinterpret_cast<const sockaddr_in*>(endpoint.data())->sin_port);
}

struct Arrival {
  Socket socket;
  std::unique_ptr<Gate::Pass> pass;
  std::optional<IpAddress> peer;
  TlsContext tls;
};

void welcome(NetThread& thread, Arrival& arrival) {
  try {
    auto tls = arrival.tls ? std::make_unique<TlsSession>(arrival.tls) : nullptr;
    serve_http(thread, open_link(std::move(arrival.socket), std::move(tls)),
               std::move(arrival.pass), arrival.peer);
  } catch (const NetError& error) {
    spdlog::error("{}", error.what());
  }
}

}  // namespace
}  // namespace net

// Accepts on the first thread, and deals the connections out in turn.
class Server::Listener {
 public:
  Listener(ServerSettings settings, ServerHooks hooks)
      : settings_(std::move(settings)),
        hooks_(std::move(hooks)),
        gate_(settings_.limits, raise_descriptor_limit()) {
    if (settings_.tls) reload_tls(*settings_.tls);
    for (std::size_t index = 0; index < net::thread_count(settings_); ++index) {
      threads_.push_back(std::make_unique<net::NetThread>(index, settings_, hooks_, gate_));
    }
    listen();
    if (hooks_.submit && gate_.capacity() < settings_.limits.connections) {
      spdlog::info("the limit on open files allows {} connections", gate_.capacity());
    }
  }

  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;
  ~Listener() { stop(); }

  const Endpoint& endpoint() const { return endpoint_; }
  NetCounts counts() const { return gate_.counts(); }

  void open() {
    threads_.front()->mailbox()->post(
        [this, acceptor = std::exchange(unopened_, nullptr)] { await_clients(acceptor); });
  }

  void deliver(std::vector<Outbound> frames) {
    std::vector<std::vector<Outbound>> shares(threads_.size());
    if (shares.size() == 1) shares.front().swap(frames);
    for (Outbound& frame : frames) {
      shares[net::NetThread::index_of(frame.connection) % shares.size()].push_back(
          std::move(frame));
    }
    for (std::size_t index = 0; index < shares.size(); ++index) {
      if (!shares[index].empty()) threads_[index]->deliver(std::move(shares[index]));
    }
  }

  void reload_tls(const TlsFiles& files) {
    net::TlsContext fresh = net::server_tls(files);
    const std::lock_guard lock(mutex_);
    tls_.swap(fresh);
  }

  // The first thread stops first, so that nothing is accepted for one that has gone.
  void stop() {
    std::call_once(stopped_, [this] {
      unopened_.reset();
      for (const auto& thread : threads_) thread->stop();
      std::error_code gone;
      if (!settings_.unix_socket.empty()) std::filesystem::remove(settings_.unix_socket, gone);
    });
  }

 private:
  // Once it is open the loop's handlers own it, so it closes with the loop.
  using SharedAcceptor = std::shared_ptr<net::Acceptor>;

  void listen() {
    const bool local = !settings_.unix_socket.empty();
    const auto acceptor = std::make_shared<net::Acceptor>(threads_.front()->loop().context());
    try {
      local ? net::bind_unix(*acceptor, settings_.unix_socket)
            : net::bind_tcp(*acceptor, settings_.listen);
      acceptor->listen(std::numeric_limits<std::uint16_t>::max());
      acceptor->non_blocking(true);
    } catch (const boost::system::system_error& error) {
      const std::string place = local ? settings_.unix_socket.string() : settings_.listen.text();
      throw NetError("cannot listen on " + place + ": " + error.code().message());
    }
    if (!local) endpoint_ = {settings_.listen.host, net::port_of(acceptor->local_endpoint())};
    unopened_ = acceptor;
  }

  void await_clients(const SharedAcceptor& acceptor) {
    acceptor->async_wait(net::Acceptor::wait_read,
                         [this, acceptor](net::Fault) { accept_clients(acceptor); });
  }

  void accept_clients(const SharedAcceptor& acceptor) {
    for (int turn = 0; turn < net::accepts_per_turn; ++turn) {
      net::NetThread& thread = *threads_[next_thread_ % threads_.size()];
      net::Socket socket(thread.loop().context());
      net::Transport::endpoint peer;
      net::Fault fault;
      fault = acceptor->accept(socket, peer, fault);
      if (fault == net::asio::error::would_block) break;
      if (fault == net::asio::error::connection_aborted) continue;
      if (fault) return pause_accepting(acceptor, fault);
      admit(thread, std::move(socket), IpAddress::of(net::storage_of(peer)));
    }
    await_clients(acceptor);
  }

  // Trying again at once would spin until a descriptor is freed.
  void pause_accepting(const SharedAcceptor& acceptor, const net::Fault& fault) {
    gate_.count(NetRefusal::descriptors);
    if (const net::Instant now = net::Clock::now(); now >= next_warning_) {
      spdlog::warn("cannot accept connections for now: {}", fault.message());
      next_warning_ = now + net::between_warnings;
    }
    threads_.front()->loop().after(net::accept_pause,
                                   [this, acceptor] { await_clients(acceptor); });
  }

  // Those behind a proxy are counted when their request names them.
  void admit(net::NetThread& thread, net::Socket socket, std::optional<IpAddress> peer) {
    auto pass = std::make_unique<net::Gate::Pass>(gate_);
    if (peer && !is_listed(*peer, settings_.trusted_proxies)) pass->claim(peer->client_name());
    if (pass->is_one_too_many() || (settings_.tls && pass->is_hasty())) return;
    ++next_thread_;
    const auto arrival = std::make_shared<net::Arrival>(
        net::Arrival{std::move(socket), std::move(pass), peer, tls()});
    thread.mailbox()->post([&thread, arrival] { net::welcome(thread, *arrival); });
  }

  net::TlsContext tls() {
    const std::lock_guard lock(mutex_);
    return tls_;
  }

  const ServerSettings settings_;
  const ServerHooks hooks_;
  net::Gate gate_;
  Endpoint endpoint_;
  std::mutex mutex_;  // guards the next
  net::TlsContext tls_;
  std::size_t next_thread_ = 0;
  net::Instant next_warning_;
  std::once_flag stopped_;
  std::vector<std::unique_ptr<net::NetThread>> threads_;
  SharedAcceptor unopened_;
};

Server::Server(ServerSettings settings, ServerHooks hooks)
    : listener_(std::make_unique<Listener>(std::move(settings), std::move(hooks))) {}

Server::~Server() = default;

void Server::open() { listener_->open(); }
Endpoint Server::endpoint() const { return listener_->endpoint(); }
void Server::deliver(std::vector<Outbound> frames) { listener_->deliver(std::move(frames)); }
void Server::reload_tls(const TlsFiles& files) { listener_->reload_tls(files); }
NetCounts Server::counts() const { return listener_->counts(); }
void Server::stop() { listener_->stop(); }

std::int64_t raise_descriptor_limit() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  const rlimit raised{limit.rlim_max, limit.rlim_max};
  return static_cast<std::int64_t>(setrlimit(RLIMIT_NOFILE, &raised) == 0 ? raised.rlim_cur
                                                                          : limit.rlim_cur);
}

}  // namespace fairdeal
