#pragma once

#include <memory>
#include <optional>
#include <string>

#include "server/bots/deal_checker.h"
#include "server/bots/line.h"
#include "server/bots/seed_keeper.h"

namespace fairdeal::bots {

enum class Role {
  guest,  // takes a seat, and takes one again if it loses it
  house,  // was seated by the room, and goes when the seat does
  spectator,
};

// Who a bot is, as `hello` told it.
struct Self {
  Role role = Role::guest;
  std::string player;
  std::string server_key;
};

// One bot at one table.
class TableBot {
 public:
  TableBot(Troupe& troupe, Line& line, Self self, std::string table, std::string invite);

  // On each new connection. Where the bot sits, a snapshot comes unasked.
  void enter(bool seated);
  // Throws Cheated or BadJson.
  void on_event(std::string_view type, const JsonValue& event);
  // Asks for the seed of the hands that it has not yet proved, and watches until that comes.
  void leave();

  bool is_finished() const { return finished_ && !awaits_seed(); }
  // It has its seat or, as a spectator, its view; or it never will.
  bool is_settled() const { return finished_ || (in_view_ && (seat_ || is(Role::spectator))); }

 private:
  struct Turn {
    std::int64_t number = 0;
    Options options;
  };

  bool is(Role role) const { return self_.role == role; }
  bool awaits_seed() const { return leaving_ && checker_ && checker_->awaits_seed(); }
  bool adds_seeds() const { return seat_ && troupe_.habits.adds_seeds; }

  void on_parting_event(std::string_view type, const JsonValue& event);
  void on_snapshot(const JsonValue& event);
  void on_summary(const JsonValue& summary);
  void on_seat(const JsonValue& event);
  void on_fairness(const JsonValue& event);
  void on_lock(const JsonValue& event);
  void on_hand_start(const JsonValue& event);
  void on_cards(const JsonValue& event);
  void on_board(const JsonValue& event);
  void on_turn(const JsonValue& event);
  void on_action(const JsonValue& event);
  void on_hand_end(const JsonValue& event);
  void on_row(const JsonValue& event);

  void sit(Chips buy_in);
  void top_up();
  void lose_seat();
  void give_up(const Reply& refusal);
  void think();
  void act();

  Troupe& troupe_;
  const std::shared_ptr<Troupe::Table> shared_;
  Line& line_;
  const Self self_;
  const std::string table_;
  const std::string invite_;
  SeedKeeper seeds_;
  std::unique_ptr<DealChecker> checker_;

  Mode mode_ = Mode::csprng;
  Chips buy_in_;
  Chips min_buy_in_;
  Millis longest_think_{0};
  std::string commitment_;
  std::string accepting_;

  std::optional<Seat> seat_;
  Situation situation_;
  std::optional<Turn> turn_;  // ours, and not yet played
  std::int64_t last_action_ = 0;
  std::optional<net::Instant> acted_at_;

  bool in_view_ = false;
  bool replaying_ = false;  // a snapshot's events
  bool sitting_down_ = false;
  bool topping_up_ = false;
  bool sitting_out_ = false;
  bool leaving_ = false;
  bool finished_ = false;
};

}  // namespace fairdeal::bots
