#include "fairness/signature.h"

#include <stdexcept>

#include <sodium/core.h>
#include <sodium/crypto_sign.h>

#include "engine/invariant.h"
#include "fairness/hash.h"

namespace fairdeal {
namespace {

const unsigned char* unsigned_data(std::string_view text) {
  return reinterpret_cast<const unsigned char*>(text.data());
}

}  // namespace

SigningKey::SigningKey(std::string_view secret) {
  static_assert(sizeof pair_ == crypto_sign_SECRETKEYBYTES);
  if (secret.size() != crypto_sign_SEEDBYTES) {
    throw std::invalid_argument("a signing key is 32 bytes");
  }
  INVARIANT(sodium_init() >= 0);
  std::array<std::uint8_t, crypto_sign_PUBLICKEYBYTES> raw{};
  INVARIANT(crypto_sign_seed_keypair(raw.data(), pair_.data(), unsigned_data(secret)) == 0);
  public_key_ = to_hex(raw);
}

std::string SigningKey::sign(std::string_view text) const {
  std::array<std::uint8_t, crypto_sign_BYTES> signature{};
  INVARIANT(crypto_sign_detached(signature.data(), nullptr, unsigned_data(text), text.size(),
                                 pair_.data()) == 0);
  return to_hex(signature);
}

std::optional<VerifyKey> VerifyKey::parse(std::string_view public_key) {
  auto raw = from_hex(public_key);
  if (!raw || raw->size() != crypto_sign_PUBLICKEYBYTES) return std::nullopt;
  INVARIANT(sodium_init() >= 0);
  return VerifyKey(std::move(*raw));
}

bool VerifyKey::verify(std::string_view text, std::string_view signature) const {
  const auto raw = from_hex(signature);
  return raw && raw->size() == crypto_sign_BYTES &&
         crypto_sign_verify_detached(unsigned_data(*raw), unsigned_data(text), text.size(),
                                     unsigned_data(raw_)) == 0;
}

}  // namespace fairdeal
