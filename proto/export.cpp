#include "proto/export.h"

#include <algorithm>
#include <stdexcept>

#include <fmt/core.h>

#include "engine/deal.h"
#include "engine/hand.h"
#include "fairness/hash.h"
#include "proto/exported_hand.h"
#include "proto/request.h"

namespace fairdeal {
namespace {

std::size_t index_of_seat(const HandRecord& hand, Seat seat) {
  const auto found = std::ranges::find(hand.players, seat, &RecordedPlayer::seat);
  if (found == hand.players.end()) throw std::runtime_error("that seat was not dealt in");
  return found - hand.players.begin();
}

// Trackers find their way by punctuation and phrases, so a name must not look like either.
std::string tracker_name(std::string_view text) {
  constexpr std::size_t longest = 64;
  if (!is_presentable(text, longest)) return "";
  text.remove_prefix(text.find_first_not_of(' '));
  std::string name(text.substr(0, text.find_last_not_of(' ') + 1));
  const std::string_view reserved = std::ranges::count(name, ' ') > 1 ? ":[]()*# " : ":[]()*#";
  std::ranges::replace_if(
      name, [&](char letter) { return reserved.find(letter) != std::string_view::npos; }, '_');
  return name;
}

}  // namespace

ExportedHand::ExportedHand(const Record& body, const std::optional<Hero>& reader,
                           const PlayerNames& names)
    : record(body), hand(std::get<HandRecord>(body.details)), hero(reader) {
  if (tracker_name(record.table) != record.table || record.table.find('\'') != std::string::npos) {
    fail("its table's id is not plain");
  }
  const Lineup lineup = lineup_of(hand);
  if (const auto flaw = find_flaw(rules(), lineup)) fail(*flaw);
  opening = opening_of(rules(), lineup);
  play_through();
  choose_names(names);
  for (const RecordedPlayer& each : hand.players) {
    const bool at_showdown = std::ranges::any_of(steps, [&](const Step& step) {
      const auto* showing = std::get_if<Showing>(&step);
      return showing != nullptr && showing->seat == each.seat;
    });
    if (!at_showdown && !each.cards.empty()) shown_by_choice.push_back({each.seat, each.cards});
  }
}

void ExportedHand::play_through() {
  Hand play(opening);
  Chips standing = std::ranges::max(opening.entries, {}, &Entry::full_blind).full_blind;
  auto action = hand.actions.begin();
  while (play.phase() != HandPhase::over) {
    if (play.phase() == HandPhase::betting) {
      if (action == hand.actions.end()) fail("an action is missing");
      const auto move = play.act({action->kind, action->to});
      if (!move || move->seat != action->seat) fail("an action is illegal");
      steps.emplace_back(Bet{*move, play.street(), standing});
      standing = std::max(standing, move->to);
      ++action;
    } else if (play.phase() == HandPhase::dealing) {
      const std::size_t end = board_cards_by(play.next_street());
      if (hand.board.size() < end) fail("a board card is missing");
      const Board cards(std::span(hand.board).first(end).subspan(play.board().size()));
      if (!play.deal(cards)) fail("a card appears twice");
      steps.emplace_back(NewStreet{play.street(), cards});
      standing = no_chips;
    } else {
      const RecordedPlayer& next = player(play.next_to_show());
      const auto step =
          next.cards.empty() ? play.muck(next.seat) : play.show(next.seat, next.cards);
      if (!step) fail(explain(step.error()));
      steps.emplace_back(Showing{next.seat, next.cards});
    }
  }
  if (action != hand.actions.end() || play.board() != hand.board) fail("it goes on past its end");
  if (play.outcome() != outcome_of(hand)) fail("its payout is wrong");
}

void ExportedHand::choose_names(const PlayerNames& names) {
  std::vector<std::string> chosen;
  for (const RecordedPlayer& each : hand.players) {
    const auto known = names.find(each.player);
    chosen.push_back(known != names.end() ? tracker_name(known->second) : "");
    if (chosen.back().empty()) chosen.back() = tracker_name(each.player);
  }
  names_ = chosen;
  for (std::size_t i = 0; i < chosen.size(); ++i) {
    if (std::ranges::count(chosen, chosen[i]) == 1) continue;
    names_[i].append("#").append(tracker_name(hand.players[i].player));
  }
}

void ExportedHand::fail(std::string_view why) const {
  throw std::runtime_error(fmt::format("hand {} cannot be exported: {}",
                                       json_text(hand_id_of(record.table, hand.nonce)), why));
}

const RecordedPlayer& ExportedHand::player(Seat seat) const {
  return hand.players[index_of_seat(hand, seat)];
}

const std::string& ExportedHand::name(Seat seat) const { return names_[index_of_seat(hand, seat)]; }

const HoleCards& ExportedHand::visible_cards(Seat seat) const {
  return hero && hero->seat == seat ? hero->cards : player(seat).cards;
}

std::string ExportedHand::number() const {
  // The time tells apart two rooms' tables of one name.
  const std::string hash = sha256(fmt::format("{}:{}", hand_id_of(record.table, hand.nonce),
                                              record.time.time_since_epoch().count()));
  constexpr std::uint64_t least = 100'000'000'000'000'000;
  return std::to_string(least + std::stoull(hash.substr(0, 16), nullptr, 16) % (9 * least));
}

std::string ExportedHand::amount(Chips chips) const {
  const auto scale = static_cast<std::size_t>(hand.table_rules.scale);
  std::string digits = fmt::format("{:0{}}", chips.value, scale + 1);
  const std::size_t point = digits.size() - scale;
  if (digits.find_first_not_of('0', point) == std::string::npos) return digits.substr(0, point);
  return digits.insert(point, ".").append(scale == 1 ? "0" : "");
}

Hero hero_of(const HandRecord& hand, Seat seat, const Deck& deck) {
  const Deal cards = deal(deck, hand.players.size(), hand.table_rules.rules.game.hole_cards);
  return {seat, cards.holes[index_of_seat(hand, seat)]};
}

std::string export_hand(ExportFormat format, std::string_view row, const Record& record,
                        const std::optional<Hero>& hero, const PlayerNames& names) {
  if (format == ExportFormat::jsonl) return std::string(row).append("\n");
  if (record.kind() != RecordKind::hand) return "";
  const ExportedHand exported(record, hero, names);
  if (format == ExportFormat::phh) return phh_text(exported);
  return format == ExportFormat::stars ? stars_text(exported) : ohh_text(exported);
}

}  // namespace fairdeal
