#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

// Ed25519, by libsodium, which takes half the time of OpenSSL 3.0. Threads may share a key.
namespace fairdeal {

class SigningKey {
 public:
  // Throws std::invalid_argument unless `secret` is 32 raw bytes.
  explicit SigningKey(std::string_view secret);

  // 64 hex digits.
  const std::string& public_key() const { return public_key_; }

  // 128 hex digits.
  std::string sign(std::string_view text) const;

 private:
  std::array<std::uint8_t, 64> pair_{};
  std::string public_key_;
};

class VerifyKey {
 public:
  // Nothing unless `public_key` is 64 lowercase hex digits.
  static std::optional<VerifyKey> parse(std::string_view public_key);

  // `signature` is hex, and may be any text at all. Nothing passes under a key of small order, for
  // which anyone could sign.
  bool verify(std::string_view text, std::string_view signature) const;

 private:
  explicit VerifyKey(std::string raw) : raw_(std::move(raw)) {}

  std::string raw_;
};

}  // namespace fairdeal
