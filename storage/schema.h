#pragma once

#include <span>
#include <string>
#include <vector>

namespace fairdeal {

class Database;

// Step N takes a database from version N to N + 1. A released step never changes.
const std::vector<std::string>& schema_steps();

// Throws unless this is our database, of a version that we know, with all of its tables, indexes
// and triggers. Changes nothing.
void check_schema(Database& database, std::span<const std::string> steps = schema_steps());

// Runs the steps that the database lacks, as one transaction.
void migrate(Database& database, std::span<const std::string> steps = schema_steps());

}  // namespace fairdeal
