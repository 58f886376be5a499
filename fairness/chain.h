#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "fairness/signature.h"

// How history rows are linked and signed. Making a body canonical is the caller's job.
namespace fairdeal {

// The first row's prev_hash.
inline constexpr std::string_view genesis_hash = "GENESIS";

struct Link {
  std::string body_hash;
  std::string hash;

  friend bool operator==(const Link&, const Link&) = default;
};

Link link_row(std::string_view prev_hash, std::string_view canonical_body);

// The texts that the server signs.
std::string row_text(std::string_view table, std::int64_t seq, std::string_view hash);
std::string lock_text(std::string_view table, std::string_view canonical_lock);

inline std::string sign_row(const SigningKey& key, std::string_view table, std::int64_t seq,
                            std::string_view hash) {
  return key.sign(row_text(table, seq, hash));
}

inline bool row_is_signed(const VerifyKey& key, std::string_view table, std::int64_t seq,
                          std::string_view hash, std::string_view signature) {
  return key.verify(row_text(table, seq, hash), signature);
}

inline std::string sign_lock(const SigningKey& key, std::string_view table,
                             std::string_view canonical_lock) {
  return key.sign(lock_text(table, canonical_lock));
}

inline bool lock_is_signed(const VerifyKey& key, std::string_view table,
                           std::string_view canonical_lock, std::string_view signature) {
  return key.verify(lock_text(table, canonical_lock), signature);
}

}  // namespace fairdeal
