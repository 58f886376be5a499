#include "server/net/dialer.h"

#include <boost/asio/connect.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/local/stream_protocol.hpp>

#include "server/net/socket.h"

namespace fairdeal::net {
namespace {

struct Attempt {
  explicit Attempt(asio::io_context& context) : socket(context), timer(context) {}

  Socket socket;
  Timer timer;
};

std::vector<Transport::endpoint> addresses_of(const Destination& destination) {
  if (destination.unix_socket.empty()) return resolve(destination.url.endpoint);
  return {asio::local::stream_protocol::endpoint(destination.unix_socket.string())};
}

}  // namespace

std::vector<Transport::endpoint> resolve(const Endpoint& endpoint) {
  using Resolver = asio::ip::basic_resolver<asio::ip::tcp, Executor>;
  asio::io_context context;
  std::vector<Transport::endpoint> addresses;
  for (const auto& entry : Resolver(context).resolve(endpoint.host, std::to_string(endpoint.port),
                                                     Resolver::numeric_service)) {
    addresses.emplace_back(entry.endpoint());
  }
  return addresses;
}

Dialer::Dialer(EventLoop& loop, Destination destination)
    : loop_(loop),
      destination_(std::move(destination)),
      tls_(destination_.url.tls ? client_tls(destination_.ca_file) : nullptr) {}

void Dialer::dial(std::function<void(Link&)> opened,
                  std::function<void(const std::string&)> failed) {
  std::vector<Transport::endpoint> addresses;
  try {
    addresses = addresses_of(destination_);
  } catch (const boost::system::system_error& error) {
    return loop_.post([failed, reason = error.code().message()] { failed(reason); });
  }
  const auto attempt = std::make_shared<Attempt>(loop_.context());
  attempt->timer.expires_at(deadline_after(Clock::now(), destination_.timeout));
  attempt->timer.async_wait([attempt](Fault cancelled) {
    if (!cancelled) cancelled = attempt->socket.close(cancelled);
  });
  asio::async_connect(
      attempt->socket, addresses,
      [this, attempt, opened = std::move(opened), failed = std::move(failed)](
          Fault fault, const Transport::endpoint&) {
        attempt->timer.cancel();
        if (fault == asio::error::operation_aborted) fault = asio::error::timed_out;
        if (fault) return failed(fault.message());
        fault = attempt->socket.set_option(asio::ip::tcp::no_delay(true), fault);  // if it is TCP
        auto tls =
            tls_ ? std::make_unique<TlsSession>(tls_, destination_.url.endpoint.host) : nullptr;
        opened(open_link(std::move(attempt->socket), std::move(tls)));
      });
}

std::string Dialer::host() const {
  return destination_.unix_socket.empty() ? destination_.url.authority() : "localhost";
}

std::string Dialer::place() const {
  return destination_.unix_socket.empty() ? destination_.url.origin()
                                          : destination_.unix_socket.string();
}

}  // namespace fairdeal::net
