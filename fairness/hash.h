#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

// Hashes and seeds travel as lowercase hex text. Raw bytes travel in a std::string too.
namespace fairdeal {

using Digest = std::array<std::uint8_t, 32>;

std::string to_hex(std::span<const std::uint8_t> bytes);
std::string to_hex(std::string_view bytes);

// The bytes that `hex` spells, or nothing unless it is pairs of lowercase hex digits.
std::optional<std::string> from_hex(std::string_view hex);

// Whether `text` is exactly `digits` lowercase hex digits.
bool is_hex(std::string_view text, std::size_t digits);

// A view of the digest's 32 raw bytes.
inline std::string_view as_bytes(const Digest& digest) {
  return {reinterpret_cast<const char*>(digest.data()), digest.size()};
}

// Takes the same time wherever the texts differ. Their lengths are not hidden.
bool equal_secrets(std::string_view a, std::string_view b);

// A SHA-256 in progress. Copying one is cheap, and allocates nothing.
class Sha256 {
 public:
  Sha256();
  Sha256& add(std::string_view bytes);
  Digest digest() const;
  std::string hex() const { return to_hex(digest()); }

 private:
  alignas(8) std::array<std::byte, 112> context_;
};

// The lowercase hex SHA-256 of `text`.
std::string sha256(std::string_view text);

// HMAC-SHA256 under one key, which is hashed once for all messages. Threads may share one.
class Hmac {
 public:
  explicit Hmac(std::string_view key);

  // Puts `text` before every later message.
  Hmac& prefix(std::string_view text);
  Digest operator()(std::string_view message) const;

 private:
  Sha256 inner_;
  Sha256 outer_;
};

}  // namespace fairdeal
