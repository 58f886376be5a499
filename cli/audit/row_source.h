#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <limits>
#include <string>
#include <string_view>

#include "storage/archive.h"

// Where history rows come from. Each source hands them over one at a time, in flat memory, and
// checks nothing: `record_in(row)` reads one. A source that cannot be read throws an exception that
// names the cause, and an exception from the visitor stops the reading.
namespace fairdeal {

// Room for a hand of some 250,000 actions.
inline constexpr std::size_t max_row_bytes = 16 << 20;

// `row` is JSON text. `line` is where it starts in a file, from 1, and is 0 in other sources.
using RowVisitor = std::function<void(std::string_view row, std::int64_t line)>;

// JSON Lines, or the same with each row indented over many lines, as `jq .` writes it.
void each_row_in(std::istream& input, const RowVisitor& visit);

// The path "-" is standard input.
void each_row_in_file(const std::string& path, const RowVisitor& visit);

// Takes BASE/v1/tables/ID, with or without /history, or the web client's BASE/#/table/ID. A private
// table's URL has ?invite=. `ca_file`, if set, takes the place of the system's authorities.
void each_row_at_url(std::string_view url, const RowVisitor& visit,
                     const std::filesystem::path& ca_file = {});

// One of the two above, whichever `file_or_url` is.
void each_row(const std::string& file_or_url, const RowVisitor& visit,
              const std::filesystem::path& ca_file = {});

// Open and closed tables, oldest first.
void each_table(const Archive& archive, const std::function<void(const StoredTable&)>& visit);

// Reads in short pages, so that a live daemon's log can reset in between.
void each_stored_row(const Archive& archive, TableNumber table,
                     const std::function<void(const StoredRow&)>& visit,
                     std::int64_t last_seq = std::numeric_limits<std::int64_t>::max());

}  // namespace fairdeal
