#pragma once

#include <string>

#include <nlohmann/json_fwd.hpp>

#include "cli/admin_client/commands.h"

namespace fairdeal {

// The answer's fields, one a line, and then its list as a table.
std::string as_table(const AdminCommand& command, const nlohmann::ordered_json& answer);

// The answer's list by RFC 4180, with no cell that a spreadsheet would run as a formula.
std::string as_csv(const AdminCommand& command, const nlohmann::ordered_json& answer);

}  // namespace fairdeal
