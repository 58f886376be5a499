#include "server/table/state.h"

#include <algorithm>

#include "engine/invariant.h"
#include "proto/json_reader.h"
#include "proto/json_writer.h"

// This is a stored format: a later release must still read what is written here.
namespace fairdeal {

static void write_fields(JsonObject& json, const Positions& positions) {
  json.field("button", positions.button).field("small_blind", positions.small_blind);
  json.field("big_blind", positions.big_blind);
}

static void read_fields(const JsonValue& json, Positions& positions) {
  positions = {json["button"].as<Seat>(), json["small_blind"].as<Seat>(),
               json["big_blind"].as<Seat>()};
}

namespace {

// Each of these names a type's plain fields once, for both reading and writing.
void each_field(auto& occupant, const Occupant* /*type*/, const auto& visit) {
  visit("seat", occupant.seat);
  visit("stack", occupant.stack);
  visit("sitting_out", occupant.sitting_out);
  visit("waits_for_big_blind", occupant.waits_for_big_blind);
  visit("owes", occupant.owes);
  visit("straddles", occupant.straddles);
  visit("address", occupant.address);
  visit("seed", occupant.seed);
  visit("time_bank", occupant.time_bank);
  visit("out_since", occupant.out_since);
  visit("top_up_to", occupant.top_up_to);
  visit("auto_top_up", occupant.auto_top_up);
  visit("in_hand", occupant.in_hand);
  visit("shows", occupant.shows);
  visit("timed_out", occupant.timed_out);
  visit("leaving", occupant.leaving);
  visit("removed", occupant.removed);
  visit("out_at_big_blind", occupant.out_at_big_blind);
}

void each_field(auto& waiter, const Waiter* /*type*/, const auto& visit) {
  visit("offer", waiter.offer);
  visit("deadline", waiter.deadline);
}

void each_field(auto& dealer, const DealerState* /*type*/, const auto& visit) {
  visit("mode", dealer.mode);
  visit("seed", dealer.seed);
  visit("next_seed", dealer.next_seed);
  visit("seeds_closed", dealer.seeds_closed);
  visit("table_seed", dealer.table_seed);
  visit("first_nonce", dealer.first_nonce);
  visit("last_nonce", dealer.last_nonce);
  visit("played", dealer.played);
}

void each_field(auto& hand, const HandState* /*type*/, const auto& visit) {
  visit("positions", hand.lineup.positions);
  visit("players", hand.lineup.players);
  visit("posts", hand.lineup.posts);
  visit("lock", hand.lock);
  visit("opened", hand.opened);
  visit("actions", hand.actions);
  visit("board_cards", hand.board_cards);
}

void each_field(auto& standing, const Standing* /*type*/, const auto& visit) {
  visit("player", standing.player);
  visit("hands", standing.hands);
  visit("removed", standing.removed);
}

void each_field(auto& hosting, const Hosting* /*type*/, const auto& visit) {
  visit("host", hosting.host);
  visit("invite", hosting.invite);
  visit("last_played", hosting.last_played);
}

void each_field(auto& state, const TableState* /*type*/, const auto& visit) {
  visit("nonce", state.nonce);
  visit("first_turn", state.first_turn);
  visit("positions", state.positions);
  visit("dealt_in", state.dealt_in);
  visit("rotation_by", state.rotation_by);
  visit("stopped", state.stopped);
  visit("paused", state.paused);
  visit("rolled_back", state.rolled_back);
  visit("closing", state.closing);
}

// A field that is false, zero or empty is left out.
template <class T>
void write_plain(JsonObject& json, const T& object) {
  each_field(object, &object,
             [&](std::string_view key, const auto& value) { json.field_if_set(key, value); });
}

template <class T>
void read_plain(const JsonValue& json, T& object) {
  each_field(object, &object, [&](std::string_view key, auto& value) {
    value = {};
    json[key].read_into(value);
  });
}

template <class T>
void write_with_player(JsonObject& json, const T& place) {
  write_plain(json.field("player", place.player->id), place);
}

template <class T>
std::vector<T> read_with_players(const JsonValue& json, Roster& roster) {
  std::vector<T> places;
  for (const JsonValue& item : json.items()) {
    read_plain(item, places.emplace_back());
    places.back().player = roster.load(item["player"].text());
  }
  return places;
}

void write_hand(JsonObject& json, const HandState& hand) {
  write_plain(json, hand);
  if (hand.shuffled) json.field("deck", hand.shuffled->deck).field("proof", hand.shuffled->proof);
}

HandState read_hand(const JsonValue& json) {
  HandState hand;
  read_plain(json, hand);
  if (!json["deck"].present()) return hand;
  const auto cards = json["deck"].as<std::vector<Card>>();
  INVARIANT(cards.size() == deck_size);
  hand.shuffled = Shuffled{.proof = json["proof"].as<HandProof>()};
  std::ranges::copy(cards, hand.shuffled->deck.begin());
  return hand;
}

void write_hosting(JsonObject& json, const Hosting& hosting) {
  write_plain(json, hosting);
  json.objects("standings", hosting.standings, [](JsonObject& item, const Standing& standing) {
    write_plain(item.field("net", standing.net), standing);
  });
}

Hosting read_hosting(const JsonValue& json) {
  Hosting hosting;
  read_plain(json, hosting);
  for (const JsonValue& item : json["standings"].items()) {
    read_plain(item, hosting.standings.emplace_back());
    hosting.standings.back().net = {item["net"].integer(-max_json_integer)};
  }
  return hosting;
}

}  // namespace

std::string state_text(const TableState& state, std::string_view settings_json) {
  constexpr std::size_t usual_bytes = 4'000;
  std::string text;
  text.reserve(usual_bytes);
  write_json(text, [&](JsonObject& json) {
    write_plain(json.field("settings", RawJson{settings_json}), state);
    json.field("dealer", [&](JsonObject& dealer) { write_plain(dealer, state.dealer.state()); });
    json.objects("occupants", state.occupants, write_with_player<Occupant>);
    json.objects("waiting", state.waiting, write_with_player<Waiter>);
    if (state.next_settings) json.field("next_settings", RawJson{to_json(*state.next_settings)});
    if (state.hand) json.field("hand", [&](JsonObject& hand) { write_hand(hand, *state.hand); });
    if (!state.hosting) return;
    json.field("hosting", [&](JsonObject& hosting) { write_hosting(hosting, *state.hosting); });
  });
  return text;
}

TableState read_state(std::string_view text, Roster& roster) {
  const JsonDocument document(text);
  const JsonValue json = document.root();
  DealerState dealer;
  read_plain(json["dealer"], dealer);
  TableState state{.settings = json["settings"].as<TableSettings>(),
                   .dealer = Dealer(std::move(dealer)),
                   .next_settings = json["next_settings"].maybe<TableSettings>(),
                   .occupants = read_with_players<Occupant>(json["occupants"], roster),
                   .waiting = read_with_players<Waiter>(json["waiting"], roster)};
  read_plain(json, state);
  if (json["hand"].present()) state.hand = read_hand(json["hand"]);
  if (json["hosting"].present()) state.hosting = read_hosting(json["hosting"]);
  return state;
}

}  // namespace fairdeal
