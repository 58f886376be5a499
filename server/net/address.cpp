#include "server/net/address.h"

#include <algorithm>
#include <cstring>

#include <arpa/inet.h>

#include "server/net/text.h"

namespace fairdeal {
namespace {

constexpr std::array<std::uint8_t, 12> v4_prefix{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff};

IpAddress mapped(const in_addr& v4) {
  IpAddress address;
  std::ranges::copy(v4_prefix, address.bytes.begin());
  std::memcpy(&address.bytes[v4_prefix.size()], &v4, sizeof v4);
  return address;
}

IpAddress masked(IpAddress address, int prefix_bits) {
  for (std::uint8_t& byte : address.bytes) {
    byte &= static_cast<std::uint8_t>(0xff00 >> std::clamp(prefix_bits, 0, 8));
    prefix_bits -= 8;
  }
  return address;
}

// Some proxies add the client's port.
std::optional<IpAddress> forwarded_hop(std::string_view text) {
  if (const auto address = IpAddress::parse(text)) return address;
  const auto endpoint = Endpoint::parse(text);
  return endpoint ? IpAddress::parse(endpoint->host) : std::nullopt;
}

}  // namespace

std::optional<IpAddress> IpAddress::parse(std::string_view text) {
  if (text.find('\0') != std::string_view::npos) return std::nullopt;
  const std::string terminated(text);
  if (in_addr v4{}; inet_pton(AF_INET, terminated.c_str(), &v4) == 1) return mapped(v4);
  if (IpAddress v6; inet_pton(AF_INET6, terminated.c_str(), v6.bytes.data()) == 1) return v6;
  return std::nullopt;
}

std::optional<IpAddress> IpAddress::of(const sockaddr_storage& address) {
  if (address.ss_family == AF_INET) {
    return mapped(reinterpret_cast<const sockaddr_in&>(address).sin_addr);
  }
  if (address.ss_family != AF_INET6) return std::nullopt;
  IpAddress v6;
  std::ranges::copy(reinterpret_cast<const sockaddr_in6&>(address).sin6_addr.s6_addr,
                    v6.bytes.begin());
  return v6;
}

bool IpAddress::is_v4() const {
  return std::equal(v4_prefix.begin(), v4_prefix.end(), bytes.begin());
}

bool IpAddress::is_loopback() const {
  return is_v4() ? bytes[v4_prefix.size()] == 127 : *this == parse("::1");
}

std::string IpAddress::client_name() const {
  std::array<char, INET6_ADDRSTRLEN> text{};
  if (is_v4()) return inet_ntop(AF_INET, &bytes[v4_prefix.size()], text.data(), text.size());
  inet_ntop(AF_INET6, masked(*this, 64).bytes.data(), text.data(), text.size());
  return std::string(text.data()) + "/64";
}

std::optional<IpNetwork> IpNetwork::parse(std::string_view text) {
  const std::size_t slash = text.find('/');
  const auto address = IpAddress::parse(text.substr(0, slash));
  if (!address) return std::nullopt;
  if (slash == std::string_view::npos) return IpNetwork{*address};
  const int width = text.find(':') == std::string_view::npos ? 32 : 128;
  const auto bits = number_in<std::uint8_t>(text.substr(slash + 1));
  if (!bits || *bits > width) return std::nullopt;
  return IpNetwork{*address, 128 - width + *bits};
}

bool IpNetwork::contains(const IpAddress& other) const {
  return masked(address, prefix_bits) == masked(other, prefix_bits);
}

bool is_listed(const IpAddress& address, std::span<const IpNetwork> networks) {
  return std::ranges::any_of(networks, [&](const IpNetwork& one) { return one.contains(address); });
}

IpAddress forwarded_client(IpAddress peer, std::string_view forwarded_for,
                           std::span<const IpNetwork> proxies) {
  for (auto hops = net::list_items(forwarded_for); !hops.empty() && is_listed(peer, proxies);
       hops.pop_back()) {
    const auto hop = forwarded_hop(hops.back());
    if (!hop) break;
    peer = *hop;
  }
  return peer;
}

std::optional<Endpoint> Endpoint::parse(std::string_view text) {
  const std::size_t colon = text.rfind(':');
  if (colon == std::string_view::npos) return std::nullopt;
  std::string_view host = text.substr(0, colon);
  if (host.starts_with('[') && host.ends_with(']')) {
    host = host.substr(1, host.size() - 2);
    if (!IpAddress::parse(host)) return std::nullopt;
  } else if (host.empty() || host.find_first_of(":/[] ") != std::string_view::npos) {
    return std::nullopt;
  }
  const auto port = number_in<std::uint16_t>(text.substr(colon + 1));
  if (!port) return std::nullopt;
  return Endpoint{std::string(host), *port};
}

std::string Endpoint::text() const {
  const bool v6 = host.find(':') != std::string::npos;
  return (v6 ? '[' + host + ']' : host) + ':' + std::to_string(port);
}

bool Endpoint::is_loopback() const {
  const auto address = IpAddress::parse(host);
  return address ? address->is_loopback() : net::same_letters(host, "localhost");
}

}  // namespace fairdeal
