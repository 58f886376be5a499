#pragma once

#include <array>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "proto/request.h"
#include "proto/time.h"

namespace fairdeal {

enum class SignInAlgorithm { hs256, eddsa };

constexpr std::array<std::string_view, 2> names_of(SignInAlgorithm) { return {"HS256", "EdDSA"}; }

struct SignInKey {
  SignInAlgorithm algorithm{};
  std::string material;  // the HS256 secret, or the hex Ed25519 public key
};

struct SignInSettings {
  std::string audience;
  std::string issuer;  // any, when empty
  std::vector<SignInKey> keys;
};

// The hex form of the Ed25519 public key in a PEM file, if it holds one.
std::optional<std::string> ed25519_key_in(std::string_view pem);

// Checks the JWTs with which the operator's site signs players in. The key fixes the algorithm, the
// signature is checked before any claim is read, and `exp`, `aud` and `sub` are required. Threads
// may share one.
class SignIn {
 public:
  explicit SignIn(SignInSettings settings = {});

  void replace(SignInSettings settings);

  // `token` may be any text at all.
  JwtVerdict verify(std::string_view token, Time now) const;

 private:
  std::shared_ptr<const SignInSettings> settings() const;

  mutable std::mutex mutex_;
  std::shared_ptr<const SignInSettings> settings_;
};

inline constexpr std::size_t max_subject_bytes = 255;

}  // namespace fairdeal
