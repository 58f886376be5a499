#include "fairness/chain.h"

#include "fairness/hash.h"

namespace fairdeal {
namespace {

std::string signed_text(std::string_view table, std::string_view subject, std::string_view hash) {
  return std::string("fairdeal:v1:")
      .append(table)
      .append(":")
      .append(subject)
      .append(":")
      .append(hash);
}

}  // namespace

Link link_row(std::string_view prev_hash, std::string_view canonical_body) {
  Link link{.body_hash = sha256(canonical_body)};
  link.hash = Sha256().add(prev_hash).add(":").add(link.body_hash).hex();
  return link;
}

std::string row_text(std::string_view table, std::int64_t seq, std::string_view hash) {
  return signed_text(table, std::to_string(seq), hash);
}

std::string lock_text(std::string_view table, std::string_view canonical_lock) {
  return signed_text(table, "lock", sha256(canonical_lock));
}

}  // namespace fairdeal
