#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "fairness/hash.h"

struct evp_cipher_ctx_st;

namespace fairdeal {

// AES-256-GCM for secrets at rest. Each run of the daemon derives a key of its own from a random
// salt and counts its nonces, so no nonce repeats under a key, even after a crash or a restore.
class Vault {
 public:
  static constexpr std::size_t key_bytes = 32;
  static constexpr std::size_t salt_bytes = 16;

  // A vault that only decrypts needs no salt.
  Vault(std::string_view key, std::string_view salt);

  // `label` names the secret's place, so that it cannot be moved to another.
  std::string encrypt(std::string_view label, std::string_view plain);
  // Nothing if the key or the label is another, or if a byte has changed.
  std::optional<std::string> decrypt(std::string_view label, std::string_view encrypted) const;

 private:
  using Cipher = std::unique_ptr<evp_cipher_ctx_st, void (*)(evp_cipher_ctx_st*)>;

  Cipher cipher_for(std::string_view salt) const;

  Hmac derive_;
  std::string salt_;
  Cipher cipher_;
  std::uint64_t uses_ = 0;
};

}  // namespace fairdeal
