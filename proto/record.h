#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "engine/action.h"
#include "engine/game.h"
#include "engine/lineup.h"
#include "engine/pots.h"
#include "fairness/proof.h"
#include "fairness/seeds.h"
#include "fairness/shuffle.h"
#include "proto/json_reader.h"
#include "proto/json_writer.h"
#include "proto/time.h"

// The bodies of a table's history, as in docs/history.md. All of a body is public.
namespace fairdeal {

inline constexpr int record_version = 1;

struct OpenRecord {
  Mode mode = Mode::table_seed;
  std::string server_key;
  std::string seed_hash;  // both are empty in csprng
  std::string next_seed_hash;

  friend bool operator==(const OpenRecord&, const OpenRecord&) = default;
};

// The body's `rules`.
struct RecordedRules {
  Rules rules;
  int seats = 0;
  std::string currency;
  int scale = 0;

  friend bool operator==(const RecordedRules&, const RecordedRules&) = default;
};

struct RecordedPlayer {
  Seat seat;
  std::string player;  // an id, never a name
  Chips stack;         // before posting
  Chips final_stack;
  HoleCards cards;  // empty unless shown

  friend bool operator==(const RecordedPlayer&, const RecordedPlayer&) = default;
};

struct RecordedAction {
  Seat seat;
  Street street = Street::preflop;
  ActionKind kind = ActionKind::fold;
  Chips to;  // the seat's total for this street, whatever the kind
  bool timed_out = false;

  friend bool operator==(const RecordedAction&, const RecordedAction&) = default;
};

struct HandRecord {
  std::int64_t nonce = 0;
  RecordedRules table_rules;
  Positions positions;
  std::vector<RecordedPlayer> players;  // in seat order
  Posts posts;
  std::vector<RecordedAction> actions;
  Board board;
  std::vector<Pot> pots;
  std::optional<Payout> uncalled;
  Chips rake;
  HandProof fairness;

  friend bool operator==(const HandRecord&, const HandRecord&) = default;
};

enum class RotationReason { requested, scheduled, idle };

constexpr std::array<std::string_view, 3> names_of(RotationReason) {
  return {"requested", "scheduled", "idle"};
}

struct RotationRecord {
  std::string server_seed;
  std::int64_t first_nonce = 0;
  std::int64_t last_nonce = 0;
  RotationReason reason = RotationReason::scheduled;
  std::vector<std::string> requested_by;
  std::string seed_hash;  // the new commitments
  std::string next_seed_hash;

  friend bool operator==(const RotationRecord&, const RotationRecord&) = default;
};

struct VoidRecord {
  std::int64_t nonce = 0;
  std::string reason;
  HandProof fairness;  // as far as it was known

  friend bool operator==(const VoidRecord&, const VoidRecord&) = default;
};

struct CloseRecord {
  std::string reason;

  friend bool operator==(const CloseRecord&, const CloseRecord&) = default;
};

// In the order of Record::Details.
enum class RecordKind { open, hand, rotation, voided, close };

constexpr std::array<std::string_view, 5> names_of(RecordKind) {
  return {"open", "hand", "rotation", "void", "close"};
}

// One row's body.
struct Record {
  using Details = std::variant<OpenRecord, HandRecord, RotationRecord, VoidRecord, CloseRecord>;

  std::string table;
  Time time;
  Details details;

  RecordKind kind() const { return static_cast<RecordKind>(details.index()); }

  friend bool operator==(const Record&, const Record&) = default;
};

// A hand's start and end in the engine's terms.
Lineup lineup_of(const HandRecord& hand);
Outcome outcome_of(const HandRecord& hand);

// Keys come in sorted order, so `json_text(x)` is the canonical text that is hashed or signed.
void write_fields(JsonObject& json, const Record& record);
void write_fields(JsonObject& json, const Lock& lock);
void write_fields(JsonObject& json, const HandProof& proof);
void write_fields(JsonObject& json, const RecordedAction& action);
void write_fields(JsonObject& json, const Post& post);
void write_fields(JsonObject& json, const SeatStack& player);
void write_fields(JsonObject& json, const PlayerSeed& seed);
void write_fields(JsonObject& json, const SeedHash& hash);

// For `JsonValue::as` and `read_json`. They check types and sizes and ignore unknown fields.
// Whether a record is true is for the auditor to say.
void read_fields(const JsonValue& json, Record& record);
void read_fields(const JsonValue& json, Lock& lock);
void read_fields(const JsonValue& json, HandProof& proof);
void read_fields(const JsonValue& json, RecordedAction& action);
void read_fields(const JsonValue& json, Post& post);
void read_fields(const JsonValue& json, SeatStack& player);
void read_fields(const JsonValue& json, PlayerSeed& seed);
void read_fields(const JsonValue& json, SeedHash& hash);
void read_fields(const JsonValue& json, Salts& salts);

}  // namespace fairdeal
