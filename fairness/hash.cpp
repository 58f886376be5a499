#include "fairness/hash.h"

#include <algorithm>
#include <bit>

// OpenSSL 3.0 allocates on each copy of an EVP context, and a shuffle makes a hundred copies. The
// plain SHA256_CTX runs the same assembly and is copied like any struct.
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/crypto.h>
#include <openssl/sha.h>

namespace fairdeal {
namespace {

constexpr std::string_view hex_digits = "0123456789abcdef";

constexpr auto hex_digit_marks = [] {
  std::array<std::uint8_t, 256> marks{};
  for (const char digit : hex_digits) marks[static_cast<std::uint8_t>(digit)] = 1;
  return marks;
}();

}  // namespace

std::string to_hex(std::span<const std::uint8_t> bytes) {
  std::string hex(bytes.size() * 2, '\0');
  char* out = hex.data();
  for (const std::uint8_t byte : bytes) {
    *out++ = hex_digits[byte >> 4];
    *out++ = hex_digits[byte & 15];
  }
  return hex;
}

std::string to_hex(std::string_view bytes) {
  return to_hex(std::span(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()));
}

std::optional<std::string> from_hex(std::string_view hex) {
  std::string bytes(hex.size() / 2, '\0');
  if (!is_hex(hex, bytes.size() * 2)) return std::nullopt;
  const auto value = [](char digit) { return digit <= '9' ? digit - '0' : digit - 'a' + 10; };
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    bytes[i] = static_cast<char>(value(hex[2 * i]) * 16 + value(hex[2 * i + 1]));
  }
  return bytes;
}

bool is_hex(std::string_view text, std::size_t digits) {
  // Counting has no branch to mispredict, as stopping at the first bad digit would.
  std::size_t good = 0;
  for (const char byte : text) good += hex_digit_marks[static_cast<std::uint8_t>(byte)];
  return text.size() == digits && good == digits;
}

bool equal_secrets(std::string_view a, std::string_view b) {
  return a.size() == b.size() && CRYPTO_memcmp(a.data(), b.data(), a.size()) == 0;
}

Sha256::Sha256() {
  static_assert(sizeof(SHA256_CTX) == sizeof(context_));
  SHA256_Init(reinterpret_cast<SHA256_CTX*>(context_.data()));
}

Sha256& Sha256::add(std::string_view bytes) {
  SHA256_Update(reinterpret_cast<SHA256_CTX*>(context_.data()), bytes.data(), bytes.size());
  return *this;
}

Digest Sha256::digest() const {
  auto context = std::bit_cast<SHA256_CTX>(context_);
  Digest digest;
  SHA256_Final(digest.data(), &context);
  return digest;
}

std::string sha256(std::string_view text) { return Sha256().add(text).hex(); }

// RFC 2104.
Hmac::Hmac(std::string_view key) {
  std::array<char, SHA256_CBLOCK> block{};
  if (key.size() > block.size()) {
    std::ranges::copy(Sha256().add(key).digest(), block.begin());
  } else {
    std::ranges::copy(key, block.begin());
  }
  const auto add_padded = [&block](Sha256& hash, char pad) {
    auto padded = block;
    for (char& byte : padded) byte = static_cast<char>(byte ^ pad);
    hash.add({padded.data(), padded.size()});
  };
  add_padded(inner_, 0x36);
  add_padded(outer_, 0x5c);
}

Hmac& Hmac::prefix(std::string_view text) {
  inner_.add(text);
  return *this;
}

Digest Hmac::operator()(std::string_view message) const {
  const Digest inner = Sha256(inner_).add(message).digest();
  return Sha256(outer_).add(as_bytes(inner)).digest();
}

}  // namespace fairdeal
