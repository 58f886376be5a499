#include <algorithm>
#include <cctype>
#include <cmath>

#include <fmt/core.h>

#include "proto/phh.h"
#include "proto/text.h"

namespace fairdeal {
namespace {

// The words of an action, in lower case and without the remark.
std::vector<std::string> action_words(std::string_view text) {
  std::vector<std::string> words;
  bool in_word = false;
  for (const unsigned char letter : text.substr(0, text.find('#'))) {
    const bool was_in_word = std::exchange(in_word, std::isspace(letter) == 0);
    if (in_word && !was_in_word) words.emplace_back();
    if (in_word) words.back() += static_cast<char>(std::tolower(letter));
  }
  return words;
}

Seat phh_seat(std::string_view word, std::size_t players) {
  const int number = word.starts_with('p') ? number_in<int>(word.substr(1)).value_or(0) : 0;
  if (number < 1 || std::cmp_greater(number, players)) {
    throw BadPhh(fmt::format("the players are p1 to p{}", players));
  }
  return Seat{number};
}

PhhCards phh_cards(std::string_view word) {
  PhhCards cards;
  for (; !word.empty(); word.remove_prefix(2)) {
    if (cards.size() == PhhCards::capacity()) throw BadPhh("the number of cards is wrong");
    std::string text(word.substr(0, 2));
    text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
    const std::optional<Card> card = parse_card(text);
    if (!card && text != "??") throw BadPhh("a card is a rank and a suit, such as Ts, or ??");
    cards.push_back(card);
  }
  return cards;
}

Chips raise_amount(std::string_view word) {
  const auto amount = number_in<double>(word);
  if (!amount) throw BadPhh("the amount is not a plain number");
  return phh_chips(*amount, "the action");
}

}  // namespace

PhhAction read_phh_action(std::string_view text, std::size_t players) {
  using enum PhhAction::Kind;
  const std::vector<std::string> words = action_words(text);
  if (words.empty()) return {};
  const auto is = [&](std::string_view verb, std::size_t count) {
    return words.size() == count && words[1] == verb;
  };
  if (words[0] == "d") {
    if (is("dh", 4)) return {deal_hole, phh_seat(words[2], players), {}, phh_cards(words[3])};
    if (is("db", 3)) return {deal_board, {}, {}, phh_cards(words[2])};
    throw BadPhh("the dealer's actions are `d dh pN CARDS` and `d db CARDS`");
  }
  const Seat seat = phh_seat(words[0], players);
  if (is("f", 2)) return {fold, seat};
  if (is("cc", 2)) return {check_or_call, seat};
  if (is("cbr", 3)) return {raise, seat, raise_amount(words[2])};
  if (is("sm", 2)) return {muck, seat};
  if (is("sm", 3)) return {show, seat, {}, words[2] == "-" ? PhhCards{} : phh_cards(words[2])};
  throw BadPhh("a player's actions are `f`, `cc`, `cbr AMOUNT`, `sm` and `sm CARDS`");
}

Chips phh_chips(double amount, std::string_view what) {
  if (std::isnan(amount) || amount < 0 || amount > static_cast<double>(max_chips.value)) {
    throw BadPhh(fmt::format("{} has an amount that is not from 0 to 2^53 - 1", what));
  }
  if (amount != std::floor(amount)) {
    throw BadPhh(fmt::format("{} has the fractional amount {}, and chips are whole", what, amount));
  }
  return Chips{static_cast<std::int64_t>(amount)};
}

std::string to_text(const PhhCards& cards, std::string_view separator) {
  std::string text;
  for (const std::optional<Card>& card : cards) {
    text.append(text.empty() ? "" : separator).append(card ? to_text(*card) : "??");
  }
  return text;
}

}  // namespace fairdeal
