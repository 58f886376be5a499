#include "server/config/sign_in.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include <nlohmann/json.hpp>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/pem.h>

#include "fairness/hash.h"
#include "fairness/signature.h"
#include "proto/json_reader.h"

namespace fairdeal {
namespace {

constexpr std::size_t max_token_bytes = 8'192;

// A site whose clock is a little ahead of ours issues tokens that are not valid yet.
constexpr std::chrono::seconds not_before_leeway{30};

// Empty unless `text` is unpadded base64url.
std::string from_base64url(std::string_view text) {
  constexpr std::string_view alphabet =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
  if (text.size() % 4 == 1 || text.find_first_not_of(alphabet) != text.npos) return {};
  std::string padded(text);
  std::ranges::replace(padded, '-', '+');
  std::ranges::replace(padded, '_', '/');
  padded.append((4 - text.size() % 4) % 4, '=');
  std::string bytes(padded.size(), '\0');
  EVP_DecodeBlock(reinterpret_cast<unsigned char*>(bytes.data()),
                  reinterpret_cast<const unsigned char*>(padded.data()),
                  static_cast<int>(padded.size()));
  bytes.resize(text.size() * 3 / 4);
  return bytes;
}

bool has_signed(const SignInKey& key, std::string_view text, std::string_view signature) {
  if (key.algorithm == SignInAlgorithm::hs256) {
    const Digest expected = Hmac(key.material)(text);
    return equal_secrets(as_bytes(expected), signature);
  }
  const auto public_key = VerifyKey::parse(key.material);
  return public_key && public_key->verify(text, to_hex(signature));
}

// The RFC allows fractions of a second, and some libraries write them.
auto numeric_date(const JsonValue& claim) {
  if (!claim.tree().is_number()) claim.fail("must be a number");
  using Seconds = std::chrono::duration<double>;
  return std::chrono::sys_time<Seconds>(Seconds(claim.tree().get<double>()));
}

bool is_addressed_to(const JsonValue& claim, const std::string& audience) {
  if (!claim.tree().is_array()) return claim.text() == audience;
  return std::ranges::count(claim.as<std::vector<std::string>>(), audience) > 0;
}

std::string refusal(std::string_view cause) { return "The JWT is refused. " + std::string(cause); }

void check_header(const JsonValue& header, SignInAlgorithm algorithm) {
  const std::string& name = header["alg"].text();
  // RFC 9864 gives EdDSA on this curve a second name.
  if ((name == "Ed25519" ? "EdDSA" : name) != name_of(algorithm))
    header["alg"].fail("does not fit the key");
  if (header["crit"].present()) header["crit"].fail("is not supported");
}

Identity identity_in(const JsonValue& claims, const SignInSettings& settings, Time now) {
  if (now >= numeric_date(claims["exp"])) claims["exp"].fail("says that it has expired");
  if (claims["nbf"].present() && now + not_before_leeway < numeric_date(claims["nbf"])) {
    claims["nbf"].fail("is in the future");
  }
  if (!is_addressed_to(claims["aud"], settings.audience)) claims["aud"].fail("is not this room");
  if (!settings.issuer.empty() && claims["iss"].text() != settings.issuer) {
    claims["iss"].fail("is not this room's issuer");
  }

  Identity identity{.subject = claims["sub"].text(1, max_subject_bytes)};
  // An odd name is no reason to keep a player from their money.
  const JsonValue name = claims["name"];
  if (name.present() && name.tree().is_string() &&
      is_presentable(name.text(), max_name_characters)) {
    identity.name = name.text();
  }
  return identity;
}

}  // namespace

std::optional<std::string> ed25519_key_in(std::string_view pem) {
  const std::unique_ptr<BIO, decltype(&BIO_free)> text(
      BIO_new_mem_buf(pem.data(), static_cast<int>(pem.size())), BIO_free);
  const auto no_password = [](char*, int, int, void*) { return -1; };
  const std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)> key(
      PEM_read_bio_PUBKEY(text.get(), nullptr, no_password, nullptr), EVP_PKEY_free);
  std::array<std::uint8_t, 32> raw{};
  std::size_t size = raw.size();
  const bool found = key && EVP_PKEY_get_id(key.get()) == EVP_PKEY_ED25519 &&
                     EVP_PKEY_get_raw_public_key(key.get(), raw.data(), &size) == 1;
  ERR_clear_error();
  return found ? std::optional(to_hex(raw)) : std::nullopt;
}

SignIn::SignIn(SignInSettings settings) { replace(std::move(settings)); }

void SignIn::replace(SignInSettings settings) {
  const std::lock_guard lock(mutex_);
  settings_ = std::make_shared<const SignInSettings>(std::move(settings));
}

std::shared_ptr<const SignInSettings> SignIn::settings() const {
  const std::lock_guard lock(mutex_);
  return settings_;
}

JwtVerdict SignIn::verify(std::string_view token, Time now) const {
  if (std::ranges::count(token, '.') != 2) return std::string();
  if (token.size() > max_token_bytes) return refusal("It is too long.");
  const std::string_view signed_text = token.substr(0, token.rfind('.'));
  const std::string signature = from_base64url(token.substr(signed_text.size() + 1));
  const std::size_t dot = signed_text.find('.');

  const auto current = settings();
  const auto key = std::ranges::find_if(current->keys, [&](const SignInKey& candidate) {
    return has_signed(candidate, signed_text, signature);
  });
  if (key == current->keys.end()) return refusal("It is not signed by any key of this room.");

  try {
    const JsonDocument header(from_base64url(signed_text.substr(0, dot)));
    check_header(header.root(), key->algorithm);
    const JsonDocument claims(from_base64url(signed_text.substr(dot + 1)));
    return identity_in(claims.root(), *current, now);
  } catch (const BadJson& fault) {
    return refusal(fault.what());
  }
}

}  // namespace fairdeal
