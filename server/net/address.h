#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

struct sockaddr_storage;

namespace fairdeal {

// Its message is a sentence for the user that names the cause.
struct NetError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct IpAddress {
  std::array<std::uint8_t, 16> bytes{};  // IPv4 in its mapped form

  static std::optional<IpAddress> parse(std::string_view text);
  static std::optional<IpAddress> of(const sockaddr_storage& address);
  bool is_v4() const;
  bool is_loopback() const;
  // The same for all that limits treat as one client: an IPv4 address, or an IPv6 /64.
  std::string client_name() const;
  friend bool operator==(const IpAddress&, const IpAddress&) = default;
};

struct IpNetwork {
  IpAddress address;
  int prefix_bits = 128;

  static std::optional<IpNetwork> parse(std::string_view text);  // "10.0.0.0/8" or "::1"
  bool contains(const IpAddress& other) const;
};

bool is_listed(const IpAddress& address, std::span<const IpNetwork> networks);

// Follows X-Forwarded-For back from `peer` for as long as each hop is one of `proxies`.
IpAddress forwarded_client(IpAddress peer, std::string_view forwarded_for,
                           std::span<const IpNetwork> proxies);

struct Endpoint {
  std::string host = "127.0.0.1";  // a name or an address, without brackets
  std::uint16_t port = 8080;       // to listen on, 0 takes a free one

  static std::optional<Endpoint> parse(std::string_view text);  // "HOST:PORT" or "[::1]:PORT"
  std::string text() const;
  bool is_loopback() const;
  friend bool operator==(const Endpoint&, const Endpoint&) = default;
};

}  // namespace fairdeal
