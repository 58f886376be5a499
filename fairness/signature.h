#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

// Ed25519. A key keeps its OpenSSL context between calls, so each thread needs a key of its own.
namespace fairdeal {

struct KeyContext;

class SigningKey {
 public:
  // Throws std::invalid_argument unless `secret` is 32 raw bytes.
  explicit SigningKey(std::string_view secret);
  SigningKey(SigningKey&&) noexcept;
  SigningKey& operator=(SigningKey&&) noexcept;
  ~SigningKey();

  // 64 hex digits.
  const std::string& public_key() const { return public_key_; }

  // 128 hex digits.
  std::string sign(std::string_view text) const;

 private:
  std::unique_ptr<KeyContext> context_;
  std::string public_key_;
};

class VerifyKey {
 public:
  // Nothing unless `public_key` is 64 lowercase hex digits.
  static std::optional<VerifyKey> parse(std::string_view public_key);
  VerifyKey(VerifyKey&&) noexcept;
  VerifyKey& operator=(VerifyKey&&) noexcept;
  ~VerifyKey();

  // `signature` is hex, and may be any text at all.
  bool verify(std::string_view text, std::string_view signature) const;

 private:
  explicit VerifyKey(std::unique_ptr<KeyContext> context);

  std::unique_ptr<KeyContext> context_;
};

}  // namespace fairdeal
