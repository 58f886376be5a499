#include <algorithm>

#include <fmt/chrono.h>

#include "proto/exported_hand.h"
#include "proto/phh.h"
#include "proto/printable.h"

namespace fairdeal {
namespace {

class PhhWriter {
 public:
  explicit PhhWriter(const ExportedHand& exported)
      : exported_(exported), entries_(exported.opening.entries) {
    const Seat button = exported.opening.button;
    std::ranges::rotate(entries_, std::ranges::upper_bound(entries_, button, {}, &Entry::seat));
  }

  std::string write() {
    const HandRecord& hand = exported_.hand;
    text_ = fmt::format("[{}]\n", json_text(hand_id_of(exported_.record.table, hand.nonce)));
    write_game();
    each_player("starting_stacks", [](const Entry& entry) { return entry.stack; });
    field("actions", actions());
    write_time();
    field("table", exported_.record.table);
    field("hand", hand.nonce);
    field("seat_count", hand.table_rules.seats);
    each_player("seats", [](const Entry& entry) { return entry.seat; });
    each_player("players", [&](const Entry& entry) { return exported_.name(entry.seat); });
    each_player("finishing_stacks",
                [&](const Entry& entry) { return exported_.player(entry.seat).final_stack; });
    field("_fairdeal_currency", hand.table_rules.currency);
    field("_fairdeal_scale", hand.table_rules.scale);
    if (hand.rake > no_chips) {
      field(phh_rake_key, exported_.rules().rake.basis_points);
      field(phh_rake_cap_key, exported_.rules().rake.cap);
    }
    return text_.append("\n");
  }

 private:
  // JSON's strings, integers, booleans and arrays are TOML too.
  template <class T>
  void field(std::string_view key, const T& value) {
    write_json(text_.append(key).append(" = "), value);
    text_ += '\n';
  }

  template <class Value>
  void each_player(std::string_view key, const Value& value) {
    field(key, [&](JsonArray& array) {
      for (const Entry& entry : entries_) array.add(value(entry));
    });
  }

  void write_game() {
    const Rules& rules = exported_.rules();
    for (const auto& [code, game] : phh_variants) {
      if (game == rules.game) field("variant", code);
    }
    const Chips common_ante = rules.big_blind_ante ? no_chips : rules.ante;
    std::vector<Chips> antes;
    std::vector<Chips> blinds;
    for (std::size_t item = 0; item < entries_.size(); ++item) {
      const Entry& entry = entries_[phh_poster(item, entries_.size())];
      antes.push_back(common_ante + entry.dead);
      blinds.push_back(entry.full_blind * (comes_in_by_posting(entry.seat) ? -1 : 1));
    }
    field("ante_trimming_status", std::ranges::min(entries_, {}, &Entry::ante).ante < common_ante);
    field("antes", antes);
    field("blinds_or_straddles", blinds);
    const bool fixed = rules.game.limit == BetLimit::fixed_limit;
    field(fixed ? "small_bet" : "min_bet", exported_.opening.small_bet);
    if (fixed) field("big_bet", exported_.opening.big_bet);
  }

  bool comes_in_by_posting(Seat seat) const {
    const Positions& positions = exported_.hand.positions;
    return seat != positions.small_blind && seat != positions.big_blind &&
           seat != exported_.opening.last_blind;
  }

  void write_time() {
    const std::tm time = utc_calendar(exported_.record.time);
    text_ += fmt::format("time = {:%H:%M:%S}\n", time);
    field("time_zone", "UTC");
    field("day", time.tm_mday);
    field("month", time.tm_mon + 1);
    field("year", time.tm_year + 1900);
  }

  std::vector<std::string> actions() const {
    std::vector<std::string> all;
    for (const Entry& entry : entries_) {
      std::string cards = to_text(exported_.visible_cards(entry.seat), "");
      cards.resize(2 * exported_.rules().game.hole_cards, '?');
      all.push_back(fmt::format("d dh {} {}", actor(entry.seat), cards));
    }
    for (const ExportedHand::Step& step : exported_.steps) {
      all.push_back(std::visit([&](const auto& each) { return notation(each); }, step));
    }
    // PHH lets the winner show. A folded hand that was shown is in its deal.
    for (const ExportedHand::Showing& showing : exported_.shown_by_choice) {
      if (showing.seat == exported_.hand.pots[0].eligible[0]) all.push_back(notation(showing));
    }
    return all;
  }

  std::string actor(Seat seat) const {
    return fmt::format("p{}",
                       std::ranges::find(entries_, seat, &Entry::seat) - entries_.data() + 1);
  }

  std::string notation(const ExportedHand::Bet& bet) const {
    const Move& move = bet.move;
    if (move.kind == ActionKind::raise) {
      return fmt::format("{} cbr {}", actor(move.seat), move.to.value);
    }
    return actor(move.seat) + (move.kind == ActionKind::fold ? " f" : " cc");
  }

  static std::string notation(const ExportedHand::NewStreet& dealt) {
    return "d db " + to_text(dealt.cards, "");
  }

  std::string notation(const ExportedHand::Showing& showing) const {
    return actor(showing.seat) + (showing.cards.empty() ? " sm" : " sm ") +
           to_text(showing.cards, "");
  }

  const ExportedHand& exported_;
  PerSeat<Entry> entries_;  // from the button's left
  std::string text_;
};

}  // namespace

std::string phh_text(const ExportedHand& exported) { return PhhWriter(exported).write(); }

}  // namespace fairdeal
