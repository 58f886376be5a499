#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "proto/refusal.h"
#include "server/room/open_tables.h"

// Which tables the operator wants open, by the config or by the admin API.
namespace fairdeal {

// Opens, changes and closes the config's tables to match `wanted`, or refuses and changes nothing.
Answer<> follow_config(House& house, OpenTables& tables, std::span<const TableSettings> wanted,
                       Time now);

bool has_config_tables(const OpenTables& tables);

Answer<> open_for_admin(House& house, OpenTables& tables, TableSettings settings, Time now);
Answer<> change_for_admin(OpenTables& tables, Table& table, TableSettings settings, Time now);

// Closes every chain, and opens the admin's tables again under new ids. Gives the closed ids.
std::vector<std::string> start_afresh(House& house, OpenTables& tables, Time now);

}  // namespace fairdeal
