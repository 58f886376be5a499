#pragma once

#include <vector>

#include "server/table/settings.h"

namespace fairdeal {

// A limit of 0 is off.
struct RoomSettings {
  bool guests = true;
  Chips guest_chips{10'000};
  int guests_per_minute = 30;  // for each address
  int tables_per_connection = 64;
  bool chat = true;                // false turns it off at every table
  Millis reconnect_grace{30'000};  // after a restart, before any clock acts

  bool private_tables = true;
  int max_private_tables = 1'000;
  int private_tables_per_host = 3;
  Millis private_table_idle{1'800'000};  // without a hand, after which it closes
  int max_house_bots = 1'000;

  std::vector<TableSettings> tables;
  // There is no config, so data that has tables from one keeps them instead.
  bool tables_are_defaults = false;
};

}  // namespace fairdeal
