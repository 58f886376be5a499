#include "tests/engine/scripted_hand.h"

#include <sstream>
#include <stdexcept>

#include "tests/support/random_hands.h"

namespace fairdeal {
namespace {

std::vector<std::string> words_in(std::string_view text) {
  std::istringstream in{std::string(text)};
  std::vector<std::string> words;
  for (std::string word; in >> word;) words.push_back(word);
  return words;
}

Action action_named(std::string_view word) {
  if (const auto kind = named<ActionKind>(word)) return {*kind};
  return {ActionKind::raise, Chips{std::stoll(std::string(word))}};
}

void add_item(std::string& list, Seat seat, std::string_view what) {
  list.append(list.empty() ? "" : ", ").append(std::to_string(seat.number) + " ").append(what);
}

}  // namespace

std::vector<Card> cards(std::string_view text) {
  std::vector<Card> all;
  for (const std::string& word : words_in(text)) all.push_back(parse_card(word).value());
  return all;
}

std::vector<Sitter> sitters_with(const Amounts& stacks) {
  std::vector<Sitter> sitters;
  for (const std::int64_t stack : stacks) {
    sitters.push_back({Seat{static_cast<int>(sitters.size()) + 1}, Chips{stack}});
  }
  return sitters;
}

std::string posts_of(const Lineup& lineup) {
  std::string text;
  for (const auto [seat, kind, amount] : lineup.posts) {
    add_item(text, seat, std::string(name_of(kind)) + " " + std::to_string(amount.value));
  }
  return text;
}

ScriptedHand::ScriptedHand(const Rules& rules, std::initializer_list<std::int64_t> stacks,
                           const Layout& layout)
    : ScriptedHand(rules, next_hand(rules, {}, false, sitters_with(stacks)).value().lineup,
                   layout) {}

ScriptedHand::ScriptedHand(const Rules& rules, const Lineup& lineup, const Layout& layout)
    : lineup_(lineup), hand_(rules, lineup) {
  for (const std::string& hole : layout.holes) cards_.holes.push_back(HoleCards(cards(hole)));
  std::ranges::copy(cards(layout.board), cards_.board.begin());
  run_dealer();
}

ScriptedHand& ScriptedHand::play(std::string_view script) {
  for (const std::string& word : words_in(script)) {
    if (const auto move = hand_.act(action_named(word)); !move) {
      throw std::runtime_error(word + " at " + turn() + ": " + std::string(explain(move.error())));
    }
    run_dealer();
  }
  return *this;
}

ScriptedHand& ScriptedHand::check_down() {
  while (hand_.phase() == HandPhase::betting) play("check");
  return *this;
}

std::optional<Violation> ScriptedHand::refusal_of(std::string_view action) const {
  const auto move = Hand(hand_).act(action_named(action));
  return move ? std::nullopt : std::optional(move.error());
}

std::string ScriptedHand::turn() const {
  if (hand_.phase() == HandPhase::over) return "over";
  const Options options = hand_.options();
  std::ostringstream text;
  text << "seat " << options.seat.number << ": ";
  options.call == no_chips ? text << "check" : text << "call " << options.call.value;
  if (const auto range = options.raise) {
    text << ", raise " << range->min_to.value;
    if (range->max_to != range->min_to) text << "-" << range->max_to.value;
  }
  return text.str();
}

Amounts ScriptedHand::stacks() const {
  Amounts all;
  for (const SeatStack& player : lineup_.players) all.push_back(hand_.stack(player.seat).value);
  return all;
}

Amounts ScriptedHand::pots() const {
  Amounts all;
  for (const Pot& pot : hand_.outcome().pots) all.push_back(pot.amount.value);
  return all;
}

void ScriptedHand::run_dealer() {
  while (hand_.phase() == HandPhase::dealing || hand_.phase() == HandPhase::showdown) {
    if (hand_.phase() == HandPhase::showdown) {
      const Seat seat = hand_.next_to_show();
      add_item(showdown_, seat,
               hand_.must_show(hole_of(lineup_, cards_, seat)) ? "shows" : "mucks");
    }
    take_dealer_step(hand_, lineup_, cards_);
  }
}

}  // namespace fairdeal
