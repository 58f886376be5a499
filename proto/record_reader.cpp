#include "proto/record.h"

namespace fairdeal {
namespace {

constexpr std::size_t max_recorded_id_bytes = 256;
constexpr int max_recorded_scale = 18;

const std::string& id_in(const JsonValue& json) { return json.text(1, max_recorded_id_bytes); }

const std::string& hash_in(const JsonValue& json) {
  if (!is_hash(json.text())) json.fail("must be 64 lowercase hex digits");
  return json.text();
}

}  // namespace

static void read_fields(const JsonValue& json, Payout& payout) {
  payout = {json["seat"].as<Seat>(), json["amount"].as<Chips>()};
}

static void read_fields(const JsonValue& json, Pot& pot) {
  pot.amount = json["amount"].as<Chips>();
  json["rake"].read_into(pot.rake);
  pot.eligible = json["eligible"].as<PerSeat<Seat>>();
  pot.winners = json["winners"].as<PerSeat<Payout>>();
}

static void read_fields(const JsonValue& json, RecordedPlayer& player) {
  player.seat = json["seat"].as<Seat>();
  player.player = id_in(json["player"]);
  player.stack = json["stack"].as<Chips>();
  player.final_stack = json["final_stack"].as<Chips>();
  json["cards"].read_into(player.cards);
}

static void read_fields(const JsonValue& json, RecordedRules& table) {
  const auto game = find_game(json["game"].text());
  if (!game) json["game"].fail("is not a game that this release knows");
  Rules& rules = table.rules;
  rules.game = *game;
  rules.small_blind = json["small_blind"].as<Chips>();
  rules.big_blind = json["big_blind"].as<Chips>();
  json["ante"].read_into(rules.ante);
  json["big_blind_ante"].read_into(rules.big_blind_ante);
  json["rake_basis_points"].read_into(rules.rake.basis_points);
  json["rake_cap"].read_into(rules.rake.cap);
  table.seats = static_cast<int>(json["seats"].integer(2, game->most_seats));
  table.currency = id_in(json["currency"]);
  table.scale = static_cast<int>(json["scale"].integer(0, max_recorded_scale));
}

namespace {

OpenRecord open_in(const JsonValue& json) {
  OpenRecord open{.mode = json["mode"].as<Mode>(), .server_key = hash_in(json["server_key"])};
  if (has_commitments(open.mode)) {
    open.seed_hash = hash_in(json["seed_hash"]);
    open.next_seed_hash = hash_in(json["next_seed_hash"]);
  }
  return open;
}

HandRecord hand_in(const JsonValue& json, std::string_view table) {
  HandRecord hand;
  hand.nonce = json["nonce"].integer(1);
  if (json["hand_id"].text() != hand_id_of(table, hand.nonce)) {
    json["hand_id"].fail("must be the table's id, a hyphen and the nonce");
  }
  hand.table_rules = json["rules"].as<RecordedRules>();
  hand.positions = {.button = json["button"].as<Seat>(),
                    .small_blind = json["small_blind_seat"].as<Seat>(),
                    .big_blind = json["big_blind_seat"].as<Seat>()};
  for (const JsonValue& player : json["players"].items(max_seats)) {
    hand.players.push_back(player.as<RecordedPlayer>());
  }
  hand.posts = json["posts"].as<Posts>();
  hand.actions = json["actions"].as<std::vector<RecordedAction>>();
  hand.board = json["board"].as<Board>();
  for (const JsonValue& pot : json["pots"].items(max_seats)) hand.pots.push_back(pot.as<Pot>());
  json["uncalled"].read_into(hand.uncalled);
  hand.rake = json["rake"].as<Chips>();
  hand.fairness = json["fairness"].as<HandProof>();
  return hand;
}

RotationRecord rotation_in(const JsonValue& json) {
  return {.server_seed = hash_in(json["server_seed"]),
          .first_nonce = json["first_nonce"].integer(1),
          .last_nonce = json["last_nonce"].integer(1),
          .reason = json["reason"].as<RotationReason>(),
          .requested_by = json["requested_by"].as<std::vector<std::string>>(),
          .seed_hash = hash_in(json["seed_hash"]),
          .next_seed_hash = hash_in(json["next_seed_hash"])};
}

VoidRecord void_in(const JsonValue& json) {
  return {.nonce = json["nonce"].integer(1),
          .reason = json["reason"].text(),
          .fairness = json["fairness"].as<HandProof>()};
}

Record::Details details_in(const JsonValue& json, std::string_view table) {
  switch (json["kind"].as<RecordKind>()) {
    case RecordKind::open:
      return open_in(json);
    case RecordKind::hand:
      return hand_in(json, table);
    case RecordKind::rotation:
      return rotation_in(json);
    case RecordKind::voided:
      return void_in(json);
    case RecordKind::close:
      break;
  }
  return CloseRecord{json["reason"].text()};
}

}  // namespace

void read_fields(const JsonValue& json, Record& record) {
  if (json["v"].integer() != record_version)
    json["v"].fail("is not a version that this release knows");
  record.table = id_in(json["table"]);
  record.time = json["time"].as<Time>();
  record.details = details_in(json, record.table);
}

void read_fields(const JsonValue& json, Lock& lock) {
  lock.nonce = json["nonce"].integer(1);
  lock.commitment = hash_in(json["commitment"]);
  lock.seats = json["seats"].as<std::vector<Seat>>();
  lock.seed_hashes = json["seed_hashes"].as<std::vector<SeedHash>>();
}

void read_fields(const JsonValue& json, HandProof& proof) {
  proof.mode = json["mode"].as<Mode>();
  json["deck_hash"].read_into(proof.deck_hash);
  json["seed_hash"].read_into(proof.seed_hash);
  json["next_seed_hash"].read_into(proof.next_seed_hash);
  json["table_seed"].read_into(proof.table_seed);
  json["player_seeds"].read_into(proof.player_seeds);
  json["seed_hashes"].read_into(proof.seed_hashes);
  json["withheld"].read_into(proof.withheld);
  json["leaves"].read_into(proof.leaves);
  json["spare_seed"].read_into(proof.spare_seed);
  if (json["salts"].present()) read_fields(json["salts"], proof.salts.emplace());
}

void read_fields(const JsonValue& json, Salts& salts) {
  json.each_field([&](const std::string& key, const JsonValue& salt) {
    const auto card = parse_card(key);
    if (!card || to_text(*card) != key) json.fail("must have cards as keys");
    salts[*card] = salt.text();
  });
}

void read_fields(const JsonValue& json, RecordedAction& action) {
  action = {.seat = json["seat"].as<Seat>(),
            .street = json["street"].as<Street>(),
            .kind = json["action"].as<ActionKind>(),
            .to = json["to"].as<Chips>(),
            .timed_out = json["timed_out"].value_or(false)};
}

void read_fields(const JsonValue& json, Post& post) {
  post = {json["seat"].as<Seat>(), json["kind"].as<PostKind>(), json["amount"].as<Chips>()};
}

void read_fields(const JsonValue& json, SeatStack& player) {
  player = {json["seat"].as<Seat>(), json["stack"].as<Chips>()};
}

void read_fields(const JsonValue& json, PlayerSeed& seed) {
  seed = {json["seat"].as<Seat>(), json["seed"].text()};
}

void read_fields(const JsonValue& json, SeedHash& hash) {
  hash = {json["seat"].as<Seat>(), json["seed_hash"].text()};
}

}  // namespace fairdeal
