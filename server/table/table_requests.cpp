#include "server/table/table_requests.h"

#include <algorithm>
#include <chrono>

#include <fmt/core.h>

#include "server/table/hosting.h"
#include "server/table/seeding.h"

namespace fairdeal {
namespace {

constexpr std::chrono::seconds chat_interval{2};
constexpr int chat_burst = 5;
constexpr std::chrono::seconds join_interval{1};

Refused not_seated() { return {ErrorCode::not_seated, "You have no seat at this table."}; }

Refused closing() { return {ErrorCode::no_such_table, "This table is closing."}; }

Refused not_host() { return {ErrorCode::forbidden, "Only a private table's host may do that."}; }

Refused refusal_of(Violation violation, const Options& options) {
  if (!is_bad_amount(violation)) {
    return {ErrorCode::illegal_action, fmt::format("You cannot do that: {}.", explain(violation))};
  }
  return {ErrorCode::bad_amount,
          fmt::format("A raise must be to at least {} and at most {}.", options.raise->min_to.value,
                      options.raise->max_to.value)};
}

}  // namespace

TableRequests::TableRequests(Table& table, const PlayerRef& player, std::string_view address,
                             Time now)
    : table_(table),
      state_(table.state_),
      player_(player),
      address_(address),
      now_(now),
      own_seat_(table.seating_.find(*player)) {}

Answer<Reply> TableRequests::operator()(const op::Sit& request) {
  if (const auto allowed = check_entry(); !allowed) return allowed.error();
  if (request.seed) {
    if (const auto sound = check_seed(state_.dealer, *request.seed); !sound) return sound.error();
  }
  const Answer<Occupant*> seated = table_.seating_.sit(player_, address_, request, now_);
  if (!seated) return seated.error();
  Occupant& occupant = **seated;
  if (request.seed) occupant.seed = request.seed->value;
  if (state_.hosting) standing_of(*state_.hosting, player_->id);
  return keep(Done{}, reply_with([&](JsonObject& json) { json.field("seat", occupant.seat); }));
}

Answer<Reply> TableRequests::operator()(const op::Leave& /*request*/) {
  if (!own_seat_) return not_seated();
  Seating::leave(*own_seat_);
  return keep();
}

Answer<Reply> TableRequests::operator()(const op::SitOut& request) {
  if (!is_staying()) return not_seated();
  if (request.next_big_blind) {
    own_seat_->out_at_big_blind = !own_seat_->sitting_out;
  } else {
    Seating::sit_out(*own_seat_, now_);
  }
  return keep();
}

Answer<Reply> TableRequests::operator()(const op::SitIn& request) {
  if (!is_staying()) return not_seated();
  return keep(Seating::sit_in(*own_seat_, request.wait_for_big_blind));
}

Answer<Reply> TableRequests::operator()(const op::TopUp& request) {
  if (!is_staying()) return not_seated();
  return keep(table_.seating_.top_up(*own_seat_, request.to, now_));
}

Answer<Reply> TableRequests::operator()(const op::Prefer& request) {
  if (!is_staying()) return not_seated();
  return keep(table_.seating_.prefer(*own_seat_, request));
}

Answer<Reply> TableRequests::operator()(const op::Act& request) {
  if (!own_seat_) return not_seated();
  const std::optional<OpenHand>& hand = table_.hand_;
  const bool betting = hand && hand->play().phase() == HandPhase::betting;
  const Options options = betting ? hand->play().options() : Options{};
  if (options.seat != own_seat_->seat) {
    return Refused{ErrorCode::not_your_turn, "It is not your turn."};
  }
  if (request.turn != hand->turn()) {
    return Refused{ErrorCode::stale_turn, "That action is for another turn."};
  }
  const auto move = table_.act(request.action, false, now_);
  if (!move) return refusal_of(move.error(), options);
  return Reply{};
}

Answer<Reply> TableRequests::operator()(const op::Show& request) {
  if (request.nonce.value_or(state_.nonce) != state_.nonce) {
    return Refused{ErrorCode::stale_turn, "Another hand has started."};
  }
  if (own_seat_ && own_seat_->in_hand) {
    own_seat_->shows = true;
    return keep();
  }
  std::vector<HiddenHand>& showable = table_.showable_;
  const auto hand = std::ranges::find(showable, player_, &HiddenHand::player);
  if (hand == showable.end()) {
    return Refused{ErrorCode::illegal_action, "You have no cards to show."};
  }
  table_.audience_.tell({show_event(table_.id(), state_.nonce, hand->seat, hand->hole)});
  showable.erase(hand);
  return Reply{};
}

Answer<Reply> TableRequests::operator()(const op::Seed& request) {
  if (!own_seat_) return not_seated();
  return keep(take_seed(state_, *own_seat_, request.offer));
}

Answer<Reply> TableRequests::operator()(const op::Rotate& /*request*/) {
  const bool scheduled = state_.hand.has_value();
  return keep(ask_rotation(state_, *player_, own_seat_ != nullptr),
              reply_with([&](JsonObject& json) { json.field("scheduled", scheduled); }));
}

Answer<Reply> TableRequests::operator()(const op::JoinWaitingList& /*request*/) {
  if (const auto allowed = check_entry(); !allowed) return allowed.error();
  if (table_.books_.wallet(*player_) < state_.settings.min_buy_in) {
    return Refused{ErrorCode::insufficient_funds, "Your balance is below the least buy-in."};
  }
  // Each change goes to everyone who watches.
  if (!table_.waiting_list_joins_.allows(now_, join_interval, max_waiting_list * join_interval)) {
    return Refused{ErrorCode::rate_limited, "The waiting list is changing too fast."};
  }
  const Answer<std::size_t> position = join_waiting_list(state_, player_);
  if (!position) return position.error();
  return keep(Done{}, reply_with([&](JsonObject& json) { json.field("position", *position); }));
}

Answer<Reply> TableRequests::operator()(const op::LeaveWaitingList& /*request*/) {
  if (!own_seat_) table_.unseat(*player_);
  return Reply{};
}

Answer<Reply> TableRequests::operator()(const op::Chat& request) {
  if (!state_.settings.chat || !table_.house_.chat) {
    return Refused{ErrorCode::forbidden, "Chat is off at this table."};
  }
  if (!own_seat_ && !is_host()) return not_seated();
  if (player_->muted) return Refused{ErrorCode::forbidden, "You are muted."};
  if (!player_->chat.allows(now_, chat_interval, chat_burst * chat_interval)) {
    return Refused{ErrorCode::rate_limited, "You are chatting too fast."};
  }
  table_.audience_.tell({table_event("chat", table_.id(), [&](JsonObject& json) {
    json.field("player", player_->id).field("name", player_->name);
    json.field("text", request.text).field("time", now_);
  })});
  return Reply{};
}

Answer<Reply> TableRequests::operator()(const op::Pause& request) {
  if (!is_host()) return not_host();
  table_.pause(request.paused);
  return Reply{};
}

Answer<Reply> TableRequests::operator()(const op::Remove& request) {
  if (!is_host()) return not_host();
  Occupant* occupant = table_.seating_.find(request.seat);
  if (!occupant) return Refused{ErrorCode::not_seated, "Nobody sits there."};
  occupant->removed = true;
  if (occupant != own_seat_ && !occupant->player->is_house_bot()) {
    standing_of(*state_.hosting, occupant->player->id).removed = true;
  }
  return keep();
}

Answer<Reply> TableRequests::operator()(const op::Standings& /*request*/) {
  if (!state_.hosting) return Refused{ErrorCode::forbidden, "Only private tables keep standings."};
  const auto write_standing = [&](JsonObject& json, const Standing& standing) {
    json.field("player", standing.player);
    json.field("name", table_.house_.roster.load(standing.player)->name);
    json.field("hands", standing.hands).field("net", standing.net);
  };
  return reply_with([&](JsonObject& json) {
    json.objects("standings", state_.hosting->standings, write_standing);
  });
}

Answer<Reply> TableRequests::operator()(const op::CloseTable& /*request*/) {
  if (!is_host()) return not_host();
  table_.close("closed");
  return Reply{};
}

Answer<> TableRequests::check_add_bot() const {
  if (!state_.settings.house_bots) {
    return Refused{ErrorCode::forbidden, "This table has no house bots."};
  }
  if (state_.hosting && !is_host()) return not_host();
  if (!is_staying()) return not_seated();
  if (state_.closing) return closing();
  if (free_seats(state_).empty()) return Refused{ErrorCode::table_full, "Every seat is taken."};
  if (state_.hosting) return check_room_for_newcomer(*state_.hosting);
  return Done{};
}

Answer<> TableRequests::check_entry() const {
  const TableSettings& settings = state_.settings;
  if (own_seat_) return Refused{ErrorCode::already_seated, "You have a seat at this table."};
  if (state_.closing) return closing();
  if (settings.currency != play_money && player_->kind != PlayerKind::account) {
    return Refused{ErrorCode::forbidden, "Guests play only for play money."};
  }
  if (settings.one_per_address && !address_.empty() &&
      std::ranges::count(state_.occupants, address_, &Occupant::address) > 0) {
    return Refused{ErrorCode::forbidden, "Somebody at your address sits here already."};
  }
  if (state_.hosting) return check_welcome(*state_.hosting, *player_);
  return Done{};
}

Answer<Reply> TableRequests::keep(const Answer<>& answer, Reply reply) {
  if (!answer) return answer.error();
  table_.changed_ = true;
  return reply;
}

}  // namespace fairdeal
