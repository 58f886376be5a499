#include <algorithm>
#include <cctype>
#include <cmath>
#include <limits>

#include <fmt/format.h>
#include <toml++/toml.h>

#include "proto/phh.h"
#include "proto/printable.h"
#include "proto/toml_depth.h"

namespace fairdeal {
namespace {

constexpr Chips deep_stack{max_chips.value / (2 * max_seats)};

// NaN for anything but a number. A double holds every amount up to `max_chips` exactly.
double number_at(const toml::node& node) {
  if (const auto* integer = node.as_integer()) return static_cast<double>(integer->get());
  return node.value_or(std::numeric_limits<double>::quiet_NaN());
}

class PhhFields {
 public:
  explicit PhhFields(const toml::table& table) : table_(table) {}

  PhhHand read() const {
    PhhHand hand;
    Opening& opening = hand.opening;
    opening.game = game();
    read_stacks(hand);
    read_forced_bets(opening);
    const bool fixed = opening.game.limit == BetLimit::fixed_limit;
    opening.small_bet = bet_size(fixed ? "small_bet" : "min_bet");
    opening.big_bet = bet_size(fixed ? "big_bet" : "min_bet");
    opening.rake = rake();
    for (const toml::node& action : list("actions")) {
      if (!action.is_string()) throw BadPhh("`actions` must hold only strings");
      hand.actions.push_back(action.as_string()->get());
    }
    if (const auto* names = table_.get_as<toml::array>("players")) {
      for (const toml::node& name : *names) hand.players.emplace_back(name.value_or(""));
    }
    if (const auto* stacks = table_.get_as<toml::array>("finishing_stacks")) {
      hand.finishing_stacks.emplace();
      for (const toml::node& stack : *stacks) hand.finishing_stacks->push_back(number_at(stack));
    }
    return hand;
  }

 private:
  const toml::node& field(std::string_view key) const {
    if (const toml::node* node = table_.get(key)) return *node;
    throw BadPhh(fmt::format("`{}` is missing", key));
  }

  const toml::array& list(std::string_view key) const {
    if (const toml::array* array = field(key).as_array()) return *array;
    throw BadPhh(fmt::format("`{}` must be an array", key));
  }

  static double number(const toml::node& node, std::string_view key) {
    if (node.is_number()) return number_at(node);
    throw BadPhh(fmt::format("`{}` has a value that is not a number", key));
  }

  static Chips chips(double amount, std::string_view key) {
    return phh_chips(amount, std::string("`").append(key).append("`"));
  }

  Chips amount(std::string_view key) const { return chips(number(field(key), key), key); }

  Chips bet_size(std::string_view key) const {
    const Chips size = amount(key);
    if (size == no_chips) throw BadPhh(fmt::format("`{}` must be at least 1", key));
    return size;
  }

  PerSeat<double> per_player(std::string_view key, std::size_t players) const {
    const toml::array& items = list(key);
    if (items.size() != players) {
      throw BadPhh(fmt::format("`{}` has {} items for {} players", key, items.size(), players));
    }
    PerSeat<double> numbers;
    for (const toml::node& item : items) numbers.push_back(number(item, key));
    return numbers;
  }

  Game game() const {
    const std::string_view code = field("variant").value_or(std::string_view());
    const auto upper = [](unsigned char letter) { return std::toupper(letter); };
    for (const auto& [known, found] : phh_variants) {
      if (std::ranges::equal(code, known, {}, upper)) return found;
    }
    throw BadPhh(fmt::format("the variant {:?} is not supported: only NT, FT and PO are", code));
  }

  Rake rake() const {
    if (!table_.contains(phh_rake_key)) return {};
    const std::int64_t basis_points = amount(phh_rake_key).value;
    if (basis_points > Rake::whole_pot) throw BadPhh("the rake is more than the whole pot");
    return {static_cast<int>(basis_points), amount(phh_rake_cap_key)};
  }

  void read_stacks(PhhHand& hand) const {
    constexpr std::string_view key = "starting_stacks";
    const std::size_t players = list(key).size();
    if (players < 2 || players > max_seats) {
      throw BadPhh(fmt::format("a hand has 2 to {} players, not {}", max_seats, players));
    }
    Chips total;
    for (const double start : per_player(key, players)) {
      const bool unknown = start == std::numeric_limits<double>::infinity();
      const Chips stack = unknown ? deep_stack : chips(start, key);
      if (stack == no_chips) throw BadPhh("a player starts with no chips");
      total += stack;
      if (total > max_chips) throw BadPhh("the stacks add up to more than 2^53 - 1");
      hand.opening.button.number += 1;
      hand.opening.entries.push_back({hand.opening.button, stack});
      hand.unknown_stacks.push_back(unknown);
    }
  }

  bool trims_antes() const {
    const toml::node* status = table_.get("ante_trimming_status");
    if (status == nullptr) return false;
    if (!status->is_boolean()) throw BadPhh("`ante_trimming_status` must be true or false");
    return status->as_boolean()->get();
  }

  // The ante that everybody pays comes before the blind. Any more, such as a big blind's ante,
  // comes after it and is dead.
  void read_forced_bets(Opening& opening) const {
    const std::size_t players = opening.entries.size();
    const PerSeat<double> antes = per_player("antes", players);
    const PerSeat<double> blinds = per_player("blinds_or_straddles", players);
    const Chips common_ante = chips(std::ranges::min(antes), "antes");
    const bool trimmed = trims_antes();
    opening.last_blind = opening.button;
    for (std::size_t item = 0; item < players; ++item) {
      Entry& entry = opening.entries[phh_poster(item, players)];
      Chips left = entry.stack;
      const auto pay = [&](Chips due) {
        const Chips paid = std::min(due, left);
        left -= paid;
        return paid;
      };
      (trimmed ? entry.ante : entry.dead) = pay(common_ante);
      // PokerKit negates a newcomer's post, which is live but does not move the first turn.
      entry.full_blind = chips(std::abs(blinds[item]), "blinds_or_straddles");
      entry.blind = pay(entry.full_blind);
      entry.dead += pay(chips(antes[item], "antes") - common_ante);
      if (blinds[item] > 0) opening.last_blind = entry.seat;
    }
  }

  const toml::table& table_;
};

PhhEntry phh_entry(std::string_view key, const toml::table& table) {
  const std::size_t line = table.source().begin.line;
  try {
    return {std::string(key), line, PhhFields(table).read()};
  } catch (const BadPhh& fault) {
    return {std::string(key), line, std::string(fault.what())};
  }
}

toml::table phh_document(std::string_view text) {
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
    throw BadPhh("it is UTF-16, and PHH must be saved as UTF-8");
  }
  if (const auto line = line_of_deep_toml_key(text)) {
    throw BadPhh(fmt::format("line {} has a key of over {} parts", *line, max_toml_key_parts));
  }
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    throw BadPhh(fmt::format("line {} is not valid TOML: {}", error.source().begin.line,
                             printable(error.description())));
  }
}

}  // namespace

void each_phh_hand(std::string_view text, const std::function<void(const PhhEntry&)>& visit) {
  const toml::table root = phh_document(text);
  if (root["variant"].is_value() || root["actions"].is_array()) {
    visit(phh_entry("", root));
    return;
  }
  std::vector<std::pair<std::string_view, const toml::table*>> hands;
  for (const auto& [key, node] : root) {
    // An export's key starts with its table's id, which may start with "_" as a user's field does.
    const toml::table* table = node.as_table();
    if (table != nullptr && (!key.str().starts_with('_') || table->contains("actions"))) {
      hands.emplace_back(key.str(), table);
    }
  }
  if (hands.empty()) throw BadPhh("it holds no PHH hand");
  // toml++ keeps tables in order of key.
  std::ranges::sort(hands, [](const auto& a, const auto& b) {
    return a.second->source().begin < b.second->source().begin;
  });
  for (const auto& [key, table] : hands) visit(phh_entry(key, *table));
}

}  // namespace fairdeal
