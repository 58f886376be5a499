#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace fairdeal {

class Database;

inline constexpr auto append_only_tables =
    std::to_array<std::string_view>({"history", "ledger", "audit_log"});

// Step N takes a database from version N to N + 1. A released step never changes.
const std::vector<std::string>& schema_steps();

// Throws unless this is our database, of a version that we know, with all of its tables, indexes
// and triggers. Changes nothing.
void check_schema(Database& database, std::span<const std::string> steps = schema_steps());

// Runs the steps that the database lacks, as one transaction.
void migrate(Database& database, std::span<const std::string> steps = schema_steps());

}  // namespace fairdeal
