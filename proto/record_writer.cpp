#include <algorithm>

#include "proto/record.h"

// Each function here writes its keys in sorted order, which is what makes the text canonical.
namespace fairdeal {

static void write_fields(JsonObject& json, const Payout& payout) {
  json.field("amount", payout.amount).field("seat", payout.seat);
}

static void write_fields(JsonObject& json, const Pot& pot) {
  json.field("amount", pot.amount).field("eligible", pot.eligible);
  json.field_if_set("rake", pot.rake).field("winners", pot.winners);
}

static void write_fields(JsonObject& json, const RecordedPlayer& player) {
  json.field_if_set("cards", player.cards).field("final_stack", player.final_stack);
  json.field("player", player.player).field("seat", player.seat).field("stack", player.stack);
}

static void write_fields(JsonObject& json, const RecordedRules& table) {
  const Rules& rules = table.rules;
  json.field_if_set("ante", rules.ante).field("big_blind", rules.big_blind);
  json.flag("big_blind_ante", rules.big_blind_ante).field("currency", table.currency);
  json.field("game", rules.game.id).field_if_set("rake_basis_points", rules.rake.basis_points);
  json.field_if_set("rake_cap", rules.rake.cap).field("scale", table.scale);
  json.field("seats", table.seats).field("small_blind", rules.small_blind);
}

namespace {

void write_salts(JsonObject& json, const Salts& salts) {
  std::vector<std::pair<std::string_view, std::string_view>> by_text;
  by_text.reserve(salts.size());
  for (const auto& [card, salt] : salts) by_text.emplace_back(to_text(card), salt);
  std::ranges::sort(by_text);
  for (const auto& [card, salt] : by_text) json.field(card, salt);
}

// Each of these writes the keys that sort before "table".
void write_details(JsonObject& json, const Record& record, const OpenRecord& open) {
  json.field("kind", record.kind()).field("mode", open.mode);
  json.field_if_set("next_seed_hash", open.next_seed_hash);
  json.field_if_set("seed_hash", open.seed_hash).field("server_key", open.server_key);
}

void write_details(JsonObject& json, const Record& record, const HandRecord& hand) {
  json.field("actions", hand.actions).field("big_blind_seat", hand.positions.big_blind);
  json.field("board", hand.board).field("button", hand.positions.button);
  json.field("fairness", hand.fairness).field("hand_id", hand_id_of(record.table, hand.nonce));
  json.field("kind", record.kind()).field("nonce", hand.nonce).field("players", hand.players);
  json.field("posts", hand.posts).field("pots", hand.pots).field("rake", hand.rake);
  json.field("rules", hand.table_rules).field("small_blind_seat", hand.positions.small_blind);
}

void write_details(JsonObject& json, const Record& record, const RotationRecord& rotation) {
  json.field("first_nonce", rotation.first_nonce).field("kind", record.kind());
  json.field("last_nonce", rotation.last_nonce).field("next_seed_hash", rotation.next_seed_hash);
  json.field("reason", rotation.reason).field("requested_by", rotation.requested_by);
  json.field("seed_hash", rotation.seed_hash).field("server_seed", rotation.server_seed);
}

void write_details(JsonObject& json, const Record& record, const VoidRecord& voided) {
  json.field("fairness", voided.fairness).field("kind", record.kind());
  json.field("nonce", voided.nonce).field("reason", voided.reason);
}

void write_details(JsonObject& json, const Record& record, const CloseRecord& close) {
  json.field("kind", record.kind()).field("reason", close.reason);
}

}  // namespace

void write_fields(JsonObject& json, const Record& record) {
  std::visit([&](const auto& details) { write_details(json, record, details); }, record.details);
  json.field("table", record.table).field("time", record.time);
  if (const auto* hand = std::get_if<HandRecord>(&record.details)) {
    json.field("uncalled", hand->uncalled);
  }
  json.field("v", record_version);
}

void write_fields(JsonObject& json, const Lock& lock) {
  json.field("commitment", lock.commitment).field("nonce", lock.nonce);
  json.field("seats", lock.seats).field("seed_hashes", lock.seed_hashes);
}

void write_fields(JsonObject& json, const HandProof& proof) {
  json.field("deck_hash", proof.deck_hash).field("leaves", proof.leaves).field("mode", proof.mode);
  json.field("next_seed_hash", proof.next_seed_hash).field("player_seeds", proof.player_seeds);
  if (proof.salts)
    json.field("salts", [&](JsonObject& salts) { write_salts(salts, *proof.salts); });
  json.field("seed_hash", proof.seed_hash).field("seed_hashes", proof.seed_hashes);
  json.field("spare_seed", proof.spare_seed).field("table_seed", proof.table_seed);
  json.field("withheld", proof.withheld);
}

void write_fields(JsonObject& json, const RecordedAction& action) {
  json.field("action", action.kind).field("seat", action.seat).field("street", action.street);
  json.flag("timed_out", action.timed_out).field("to", action.to);
}

void write_fields(JsonObject& json, const Post& post) {
  json.field("amount", post.amount).field("kind", post.kind).field("seat", post.seat);
}

void write_fields(JsonObject& json, const SeatStack& player) {
  json.field("seat", player.seat).field("stack", player.stack);
}

void write_fields(JsonObject& json, const PlayerSeed& seed) {
  json.field("seat", seed.seat).field("seed", seed.seed);
}

void write_fields(JsonObject& json, const SeedHash& hash) {
  json.field("seat", hash.seat).field("seed_hash", hash.seed_hash);
}

}  // namespace fairdeal
