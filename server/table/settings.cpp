#include "server/table/settings.h"

#include <algorithm>
#include <array>
#include <vector>

#include "proto/json_reader.h"
#include "proto/json_writer.h"
#include "proto/request.h"

namespace fairdeal {
namespace {

using namespace std::chrono_literals;

// Far above any real stake, and low enough that no product of it overflows.
constexpr std::int64_t max_blind = 10'000'000'000'000;
constexpr std::size_t max_currency = 16;

struct DurationKey {
  std::string_view key;
  Millis TableSettings::* member;
  Millis least;
  Millis most;
};

constexpr auto duration_keys = std::to_array<DurationKey>({
    {"action_ms", &TableSettings::action, 1ms, 24h},
    {"time_bank_ms", &TableSettings::time_bank, 0ms, 24h},
    {"time_bank_refill_ms", &TableSettings::time_bank_refill, 0ms, 24h},
    {"pause_ms", &TableSettings::pause, 0ms, 24h},
    {"run_out_ms", &TableSettings::run_out, 0ms, 1min},
    {"start_ms", &TableSettings::start, 0ms, 24h},
    {"reveal_ms", &TableSettings::reveal, 1ms, 24h},
    {"sit_out_ms", &TableSettings::sit_out, 1ms, 720h},
    {"rejoin_ms", &TableSettings::rejoin, 0ms, 720h},
    {"seat_offer_ms", &TableSettings::seat_offer, 1ms, 24h},
});

constexpr auto switch_keys = std::to_array<std::pair<std::string_view, bool TableSettings::*>>({
    {"straddle", &TableSettings::straddle},
    {"chat", &TableSettings::chat},
    {"house_bots", &TableSettings::house_bots},
    {"one_per_address", &TableSettings::one_per_address},
});

void refuse_unknown_keys(const JsonValue& json) {
  std::vector<std::string_view> known = {"id",          "name",
                                         "game",        "seats",
                                         "small_blind", "big_blind",
                                         "ante",        "big_blind_ante",
                                         "rake_cap",    "rake_basis_points",
                                         "min_buy_in",  "max_buy_in",
                                         "mode",        "currency",
                                         "scale",       "rotate_after_hands"};
  for (const DurationKey& duration : duration_keys) known.push_back(duration.key);
  for (const auto& [key, member] : switch_keys) known.push_back(key);
  json.refuse_other_keys(known);
}

std::int64_t number_or(const JsonValue& json, std::int64_t fallback, std::int64_t least,
                       std::int64_t most) {
  return json.present() ? json.integer(least, most) : fallback;
}

bool is_id_character(char c) {
  return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '_' || c == '-';
}

Rules read_rules(const JsonValue& json) {
  const std::optional<Game> game = find_game(json["game"].value_or(std::string(nlhe.id)));
  if (!game) json["game"].fail("must be nlhe, flhe or plo");
  Rules rules{.game = *game};
  const std::int64_t usual_big = 2 * number_or(json["small_blind"], 1, 1, max_blind);
  rules.big_blind = {number_or(json["big_blind"], usual_big, 1, 2 * max_blind)};
  const std::int64_t big = rules.big_blind.value;
  rules.small_blind = {number_or(json["small_blind"], (big + 1) / 2, 1, max_blind)};
  if (rules.small_blind > rules.big_blind)
    json["small_blind"].fail("must not be above `big_blind`");
  rules.ante = {number_or(json["ante"], 0, 0, max_blind)};
  json["big_blind_ante"].read_into(rules.big_blind_ante);
  if (rules.big_blind_ante && rules.ante == no_chips) json["big_blind_ante"].fail("needs an ante");
  rules.rake.basis_points =
      static_cast<int>(number_or(json["rake_basis_points"], 0, 0, Rake::whole_pot));
  json["rake_cap"].read_into(rules.rake.cap);
  if (rules.rake.basis_points > 0 && rules.rake.cap == no_chips) {
    json["rake_basis_points"].fail("needs a rake_cap above 0");
  }
  if (const auto flaw = find_flaw(rules)) throw BadJson("big_blind", std::string(*flaw));
  return rules;
}

void read_money(const JsonValue& json, TableSettings& settings) {
  const std::int64_t big = settings.rules.big_blind.value;
  const std::int64_t least = number_or(json["min_buy_in"], 0, 1, max_chips.value);
  const std::int64_t most = number_or(json["max_buy_in"], std::max(100 * big, least),
                                      std::max<std::int64_t>(least, 1), max_chips.value);
  settings.min_buy_in = {least > 0 ? least : std::min(20 * big, most)};
  settings.max_buy_in = {most};

  json["currency"].read_into(settings.currency);
  if (!is_currency(settings.currency)) {
    json["currency"].fail("must be 1 to 16 of a-z, 0-9, _ and -, in lower case");
  }
  settings.scale = static_cast<int>(number_or(json["scale"], 0, 0, 8));
  if (settings.house_bots && settings.currency != play_money) {
    json["house_bots"].fail("is only for play money");
  }
}

void read_durations(const JsonValue& json, TableSettings& settings) {
  for (const auto& [key, member, least, most] : duration_keys) {
    if (member == &TableSettings::time_bank) settings.time_bank = settings.action;
    if (member == &TableSettings::time_bank_refill) settings.*member = settings.time_bank / 20;
    settings.*member =
        Millis{number_or(json[key], (settings.*member).count(), least.count(), most.count())};
  }
}

bool is_word(std::string_view text, std::size_t most) {
  return !text.empty() && text.size() <= most && std::ranges::all_of(text, is_id_character);
}

}  // namespace

bool is_currency(std::string_view text) { return is_word(text, max_currency); }

void read_fields(const JsonValue& json, TableSettings& settings) {
  refuse_unknown_keys(json);
  settings.id = json["id"].text();
  if (!is_word(settings.id, max_table_id)) json["id"].fail("must be 1 to 48 of a-z, 0-9, _ and -");
  settings.name = json["name"].value_or(settings.id);
  if (!is_presentable(settings.name, max_table_id))
    json["name"].fail("must be 1 to 48 visible characters");
  settings.rules = read_rules(json);
  settings.seats = static_cast<int>(number_or(json["seats"], 6, 2, settings.rules.game.most_seats));
  if (!json["mode"].present()) {
    json["mode"].fail(
        "must be chosen: sealed, csprng, or table-seed or per-hand, which both "
        "publish folded cards");
  }
  settings.mode = json["mode"].as<Mode>();
  for (const auto& [key, member] : switch_keys) json[key].read_into(settings.*member);
  settings.rotate_after_hands =
      static_cast<int>(number_or(json["rotate_after_hands"], 100, 1, 10'000));
  read_money(json, settings);
  read_durations(json, settings);
}

Result<TableSettings, BadSetting> read_table_settings(const nlohmann::json& object) {
  try {
    return JsonValue(object).as<TableSettings>();
  } catch (const BadJson& fault) {
    return BadSetting{fault.key(), fault.what()};
  }
}

std::string to_json(const TableSettings& settings) {
  return json_text([&](JsonObject& json) {
    const Rules& rules = settings.rules;
    json.field("id", settings.id)
        .field("name", settings.name)
        .field("game", rules.game.id)
        .field("seats", settings.seats)
        .field("small_blind", rules.small_blind)
        .field("big_blind", rules.big_blind)
        .field("ante", rules.ante)
        .field("big_blind_ante", rules.big_blind_ante)
        .field("rake_basis_points", rules.rake.basis_points)
        .field("rake_cap", rules.rake.cap)
        .field("min_buy_in", settings.min_buy_in)
        .field("max_buy_in", settings.max_buy_in)
        .field("mode", settings.mode)
        .field("currency", settings.currency)
        .field("scale", settings.scale)
        .field("rotate_after_hands", settings.rotate_after_hands);
    for (const auto& [key, member] : switch_keys) json.field(key, settings.*member);
    for (const DurationKey& duration : duration_keys) {
      json.field(duration.key, settings.*duration.member);
    }
  });
}

}  // namespace fairdeal
