#pragma once

#include <array>
#include <string>
#include <string_view>

#include "engine/names.h"
#include "engine/result.h"

namespace fairdeal {

enum class ErrorCode {
  bad_request,
  unauthorized,
  forbidden,
  no_such_table,
  not_seated,
  already_seated,
  seat_taken,
  table_full,
  bad_amount,
  insufficient_funds,
  not_your_turn,
  stale_turn,
  illegal_action,
  stale_commitment,
  seed_already_set,
  bad_seed,
  nothing_to_reveal,
  rate_limited,
  limit_reached,
  rolled_back,
};

constexpr auto names_of(ErrorCode) {
  return std::to_array<std::string_view>(
      {"bad_request",       "unauthorized",       "forbidden",        "no_such_table",
       "not_seated",        "already_seated",     "seat_taken",       "table_full",
       "bad_amount",        "insufficient_funds", "not_your_turn",    "stale_turn",
       "illegal_action",    "stale_commitment",   "seed_already_set", "bad_seed",
       "nothing_to_reveal", "rate_limited",       "limit_reached",    "rolled_back"});
}

// Why a request changed nothing. The message is a sentence of ours and never quotes the client.
struct Refused {
  ErrorCode code;
  std::string message;
};

template <class T = Done>
using Answer = Result<T, Refused>;

}  // namespace fairdeal
