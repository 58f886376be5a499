#include "proto/row.h"

#include <utility>

namespace fairdeal {

Row next_row(const ChainHead& head, const Record& record, const SigningKey& key) {
  constexpr std::size_t usual_hand = 2048;
  std::string body;
  body.reserve(usual_hand);
  write_json(body, record);
  return next_row(head, record.table, std::move(body), key);
}

Row next_row(const ChainHead& head, std::string_view table, std::string canonical_body,
             const SigningKey& key) {
  Link link = link_row(head.hash, canonical_body);
  std::string signature = sign_row(key, table, head.seq + 1, link.hash);
  return {.seq = head.seq + 1,
          .prev_hash = head.hash,
          .body_hash = std::move(link.body_hash),
          .hash = std::move(link.hash),
          .signature = std::move(signature),
          .body = std::move(canonical_body)};
}

void write_fields(JsonObject& json, const Row& row) {
  json.field("seq", row.seq).field("prev_hash", row.prev_hash).field("body_hash", row.body_hash);
  json.field("hash", row.hash).field("signature", row.signature).field("body", RawJson{row.body});
}

void read_fields(const JsonValue& json, Row& row) {
  row.seq = json["seq"].integer(1);
  row.prev_hash = json["prev_hash"].text();
  row.body_hash = json["body_hash"].text();
  row.hash = json["hash"].text();
  row.signature = json["signature"].text();
  row.body = json["body"].canonical();
}

Record record_in(std::string_view row_json) {
  const JsonDocument document(row_json);
  return document.root()["body"].as<Record>();
}

}  // namespace fairdeal
