#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/action.h"
#include "engine/lineup.h"
#include "fairness/proof.h"
#include "proto/json_writer.h"
#include "proto/record.h"
#include "proto/refusal.h"

// The messages that the server sends, as in docs/protocol.md.
namespace fairdeal {

// `fill(JsonObject&)` adds the fields after `type`.
template <class Fill>
std::string server_message(std::string_view type, const Fill& fill) {
  constexpr std::size_t usual_bytes = 176;
  std::string text;
  text.reserve(usual_bytes);
  write_json(text, [&](JsonObject& json) { fill(json.field("type", type)); });
  return text;
}

template <class Fill>
std::string table_event(std::string_view type, std::string_view table, const Fill& fill) {
  return server_message(type, [&](JsonObject& json) { fill(json.field("table", table)); });
}

// What an `ok` says besides its id.
struct Reply {
  std::string fields;  // a JSON object, or empty
};

template <class Fill>
Reply reply_with(const Fill& fill) {
  return {json_text(fill)};
}

std::string ok_message(std::int64_t id, const Reply& reply);
std::string error_message(std::optional<std::int64_t> id, const Refused& refused);

// Cards with what proves them.
struct SaltedCards {
  Board cards;
  std::optional<Salts> salts;  // in sealed
};

struct TurnClock {
  Time deadline;
  Millis time_bank{};
};

std::string seeds_locked_event(std::string_view table, const Lock& lock, std::string_view signature,
                               Time deadline);
std::string hand_start_event(std::string_view table, std::int64_t nonce, const Lineup& lineup,
                             const HandProof& proof);
std::string hole_cards_event(std::string_view table, std::int64_t nonce, Seat seat,
                             const SaltedCards& hole);
std::string turn_event(std::string_view table, std::int64_t turn, const Options& options,
                       TurnClock clock);
std::string action_event(std::string_view table, std::int64_t turn, const Move& move,
                         bool timed_out);
std::string board_event(std::string_view table, Street street, const SaltedCards& dealt);
std::string show_event(std::string_view table, std::int64_t nonce, Seat seat,
                       const SaltedCards& hole);
// `hand_end`, `rotation`, `void` or `close`.
std::string row_event(std::string_view table, RecordKind kind, std::string_view row);

}  // namespace fairdeal
