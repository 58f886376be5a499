#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "fairness/chain.h"
#include "proto/record.h"

// The signed rows that carry records, each linked to the one before.
namespace fairdeal {

// Where a chain ends. The default is a chain with no rows.
struct ChainHead {
  std::int64_t seq = 0;
  std::string hash{genesis_hash};

  friend bool operator==(const ChainHead&, const ChainHead&) = default;
};

struct Row {
  std::int64_t seq = 0;
  std::string prev_hash;
  std::string body_hash;
  std::string hash;
  std::string signature;
  std::string body;  // canonical

  ChainHead head() const { return {seq, hash}; }

  friend bool operator==(const Row&, const Row&) = default;
};

// The row that follows `head`.
Row next_row(const ChainHead& head, const Record& record, const SigningKey& key);
Row next_row(const ChainHead& head, std::string_view table, std::string canonical_body,
             const SigningKey& key);

// `json_text(row)` is a line of history, without its newline.
void write_fields(JsonObject& json, const Row& row);

// Makes the body canonical, unknown fields included. It checks no hash and no signature.
void read_fields(const JsonValue& json, Row& row);

// The body of a line of history. Throws BadJson.
Record record_in(std::string_view row_json);

}  // namespace fairdeal
