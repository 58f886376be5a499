#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/chips.h"
#include "engine/seat.h"
#include "proto/time.h"
#include "storage/table_number.h"

namespace fairdeal {

class Database;

// A player's stay in one seat. Their hands there have `sat_seq < seq <= left->seq`.
struct Sitting {
  struct Left {
    std::int64_t seq = 0;
    Time time{};
    Chips stack;
  };

  std::int64_t id = 0;
  std::string player;
  TableNumber table;
  Seat seat;
  std::string address;
  std::int64_t sat_seq = 0;
  Time sat{};
  std::optional<Left> left;
};

// Both writes note the head of the table's chain by themselves, so end a sitting only after
// appending the row of the player's last hand.
class SittingStore {
 public:
  explicit SittingStore(Database& database) : database_(database) {}

  void begin(std::string_view player, TableNumber table, Seat seat, std::string_view address,
             Time now);
  void end(std::string_view player, TableNumber table, Chips stack, Time now);

  std::optional<Sitting> last(std::string_view player, TableNumber table) const;
  // Everyone's, in order of id.
  std::vector<Sitting> page(std::int64_t after, int limit) const;

 private:
  Database& database_;
};

}  // namespace fairdeal
