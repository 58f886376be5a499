#include "server/bots/table_bot.h"

#include <algorithm>

namespace fairdeal::bots {
namespace {

constexpr int big_blinds_to_buy = 100;
constexpr int hands_per_rotation_request = 150;
constexpr std::size_t max_timed_turns = 4'096;
constexpr Millis before_trying_again{1'000};

Salts salts_in(const JsonValue& event) { return event["salts"].maybe<Salts>().value_or(Salts()); }

}  // namespace

TableBot::TableBot(Troupe& troupe, Line& line, Self self, std::string table, std::string invite)
    : troupe_(troupe),
      shared_(troupe.table(table)),
      line_(line),
      self_(std::move(self)),
      table_(std::move(table)),
      invite_(std::move(invite)),
      seeds_(line, table_) {
  if (is(Role::spectator)) {
    shared_->watched = true;
  } else if (troupe.habits.checks_deals) {
    checker_ = std::make_unique<DealChecker>(table_, self_.server_key);
  }
}

void TableBot::enter(bool seated) {
  in_view_ = sitting_down_ = topping_up_ = false;
  acted_at_.reset();
  seeds_.forget_requests();
  if (seated || finished_) return;
  line_.ask(
      "watch", table_, [&](JsonObject& json) { json.field_if_set("invite", invite_); },
      [this](const Reply& reply) {
        if (!reply.ok()) give_up(reply);
      });
}

void TableBot::on_event(std::string_view type, const JsonValue& event) {
  if (finished_) return on_parting_event(type, event);
  if (type == "action") return on_action(event);
  if (type == "turn") return on_turn(event);
  if (type == "board") return on_board(event);
  if (type == "hand_start") return on_hand_start(event);
  if (type == "hole_cards" || type == "show") return on_cards(event);
  if (type == "hand_end") return on_hand_end(event);
  if (type == "fairness") return on_fairness(event);
  if (type == "seeds_locked") return on_lock(event);
  if (type == "seat") return on_seat(event);
  if (type == "table") return on_summary(event["summary"]);
  if (type == "snapshot" && !replaying_) return on_snapshot(event);
  if (type == "close") finished_ = true;
  if (type == "rotation" || type == "void" || type == "close") on_row(event);
}

// A lock can cross our `leave`, and silence would go on record as a withheld seed.
void TableBot::on_parting_event(std::string_view type, const JsonValue& event) {
  if (type == "seat" && event["seat"].as<Seat>() == seat_ && !event["player"].present())
    seeds_.clear();
  if (type == "seeds_locked" && seat_) on_lock(event);
  if (awaits_seed() && event["record"].present()) on_row(event);
}

void TableBot::leave() {
  leaving_ = in_view_ && !finished_;
  if (awaits_seed()) line_.ask("rotate", table_);
  if (seat_ && !finished_) line_.ask("leave", table_);
  finished_ = true;
  turn_.reset();
}

void TableBot::on_snapshot(const JsonValue& event) {
  in_view_ = true;
  turn_.reset();
  on_summary(event["summary"]);
  if (checker_) checker_->on_head(event["head"].as<Row>());
  const std::vector<JsonValue> seats = event["seats"].items(max_seats);
  const auto ours = std::ranges::find(seats, self_.player, [](const JsonValue& seat) {
    return seat["player"].value_or(std::string());
  });
  ours != seats.end() ? on_seat(*ours) : lose_seat();
  on_fairness(event["fairness"]);

  const std::vector<JsonValue> events = event["events"].items();
  const std::int64_t seen_before = last_action_;
  replaying_ = true;
  for (const JsonValue& past : events) on_event(past["type"].text(), past);
  replaying_ = false;
  think();
  if (!events.empty() && events.back()["type"].text() == "turn" &&
      events.back()["turn"].integer() <= seen_before) {
    throw Cheated("an action has been taken back");
  }
}

void TableBot::on_summary(const JsonValue& summary) {
  const std::optional<Game> game = find_game(summary["game"].text());
  if (!game) summary["game"].fail("is not one that these bots know");
  situation_.game = *game;
  situation_.big_blind = summary["big_blind"].as<Chips>();
  mode_ = summary["mode"].as<Mode>();
  min_buy_in_ = summary["min_buy_in"].as<Chips>();
  buy_in_ = std::min(std::max(situation_.big_blind * big_blinds_to_buy, min_buy_in_),
                     summary["max_buy_in"].as<Chips>());
  longest_think_ = summary["action_ms"].as<Millis>() / 4;
}

void TableBot::on_seat(const JsonValue& event) {
  const auto seat = event["seat"].as<Seat>();
  if (is(Role::spectator) || event["player"].value_or(std::string()) != self_.player) {
    if (seat == seat_) lose_seat();
    return;
  }
  seat_ = seat;
  if (adds_seeds()) seeds_.offer(mode_, accepting_);
  sitting_out_ = event["sitting_out"].value_or(false) && !event["leaving"].value_or(false);
  if (!sitting_out_) return;
  event["stack"].as<Chips>() == no_chips ? top_up() : line_.ask("sit_in", table_);
}

void TableBot::on_fairness(const JsonValue& event) {
  commitment_ = event["seed_hash"].value_or(std::string());
  accepting_ = event["accepting"].value_or(std::string());
  if (adds_seeds()) seeds_.offer(mode_, accepting_);
}

void TableBot::on_lock(const JsonValue& event) {
  if (!adds_seeds()) return;
  const auto lock = event["lock"].as<Lock>();
  if (checker_) checker_->on_lock(lock, event["signature"].text());
  seeds_.on_lock(lock, *seat_);
}

void TableBot::on_hand_start(const JsonValue& event) {
  situation_.hole.clear();
  situation_.board.clear();
  const std::vector<JsonValue> players = event["players"].items(max_seats);
  situation_.opponents = static_cast<int>(players.size()) - 1;
  if (!checker_ || !seat_) return;
  std::vector<Seat> seats;
  seats.reserve(players.size());
  for (const JsonValue& player : players) seats.push_back(player["seat"].as<Seat>());
  const auto proof = event["fairness"].as<HandProof>();
  if (std::ranges::count(seats, *seat_) > 0) seeds_.on_start(proof, *seat_);
  checker_->on_start(event["nonce"].integer(), proof, seats, situation_.game, commitment_);
}

void TableBot::on_cards(const JsonValue& event) {
  const auto seat = event["seat"].as<Seat>();
  const auto cards = event["cards"].as<HoleCards>();
  const bool dealt = event["type"].text() == "hole_cards";
  if (dealt && seat != seat_) throw Cheated("another player's cards were sent to this bot");
  if (dealt) situation_.hole = cards;
  if (checker_) checker_->on_hole_cards(seat, cards, salts_in(event));
}

void TableBot::on_board(const JsonValue& event) {
  const auto cards = event["cards"].as<Board>();
  if (situation_.board.size() + cards.size() > board_size) throw Cheated("a board is too long");
  situation_.board.append(cards);
  if (checker_) checker_->on_board(situation_.board, salts_in(event));
}

void TableBot::on_turn(const JsonValue& event) {
  const auto seat = event["seat"].as<Seat>();
  if (seat != seat_) return;
  turn_ = {event["turn"].integer(), {seat, event["pot"].as<Chips>(), event["call"].as<Chips>()}};
  if (const auto least = event["min_raise_to"].maybe<Chips>()) {
    turn_->options.raise = {*least, event["max_raise_to"].as<Chips>()};
  }
  if (!replaying_) think();
}

void TableBot::on_action(const JsonValue& event) {
  last_action_ = event["turn"].integer();
  turn_.reset();
  if (event["action"].as<ActionKind>() == ActionKind::fold) --situation_.opponents;
  if (replaying_) return;
  if (const auto sent = std::exchange(acted_at_, std::nullopt)) {
    troupe_.tally.actions.add(net::Clock::now() - *sent);
  }
  if (!is(Role::spectator)) return;
  if (const auto sent = shared_->acted_at.find(last_action_); sent != shared_->acted_at.end()) {
    troupe_.tally.spectators.add(net::Clock::now() - sent->second);
  }
}

void TableBot::on_hand_end(const JsonValue& event) {
  const JsonValue body = event["record"]["body"];
  for (const JsonValue& player : body["players"].items(max_seats)) {
    if (!seat_ || player["player"].text() != self_.player) continue;
    if (player["final_stack"].as<Chips>() * 2 < buy_in_) top_up();
    if (adds_seeds() && mode_ == Mode::table_seed &&
        troupe_.random() % hands_per_rotation_request == 0) {
      line_.ask("rotate", table_, nullptr,
                [this](const Reply& reply) { troupe_.tally.rotations += reply.ok() ? 1 : 0; });
    }
  }
  on_row(event);
  if (const std::int64_t nonce = body["nonce"].integer(); nonce > shared_->last_hand) {
    shared_->last_hand = nonce;
    ++troupe_.tally.hands;
    troupe_.on_hand();
  }
}

void TableBot::on_row(const JsonValue& event) {
  if (checker_) troupe_.tally.deals_proved += checker_->on_row(event["record"].as<Row>());
}

void TableBot::lose_seat() {
  const bool had_seat = std::exchange(seat_, std::nullopt).has_value();
  seeds_.clear();
  if (is(Role::house)) finished_ = true;
  if (!is(Role::guest) || std::exchange(sitting_down_, true)) return;
  had_seat ? line_.later(before_trying_again, [this] { sit(buy_in_); }) : sit(buy_in_);
}

void TableBot::sit(Chips buy_in) {
  if (finished_) return;
  const auto fields = [&](JsonObject& json) {
    json.field("buy_in", buy_in).field_if_set("invite", invite_);
  };
  line_.ask("sit", table_, fields, [this, buy_in](const Reply& reply) {
    if (reply.code == "insufficient_funds" && buy_in > min_buy_in_) {
      return line_.ask("refill", {}, nullptr, [this](const Reply&) { sit(min_buy_in_); });
    }
    sitting_down_ = false;
    if (!reply.ok()) return give_up(reply);
    if (finished_) line_.ask("leave", table_);
  });
}

void TableBot::top_up() {
  if (finished_ || !seat_ || std::exchange(topping_up_, true)) return;
  const auto fields = [&](JsonObject& json) { json.field("to", buy_in_); };
  line_.ask("top_up", table_, fields, [this](const Reply& reply) {
    topping_up_ = false;
    if (reply.ok() && sitting_out_) line_.ask("sit_in", table_);
    if (reply.code != "insufficient_funds") return;
    line_.ask("refill", {}, nullptr, [this](const Reply& refill) {
      if (refill.ok()) return top_up();
      if (!sitting_out_) return;
      line_.ask("leave", table_);
      give_up(refill);
    });
  });
}

void TableBot::give_up(const Reply& refusal) {
  finished_ = true;
  troupe_.on_trouble("a bot cannot play at " + table_ + ": " + refusal.json["message"].text());
}

void TableBot::think() {
  if (!turn_) return;
  if (situation_.hole.size() != situation_.game.hole_cards) throw Cheated("a bot has no cards");
  const Millis usual = std::min(troupe_.habits.think, longest_think_);
  if (usual == Millis(0)) return act();
  const Millis wait(usual.count() / 2 +
                    std::uniform_int_distribution<Millis::rep>(0, usual.count())(troupe_.random));
  line_.later(wait, [this, number = turn_->number] {
    if (turn_ && turn_->number == number) act();
  });
}

void TableBot::act() {
  const Turn turn = *std::exchange(turn_, std::nullopt);
  const Action action = decide(situation_, turn.options, troupe_.habits.trials, troupe_.random);
  acted_at_ = net::Clock::now();
  if (shared_->watched) shared_->acted_at[turn.number] = *acted_at_;
  if (shared_->acted_at.size() > max_timed_turns)
    shared_->acted_at.erase(shared_->acted_at.begin());
  line_.ask("act", table_, [&](JsonObject& json) {
    json.field("turn", turn.number).field("action", action.kind).field_if_set("to", action.to);
  });
}

}  // namespace fairdeal::bots
