#include <algorithm>
#include <map>

#include <fmt/chrono.h>

#include "engine/ranking.h"
#include "proto/exported_hand.h"
#include "proto/printable.h"

namespace fairdeal {
namespace {

// New York's clock, by the rule in force since 2007.
std::tm eastern_time(Time time) {
  using namespace std::chrono;
  const year now = year_month_day(floor<days>(time)).year();
  const bool summer = time >= sys_days(now / March / Sunday[2]) + hours(7) &&
                      time < sys_days(now / November / Sunday[1]) + hours(6);
  return utc_calendar(time - hours(summer ? 4 : 5));
}

class StarsWriter {
 public:
  explicit StarsWriter(const ExportedHand& exported)
      : exported_(exported), hand_(exported.hand), euros_(hand_.table_rules.currency == "eur") {}

  std::string write() {
    write_header();
    write_posts();
    line("*** HOLE CARDS ***");
    if (const auto& hero = exported_.hero) {
      line("Dealt to {} {}", exported_.name(hero->seat), bracketed(hero->cards));
    }
    write_play();
    write_winners();
    write_summary();
    return text_.append("\n\n\n");
  }

 private:
  template <class... Args>
  void line(fmt::format_string<Args...> format, Args&&... args) {
    text_.append(fmt::format(format, std::forward<Args>(args)...)).append("\n");
  }

  std::string money(Chips chips) const { return (euros_ ? "€" : "$") + exported_.amount(chips); }

  static std::string bracketed(std::span<const Card> cards) {
    return fmt::format("[{}]", to_text(cards, " "));
  }

  std::string strength(const HoleCards& cards) const {
    return describe(best_hand(exported_.rules().game, cards, hand_.board));
  }

  void write_header() {
    constexpr std::array limits{"No Limit", "Pot Limit", "Limit"};
    const Rules& rules = exported_.rules();
    const bool fixed = rules.game.limit == BetLimit::fixed_limit;
    const std::tm time = eastern_time(exported_.record.time);
    line("PokerStars Hand #{}:  {} {} ({}/{} {}) - {:%Y/%m/%d} {}:{:%M:%S} ET", exported_.number(),
         rules.game.plays_exactly_two ? "Omaha" : "Hold'em",
         limits[static_cast<std::size_t>(rules.game.limit)],
         money(fixed ? rules.big_blind : rules.small_blind), money(exported_.opening.big_bet),
         euros_ ? "EUR" : "USD", time, time.tm_hour, time);
    line("Table '{}' {}-max Seat #{} is the button", exported_.record.table,
         hand_.table_rules.seats, hand_.positions.button.number);
    for (const RecordedPlayer& player : hand_.players) {
      line("Seat {}: {} ({} in chips)", player.seat.number, exported_.name(player.seat),
           money(player.stack));
    }
  }

  void write_posts() {
    constexpr std::array kinds{"the ante", "small blind", "big blind", "straddle", "small blind"};
    for (const bool antes : {true, false}) {
      for (const auto [seat, kind, amount] : hand_.posts) {
        if ((kind == PostKind::ante) != antes) continue;
        line("{}: posts {} {}", exported_.name(seat), kinds[static_cast<std::size_t>(kind)],
             money(amount));
        if (!antes) seats_[seat].has_bet = true;
      }
    }
  }

  // The uncalled bet follows the last action, and the showdown the whole board.
  void write_play() {
    std::size_t bets_left = hand_.actions.size();
    if (bets_left == 0) write_uncalled_bet();
    std::vector<ExportedHand::Showing> showdown;
    for (const ExportedHand::Step& step : exported_.steps) {
      if (const auto* bet = std::get_if<ExportedHand::Bet>(&step)) {
        write_bet(*bet);
        if (--bets_left == 0) write_uncalled_bet();
      } else if (const auto* dealt = std::get_if<ExportedHand::NewStreet>(&step)) {
        write_street(*dealt);
      } else {
        showdown.push_back(std::get<ExportedHand::Showing>(step));
      }
    }
    if (!showdown.empty()) line("*** SHOW DOWN ***");
    for (const auto& [seat, cards] : showdown) {
      seats_[seat].at_showdown = true;
      if (cards.empty()) {
        line("{}: mucks hand", exported_.name(seat));
      } else {
        line("{}: shows {} ({})", exported_.name(seat), bracketed(cards), strength(cards));
      }
    }
  }

  void write_bet(const ExportedHand::Bet& bet) {
    const Move& move = bet.move;
    std::string deed = move.kind == ActionKind::fold ? "folds" : "checks";
    if (move.kind == ActionKind::call) deed = "calls " + money(move.paid);
    if (move.kind == ActionKind::raise) {
      deed = bet.faced == no_chips
                 ? "bets " + money(move.to)
                 : fmt::format("raises {} to {}", money(move.to - bet.faced), money(move.to));
    }
    line("{}: {}{}", exported_.name(move.seat), deed,
         move.stack == no_chips ? " and is all-in" : "");
    if (move.kind == ActionKind::fold) seats_[move.seat].folded_on = bet.street;
    if (move.paid > no_chips) seats_[move.seat].has_bet = true;
  }

  void write_uncalled_bet() {
    if (const auto& back = hand_.uncalled) {
      line("Uncalled bet ({}) returned to {}", money(back->amount), exported_.name(back->seat));
    }
  }

  void write_street(const ExportedHand::NewStreet& dealt) {
    if (dealt.street == Street::flop) {
      line("*** FLOP *** {}", bracketed(dealt.cards));
      return;
    }
    line("*** {} *** {} {}", dealt.street == Street::turn ? "TURN" : "RIVER",
         bracketed(std::span(hand_.board).first(board_cards_by(dealt.street) - 1)),
         bracketed(dealt.cards));
  }

  std::string pot_name(std::size_t index, bool capital) const {
    if (index == 0) return capital ? "Main pot" : "main pot";
    const std::string side = capital ? "Side pot" : "side pot";
    return hand_.pots.size() == 2 ? side : fmt::format("{}-{}", side, index);
  }

  void write_winners() {
    for (std::size_t index = hand_.pots.size(); index-- > 0;) {
      for (const auto [seat, amount] : hand_.pots[index].winners) {
        line("{} collected {} from {}", exported_.name(seat), money(amount),
             hand_.pots.size() == 1 ? "pot" : pot_name(index, false));
        seats_[seat].won = seats_[seat].won.value_or(no_chips) + amount;
      }
    }
    const Seat winner = hand_.pots[0].winners[0].seat;
    if (exported_.player(winner).cards.empty()) {
      line("{}: doesn't show hand", exported_.name(winner));
    }
    for (const auto& [seat, cards] : exported_.shown_by_choice) {
      line("{}: shows {}", exported_.name(seat), bracketed(cards));
    }
  }

  void write_summary() {
    line("*** SUMMARY ***");
    Chips total;
    std::string parts;
    for (std::size_t index = 0; index < hand_.pots.size(); ++index) {
      const Pot& pot = hand_.pots[index];
      total += pot.amount;
      parts += fmt::format(" {} {}.", pot_name(index, true), money(pot.amount - pot.rake));
    }
    line("Total pot {}{} | Rake {}", money(total), hand_.pots.size() == 1 ? "" : parts,
         money(hand_.rake));
    if (!hand_.board.empty()) line("Board {}", bracketed(hand_.board));
    for (const RecordedPlayer& player : hand_.players) {
      line("Seat {}: {} {}{}", player.seat.number, exported_.name(player.seat),
           position_tag(player.seat), result_of(player));
    }
  }

  std::string_view position_tag(Seat seat) const {
    if (seat == hand_.positions.button) return "(button) ";
    if (seat == hand_.positions.small_blind) return "(small blind) ";
    return seat == hand_.positions.big_blind ? "(big blind) " : "";
  }

  std::string result_of(const RecordedPlayer& player) {
    constexpr std::array when{"before Flop", "on the Flop", "on the Turn", "on the River"};
    const SeatResult& result = seats_[player.seat];
    if (const auto street = result.folded_on) {
      return fmt::format("folded {}{}", when[static_cast<std::size_t>(*street)],
                         result.has_bet ? "" : " (didn't bet)");
    }
    if (result.at_showdown && !player.cards.empty()) {
      return fmt::format("showed {} and {} with {}", bracketed(player.cards),
                         result.won ? fmt::format("won ({})", money(*result.won)) : "lost",
                         strength(player.cards));
    }
    if (result.won) return fmt::format("collected ({})", money(*result.won));
    const HoleCards& cards = exported_.visible_cards(player.seat);
    return cards.empty() ? "mucked" : "mucked " + bracketed(cards);
  }

  struct SeatResult {
    bool has_bet = false;
    bool at_showdown = false;
    std::optional<Street> folded_on;
    std::optional<Chips> won;
  };

  const ExportedHand& exported_;
  const HandRecord& hand_;
  bool euros_;
  std::map<Seat, SeatResult> seats_;
  std::string text_;
};

}  // namespace

std::string stars_text(const ExportedHand& exported) { return StarsWriter(exported).write(); }

}  // namespace fairdeal
