#include "storage/vault.h"

#include <openssl/evp.h>

#include "engine/invariant.h"

// An encrypted value is the salt, the nonce, the ciphertext and the tag.
namespace fairdeal {
namespace {

constexpr std::size_t nonce_bytes = 12;
constexpr std::size_t tag_bytes = 16;
constexpr std::size_t header_bytes = Vault::salt_bytes + nonce_bytes;

enum class Direction { decrypt = 0, encrypt = 1 };

const unsigned char* octets(std::string_view bytes) {
  return reinterpret_cast<const unsigned char*>(bytes.data());
}

void transform(EVP_CIPHER_CTX* cipher, Direction direction, std::string_view header,
               std::string_view label, std::string_view input, char* output) {
  int size = 0;
  const unsigned char* nonce = octets(header) + Vault::salt_bytes;
  INVARIANT(EVP_CipherInit_ex2(cipher, nullptr, nullptr, nonce, static_cast<int>(direction),
                               nullptr) == 1);
  INVARIANT(
      EVP_CipherUpdate(cipher, nullptr, &size, octets(label), static_cast<int>(label.size())) == 1);
  INVARIANT(EVP_CipherUpdate(cipher, reinterpret_cast<unsigned char*>(output), &size, octets(input),
                             static_cast<int>(input.size())) == 1);
}

bool finish(EVP_CIPHER_CTX* cipher) {
  int size = 0;
  unsigned char no_output = 0;
  return EVP_CipherFinal_ex(cipher, &no_output, &size) == 1;
}

}  // namespace

Vault::Vault(std::string_view key, std::string_view salt)
    : derive_(key), salt_(salt), cipher_(cipher_for(salt)) {}

std::string Vault::encrypt(std::string_view label, std::string_view plain) {
  INVARIANT(salt_.size() == salt_bytes);
  std::string encrypted = salt_;
  encrypted.resize(header_bytes + plain.size() + tag_bytes);
  ++uses_;
  for (std::size_t i = 0; i < sizeof(uses_); ++i) {
    encrypted[header_bytes - 1 - i] = static_cast<char>(uses_ >> (8 * i));
  }
  char* body = encrypted.data() + header_bytes;
  transform(cipher_.get(), Direction::encrypt, encrypted, label, plain, body);
  INVARIANT(finish(cipher_.get()));
  INVARIANT(EVP_CIPHER_CTX_ctrl(cipher_.get(), EVP_CTRL_AEAD_GET_TAG, tag_bytes,
                                body + plain.size()) == 1);
  return encrypted;
}

std::optional<std::string> Vault::decrypt(std::string_view label,
                                          std::string_view encrypted) const {
  if (encrypted.size() < header_bytes + tag_bytes) return std::nullopt;
  std::string plain(encrypted.size() - header_bytes - tag_bytes, '\0');
  std::string tag(encrypted.substr(header_bytes + plain.size()));
  const Cipher cipher = cipher_for(encrypted.substr(0, salt_bytes));
  transform(cipher.get(), Direction::decrypt, encrypted, label,
            encrypted.substr(header_bytes, plain.size()), plain.data());
  INVARIANT(EVP_CIPHER_CTX_ctrl(cipher.get(), EVP_CTRL_AEAD_SET_TAG, tag_bytes, tag.data()) == 1);
  if (!finish(cipher.get())) return std::nullopt;
  return plain;
}

Vault::Cipher Vault::cipher_for(std::string_view salt) const {
  static const EVP_CIPHER* const aes = EVP_CIPHER_fetch(nullptr, "AES-256-GCM", nullptr);
  Cipher cipher(EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free);
  INVARIANT(cipher &&
            EVP_EncryptInit_ex2(cipher.get(), aes, derive_(salt).data(), nullptr, nullptr) == 1);
  return cipher;
}

}  // namespace fairdeal
