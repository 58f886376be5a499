#include "proto/event.h"

namespace fairdeal {
namespace {

std::string seat_cards_event(std::string_view type, std::string_view table, std::int64_t nonce,
                             Seat seat, const SaltedCards& hole) {
  return table_event(type, table, [&](JsonObject& json) {
    json.field("nonce", nonce).field("seat", seat);
    json.field("cards", hole.cards).field("salts", hole.salts);
  });
}

}  // namespace

std::string ok_message(std::int64_t id, const Reply& reply) {
  std::string text = server_message("ok", [&](JsonObject& json) { json.field("id", id); });
  if (reply.fields.empty()) return text;
  text.back() = ',';
  return text.append(reply.fields, 1);
}

std::string error_message(std::optional<std::int64_t> id, const Refused& refused) {
  return server_message("error", [&](JsonObject& json) {
    json.field("id", id).field("code", refused.code).field("message", refused.message);
  });
}

std::string seeds_locked_event(std::string_view table, const Lock& lock, std::string_view signature,
                               Time deadline) {
  return table_event("seeds_locked", table, [&](JsonObject& json) {
    json.field("lock", lock).field("signature", signature).field("deadline", deadline);
  });
}

std::string hand_start_event(std::string_view table, std::int64_t nonce, const Lineup& lineup,
                             const HandProof& proof) {
  return table_event("hand_start", table, [&](JsonObject& json) {
    json.field("nonce", nonce).field("hand_id", hand_id_of(table, nonce));
    json.field("button", lineup.positions.button);
    json.field("small_blind_seat", lineup.positions.small_blind);
    json.field("big_blind_seat", lineup.positions.big_blind);
    json.field("players", lineup.players).field("posts", lineup.posts).field("fairness", proof);
  });
}

std::string hole_cards_event(std::string_view table, std::int64_t nonce, Seat seat,
                             const SaltedCards& hole) {
  return seat_cards_event("hole_cards", table, nonce, seat, hole);
}

std::string turn_event(std::string_view table, std::int64_t turn, const Options& options,
                       TurnClock clock) {
  return table_event("turn", table, [&](JsonObject& json) {
    json.field("turn", turn).field("seat", options.seat);
    json.field("deadline", clock.deadline).field("time_bank_ms", clock.time_bank);
    json.field("pot", options.pot).field("call", options.call);
    if (!options.raise) return;
    json.field("min_raise_to", options.raise->min_to).field("max_raise_to", options.raise->max_to);
  });
}

std::string action_event(std::string_view table, std::int64_t turn, const Move& move,
                         bool timed_out) {
  return table_event("action", table, [&](JsonObject& json) {
    json.field("turn", turn).field("seat", move.seat).field("action", move.kind);
    json.field("to", move.to).field("stack", move.stack).flag("timed_out", timed_out);
  });
}

std::string board_event(std::string_view table, Street street, const SaltedCards& dealt) {
  return table_event("board", table, [&](JsonObject& json) {
    json.field("street", street).field("cards", dealt.cards).field("salts", dealt.salts);
  });
}

std::string show_event(std::string_view table, std::int64_t nonce, Seat seat,
                       const SaltedCards& hole) {
  return seat_cards_event("show", table, nonce, seat, hole);
}

std::string row_event(std::string_view table, RecordKind kind, std::string_view row) {
  return table_event(kind == RecordKind::hand ? "hand_end" : name_of(kind), table,
                     [&](JsonObject& json) { json.field("record", RawJson{row}); });
}

}  // namespace fairdeal
