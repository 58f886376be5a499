#pragma once

#include <string>
#include <string_view>

#include <nlohmann/json_fwd.hpp>

#include "engine/game.h"
#include "engine/result.h"
#include "fairness/mode.h"
#include "proto/time.h"

namespace fairdeal {

class JsonValue;

inline constexpr std::string_view play_money = "play";
inline constexpr std::size_t max_table_id = 48;

// 1 to 16 of a-z, 0-9, _ and -.
bool is_currency(std::string_view text);

// A table as its operator or host chose it. Each key is the member's name, with `_ms` after a
// duration; `rules` gives game, small_blind, big_blind, ante, big_blind_ante, rake_basis_points and
// rake_cap.
struct TableSettings {
  std::string id;
  std::string name;  // the id unless given
  Rules rules;       // nlhe at 1/2 unless given
  int seats = 6;
  Chips min_buy_in;  // 20 big blinds unless given
  Chips max_buy_in;  // 100 big blinds unless given
  Mode mode{};       // must be given
  std::string currency{play_money};
  int scale = 0;
  bool straddle = false;  // players may choose to straddle
  bool chat = true;
  bool house_bots = false;       // players may call house bots; play money only
  bool one_per_address = false;  // refuse a second player from one address
  int rotate_after_hands = 100;

  Millis action{20'000};
  Millis time_bank{20'000};        // `action` unless given
  Millis time_bank_refill{1'000};  // for each hand dealt; a twentieth of the bank unless given
  Millis pause{3'000};             // before each hand; 0 also drops the pauses within a hand
  Millis run_out{1'500};           // before each street of an all-in
  Millis start{1'000};             // the least wait when an idle table starts
  Millis reveal{2'000};            // for seeds after a sealed lock
  Millis sit_out{600'000};         // until a player who stays out is cashed out
  Millis rejoin{1'800'000};        // within which a player must bring back their stack; 0 is off
  Millis seat_offer{30'000};       // for which a freed seat is held

  friend bool operator==(const TableSettings&, const TableSettings&) = default;
};

struct BadSetting {
  std::string key;      // the key at fault; it may be one that is missing
  std::string message;  // a sentence that names it
};

// The one reader for the config file, the admin API, hosts and stored tables. Unknown keys are
// refused.
Result<TableSettings, BadSetting> read_table_settings(const nlohmann::json& object);
void read_fields(const JsonValue& json, TableSettings& settings);

// Every key, as a JSON object that reads back the same.
std::string to_json(const TableSettings& settings);

}  // namespace fairdeal
