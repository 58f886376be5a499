#include <algorithm>
#include <cctype>
#include <map>

#include <fmt/chrono.h>

#include "proto/exported_hand.h"
#include "proto/printable.h"

// Open Hand History, https://hh-specs.handhistory.org. A player's id is their seat.
namespace fairdeal {
namespace {

struct OhhAction {
  Seat seat;
  std::string_view name;
  Chips amount = no_chips;  // the chips that it adds
  bool all_in = false;
  HoleCards cards = {};
};

struct OhhRound {
  std::string_view street;
  Board cards = {};
  std::vector<OhhAction> actions = {};
};

OhhRound posts_and_deal(const ExportedHand& exported) {
  constexpr std::array names{"Post Ante", "Post SB", "Post BB", "Straddle", "Post Dead"};
  OhhRound round{"Preflop"};
  std::map<Seat, Chips> posted;
  for (const auto [seat, kind, amount] : exported.hand.posts) {
    const bool extra = kind == PostKind::big_blind && seat != exported.hand.positions.big_blind;
    round.actions.push_back({seat, extra ? "Post Extra Blind" : names[static_cast<int>(kind)],
                             amount, (posted[seat] += amount) == exported.player(seat).stack});
  }
  if (const auto& hero = exported.hero) {
    round.actions.push_back({.seat = hero->seat, .name = "Dealt Cards", .cards = hero->cards});
  }
  return round;
}

OhhAction ohh_action(const ExportedHand::Bet& bet) {
  constexpr std::array names{"Fold", "Check", "Call", "Raise"};
  const Move& move = bet.move;
  const bool opens = move.kind == ActionKind::raise && bet.faced == no_chips;
  return {move.seat, opens ? "Bet" : names[static_cast<int>(move.kind)], move.paid,
          move.stack == no_chips};
}

OhhAction ohh_action(const ExportedHand::Showing& showing) {
  return {.seat = showing.seat,
          .name = showing.cards.empty() ? "Mucks Cards" : "Shows Cards",
          .cards = showing.cards};
}

std::vector<OhhRound> ohh_rounds(const ExportedHand& exported) {
  constexpr std::array streets{"Preflop", "Flop", "Turn", "River"};
  std::vector<OhhRound> rounds{posts_and_deal(exported)};
  OhhRound showdown{"Showdown"};
  for (const ExportedHand::Step& step : exported.steps) {
    if (const auto* bet = std::get_if<ExportedHand::Bet>(&step)) {
      rounds.back().actions.push_back(ohh_action(*bet));
    } else if (const auto* dealt = std::get_if<ExportedHand::NewStreet>(&step)) {
      rounds.push_back({streets[static_cast<int>(dealt->street)], dealt->cards});
    } else {
      showdown.actions.push_back(ohh_action(std::get<ExportedHand::Showing>(step)));
    }
  }
  for (const auto& shown : exported.shown_by_choice) showdown.actions.push_back(ohh_action(shown));
  if (!showdown.actions.empty()) rounds.push_back(showdown);
  return rounds;
}

class OhhWriter {
 public:
  OhhWriter(const ExportedHand& exported, JsonObject& json) : exported_(exported), json_(json) {}

  void write() {
    write_table();
    write_stakes();
    json_.objects("players", exported_.hand.players, [&](JsonObject& json, const auto& player) {
      json.field("id", player.seat).field("seat", player.seat);
      json.field("name", exported_.name(player.seat));
      amount(json, "starting_stack", player.stack);
    });
    write_rounds();
    write_pots();
  }

 private:
  void amount(JsonObject& json, std::string_view key, Chips chips) const {
    json.field(key, RawJson{exported_.amount(chips)});
  }

  void write_table() {
    const std::tm time = utc_calendar(exported_.record.time);
    json_.field("spec_version", "1.4.6").field("internal_version", std::to_string(record_version));
    json_.field("site_name", "Fairdeal").field("network_name", "Fairdeal");
    json_.field("tournament", false).field("game_number", exported_.number());
    json_.field("start_date_utc", fmt::format("{:%Y-%m-%dT%H:%M:%S}Z", time));
    json_.field("table_name", exported_.record.table);
    json_.field("table_size", exported_.hand.table_rules.seats);
    json_.field("dealer_seat", exported_.hand.positions.button);
    if (exported_.hero) json_.field("hero_player_id", exported_.hero->seat);
    json_.field("flags", RawJson{exported_.hero ? "[]" : R"(["Observed"])"});
  }

  void write_stakes() {
    const Rules& rules = exported_.rules();
    json_.field("game_type", rules.game.plays_exactly_two ? "Omaha" : "Holdem");
    json_.field("bet_limit", [&](JsonObject& json) {
      constexpr std::array limits{"NL", "PL", "FL"};
      json.field("bet_type", limits[static_cast<int>(rules.game.limit)]).field("bet_cap", 0);
    });
    std::string currency = exported_.hand.table_rules.currency;
    for (char& letter : currency) {
      letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
    }
    json_.field("currency", currency);
    amount(json_, "small_blind_amount", rules.small_blind);
    amount(json_, "big_blind_amount", rules.big_blind);
    amount(json_, "ante_amount", rules.ante);
  }

  void write_rounds() {
    int rounds = 0;
    int actions = 0;
    const auto write_action = [&](JsonObject& json, const OhhAction& action) {
      json.field("action_number", ++actions).field("player_id", action.seat);
      amount(json.field("action", action.name), "amount", action.amount);
      json.field("is_allin", action.all_in).field_if_set("cards", action.cards);
    };
    json_.objects("rounds", ohh_rounds(exported_), [&](JsonObject& json, const OhhRound& round) {
      json.field("id", rounds++).field("street", round.street).field("cards", round.cards);
      json.objects("actions", round.actions, write_action);
    });
  }

  void write_pots() {
    int pots = 0;
    json_.objects("pots", exported_.hand.pots, [&](JsonObject& json, const Pot& pot) {
      amount(json.field("number", pots++), "amount", pot.amount);
      amount(json, "rake", pot.rake);
      json.objects("player_wins", pot.winners, [&](JsonObject& win, Payout payout) {
        amount(win.field("player_id", payout.seat), "win_amount", payout.amount);
      });
    });
  }

  const ExportedHand& exported_;
  JsonObject& json_;
};

}  // namespace

std::string ohh_text(const ExportedHand& exported) {
  const auto hand = [&](JsonObject& json) { OhhWriter(exported, json).write(); };
  return json_text([&](JsonObject& json) { json.field("ohh", hand); }).append("\n\n");
}

}  // namespace fairdeal
