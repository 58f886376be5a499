#include "fairness/signature.h"

#include <array>
#include <stdexcept>

#include <openssl/err.h>
#include <openssl/evp.h>

#include "engine/invariant.h"
#include "fairness/hash.h"

namespace fairdeal {

struct KeyContext {
  explicit KeyContext(EVP_PKEY* owned) : key(owned, EVP_PKEY_free) { INVARIANT(key && digest); }

  std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)> key;
  std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> digest{EVP_MD_CTX_new(), EVP_MD_CTX_free};
};

namespace {

constexpr std::size_t key_bytes = 32;
constexpr std::size_t signature_bytes = 64;

const unsigned char* unsigned_data(std::string_view text) {
  return reinterpret_cast<const unsigned char*>(text.data());
}

}  // namespace

SigningKey::SigningKey(std::string_view secret) {
  if (secret.size() != key_bytes) throw std::invalid_argument("a signing key is 32 bytes");
  context_ = std::make_unique<KeyContext>(
      EVP_PKEY_new_raw_private_key(EVP_PKEY_ED25519, nullptr, unsigned_data(secret), key_bytes));
  std::array<std::uint8_t, key_bytes> raw{};
  std::size_t size = raw.size();
  INVARIANT(EVP_PKEY_get_raw_public_key(context_->key.get(), raw.data(), &size) == 1);
  public_key_ = to_hex(raw);
}

SigningKey::SigningKey(SigningKey&&) noexcept = default;
SigningKey& SigningKey::operator=(SigningKey&&) noexcept = default;
SigningKey::~SigningKey() = default;

std::string SigningKey::sign(std::string_view text) const {
  EVP_MD_CTX* digest = context_->digest.get();
  std::array<std::uint8_t, signature_bytes> signature{};
  std::size_t size = signature.size();
  INVARIANT(EVP_DigestSignInit(digest, nullptr, nullptr, nullptr, context_->key.get()) == 1);
  INVARIANT(EVP_DigestSign(digest, signature.data(), &size, unsigned_data(text), text.size()) == 1);
  return to_hex(signature);
}

std::optional<VerifyKey> VerifyKey::parse(std::string_view public_key) {
  const auto raw = from_hex(public_key);
  if (!raw || raw->size() != key_bytes) return std::nullopt;
  return VerifyKey(std::make_unique<KeyContext>(
      EVP_PKEY_new_raw_public_key(EVP_PKEY_ED25519, nullptr, unsigned_data(*raw), key_bytes)));
}

VerifyKey::VerifyKey(std::unique_ptr<KeyContext> context) : context_(std::move(context)) {}
VerifyKey::VerifyKey(VerifyKey&&) noexcept = default;
VerifyKey& VerifyKey::operator=(VerifyKey&&) noexcept = default;
VerifyKey::~VerifyKey() = default;

bool VerifyKey::verify(std::string_view text, std::string_view signature) const {
  const auto raw = from_hex(signature);
  if (!raw || raw->size() != signature_bytes) return false;
  EVP_MD_CTX* digest = context_->digest.get();
  INVARIANT(EVP_DigestVerifyInit(digest, nullptr, nullptr, nullptr, context_->key.get()) == 1);
  const int verdict =
      EVP_DigestVerify(digest, unsigned_data(*raw), raw->size(), unsigned_data(text), text.size());
  // An error left in the thread's queue would confuse its next TLS call.
  if (verdict != 1) ERR_clear_error();
  return verdict == 1;
}

}  // namespace fairdeal
