#include "server/table/bulletin.h"

#include <algorithm>

#include "proto/event.h"

namespace fairdeal {

template <class Fill>
void Bulletin::tell(std::string_view type, const Fill& fill) {
  audience_.tell({table_event(type, state_.settings.id, fill)});
}

void Bulletin::post(std::optional<Time> next_hand) {
  post_fairness(next_hand);
  auto next = state_.occupants.begin();
  for (Seat seat{1}; const std::optional<SeatView>& told : seats_) {
    const Occupant* occupant =
        next != state_.occupants.end() && next->seat == seat ? &*next++ : nullptr;
    if (occupant ? told != view_of(*occupant) : told.has_value()) post_seat(seat, occupant);
    ++seat.number;
  }
  if (waiting_ != state_.waiting) post_waiting_list();
}

void Bulletin::post_lock(std::string event) {
  lock_.text = std::move(event);
  audience_.tell(lock_);
}

void Bulletin::post_summary() {
  summary_.clear();
  tell("table", [&](JsonObject& json) { json.field("summary", RawJson{summary()}); });
}

void Bulletin::post_name(const Player& player) {
  for (const Occupant& occupant : state_.occupants) {
    if (occupant.player.get() == &player) post_seat(occupant.seat, &occupant);
  }
}

void Bulletin::note_stacks(std::span<const SeatStack> stacks) {
  for (const auto& [seat, stack] : stacks) seats_[seat.number - 1]->stack = stack;
}

const std::string& Bulletin::summary() {
  if (summary_.empty()) summary_ = json_text([&](JsonObject& json) { write_summary(json); });
  return summary_;
}

std::string Bulletin::snapshot(const Viewer& viewer, const Occupant* own_seat,
                               std::string_view last_row) {
  return table_event("snapshot", state_.settings.id, [&](JsonObject& json) {
    json.field("summary", [&](JsonObject& summary) { write_summary(summary); });
    json.objects("seats", state_.occupants, [](JsonObject& seat, const Occupant& occupant) {
      write_seat(seat, occupant, occupant.stack);
    });
    json.field("fairness", [&](JsonObject& fairness) { write_fairness(fairness); });
    json.field("head", RawJson{last_row});
    json.field("waiting_list", [&](JsonObject& list) { write_waiting_list(list); });
    json.field("events", [&](JsonArray& events) { write_hand(viewer, events); });
    if (own_seat) {
      json.field_if_set("my_seed", own_seat->seed).field("my_preferences", [&](JsonObject& own) {
        own.field("auto_top_up", own_seat->auto_top_up).field("straddle", own_seat->straddles);
      });
    }
    const std::optional<Hosting>& hosting = state_.hosting;
    if (hosting && (own_seat || (viewer.player && viewer.player->id == hosting->host))) {
      json.field("invite", hosting->invite);
    }
  });
}

Bulletin::SeatView Bulletin::view_of(const Occupant& occupant) {
  return {occupant.stack, occupant.sitting_out, occupant.leaving,
          occupant.waits_for_big_blind && occupant.owes == BlindOwed::big_blind,
          occupant.out_at_big_blind};
}

void Bulletin::write_seat(JsonObject& json, const Occupant& occupant, Chips stack) {
  const Player& player = *occupant.player;
  const SeatView view = view_of(occupant);
  json.field("seat", occupant.seat).field("player", player.id).field("name", player.name);
  json.field("stack", stack).field("sitting_out", view.sitting_out).flag("bot", player.bot);
  json.flag("leaving", view.leaving).flag("waits_for_big_blind", view.waits_for_big_blind);
  json.flag("out_at_big_blind", view.out_at_big_blind);
}

void Bulletin::write_fairness(JsonObject& json) const {
  const Dealer& dealer = state_.dealer;
  json.field("mode", dealer.mode()).field_if_set("seed_hash", dealer.seed_hash());
  json.field_if_set("next_seed_hash", dealer.next_seed_hash());
  json.field_if_set("accepting", dealer.accepting()).field("closes_at", fairness_.closes_at);
  json.field_if_set("table_seed", dealer.table_seed());
  json.field("rotation_pending", fairness_.rotation_pending);
}

void Bulletin::write_waiting_list(JsonObject& json) const {
  json.objects("players", state_.waiting, [](JsonObject& item, const Waiter& waiter) {
    item.field("player", waiter.player->id).field("name", waiter.player->name);
    if (waiter.offer) item.field("seat", waiter.offer).field("deadline", waiter.deadline);
  });
}

void Bulletin::write_hand(const Viewer& viewer, JsonArray& events) const {
  const auto add = [&](const Event& event) { Audience::retell(event, viewer, events); };
  if (state_.hand && state_.hand->lock) add(lock_);
  if (hand_) hand_->retell(add);
}

void Bulletin::write_summary(JsonObject& json) const {
  const TableSettings& settings = state_.settings;
  const Rules& rules = settings.rules;
  json.field("id", settings.id).field("name", settings.name).field("game", rules.game.id);
  json.field("seats", settings.seats).field("seated", state_.occupants.size());
  json.field("small_blind", rules.small_blind).field("big_blind", rules.big_blind);
  json.field("min_buy_in", settings.min_buy_in).field("max_buy_in", settings.max_buy_in);
  json.field("mode", settings.mode).field("currency", settings.currency);
  json.field("scale", settings.scale).field("action_ms", settings.action);
  json.field_if_set("ante", rules.ante).flag("big_blind_ante", rules.big_blind_ante);
  json.flag("straddle", settings.straddle);
  json.field_if_set("rake_basis_points", rules.rake.basis_points);
  json.field_if_set("rake_cap", rules.rake.cap).flag("chat", settings.chat && house_.chat);
  json.flag("house_bots", settings.house_bots).field_if_set("waiting", state_.waiting.size());
  json.flag("paused", state_.paused || state_.rolled_back);
  json.flag("closing", state_.closing.has_value());
  if (state_.hosting) json.field("host", state_.hosting->host);
}

void Bulletin::post_fairness(std::optional<Time> next_hand) {
  const Dealer& dealer = state_.dealer;
  if (!has_commitments(dealer.mode())) return;
  const bool pending = !state_.rotation_by.empty();
  const std::optional<Time> closes_at = dealer.seeds_closed() ? std::nullopt : next_hand;
  if (fairness_.seeds_closed == dealer.seeds_closed() && fairness_.rotation_pending == pending &&
      fairness_.closes_at == closes_at && fairness_.seed_hash == dealer.seed_hash()) {
    return;
  }
  fairness_ = {dealer.seed_hash(), dealer.seeds_closed(), pending, closes_at};
  tell("fairness", [&](JsonObject& json) { write_fairness(json); });
}

void Bulletin::post_seat(Seat seat, const Occupant* occupant) {
  summary_.clear();
  seats_[seat.number - 1] = occupant ? std::optional(view_of(*occupant)) : std::nullopt;
  tell("seat", [&](JsonObject& json) {
    if (!occupant) {
      json.field("seat", seat).field("player", RawJson{"null"});
    } else {
      const bool playing = hand_ && occupant->in_hand;
      write_seat(json, *occupant, playing ? hand_->play().stack(seat) : occupant->stack);
    }
  });
}

void Bulletin::post_waiting_list() {
  summary_.clear();
  waiting_ = state_.waiting;
  const Event event{table_event("waiting_list", state_.settings.id,
                                [&](JsonObject& json) { write_waiting_list(json); })};
  audience_.tell(event);
  for (const Waiter& waiter : waiting_) audience_.tell_absent(event, *waiter.player);
}

}  // namespace fairdeal
