#include "cli/admin_client/printing.h"

#include <algorithm>
#include <array>
#include <vector>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "proto/printable.h"

namespace fairdeal {
namespace {

using Json = nlohmann::ordered_json;
using Cells = std::vector<std::string>;

std::string cell_text(std::string_view key, const Json& value) {
  constexpr std::array<std::string_view, 5> times{"time", "created", "started", "from", "to"};
  if (value.is_null()) return "";
  if (value.is_boolean()) return value.get<bool>() ? "yes" : "no";
  if (value.is_string()) return on_one_line(value.get_ref<const std::string&>());
  if (value.is_number() && std::ranges::count(times, key) > 0) {
    return iso_time(Time{Millis{value.get<std::int64_t>()}});
  }
  if (!value.is_array()) return value.dump();
  Cells items;
  for (const Json& item : value) items.push_back(cell_text("", item));
  return fmt::format("{}", fmt::join(items, " "));
}

std::size_t characters_in(std::string_view text) {
  return static_cast<std::size_t>(
      std::ranges::count_if(text, [](unsigned char byte) { return (byte & 0xC0) != 0x80; }));
}

std::string aligned(const std::vector<Cells>& rows) {
  std::vector<std::size_t> widths(rows.empty() ? 0 : rows.front().size());
  for (const Cells& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      widths[i] = std::max(widths[i], characters_in(row[i]));
    }
  }
  std::string text;
  for (const Cells& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      text.append(row[i]).append(widths[i] - characters_in(row[i]) + 2, ' ');
    }
    text.erase(text.find_last_not_of(' ') + 1) += '\n';
  }
  return text;
}

std::vector<Cells> field_rows(const AdminCommand& command, const Json& answer) {
  std::vector<Cells> rows;
  for (const auto& [key, value] : answer.items()) {
    if (key == command.list || value.empty()) continue;
    if (!value.is_object()) {
      rows.push_back({key, cell_text(key, value)});
      continue;
    }
    rows.push_back({key, ""});
    for (const auto& [part, item] : value.items())
      rows.push_back({"  " + part, cell_text("", item)});
  }
  return rows;
}

// Spreadsheets also take a blank before a formula, and the full-width forms of its first sign.
bool may_be_formula(std::string_view text) {
  constexpr std::array<std::string_view, 11> starts{
      "=", "+", "-", "@", "\uFF1D", "\uFF0B", "\uFF0D", "\uFF20", " ", "\u00A0", "\u3000"};
  return std::ranges::any_of(starts, [&](auto start) { return text.starts_with(start); });
}

std::string csv_cell(std::string_view key, const Json& value) {
  std::string text = cell_text(key, value);
  if (value.is_number() || text.empty()) return text;
  std::string cell = may_be_formula(text) ? "\"'" : "\"";
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  return cell + '"';
}

std::vector<Cells> list_rows(const AdminCommand& command, const Json& answer,
                             std::string (*write)(std::string_view, const Json&)) {
  std::vector<Cells> rows{Cells(command.columns.begin(), command.columns.end())};
  for (const Json& item : answer.at(std::string(command.list))) {
    Cells cells;
    for (const std::string& key : rows.front())
      cells.push_back(write(key, item.value(key, Json())));
    rows.push_back(std::move(cells));
  }
  return rows;
}

}  // namespace

std::string as_table(const AdminCommand& command, const Json& answer) {
  std::string text = aligned(field_rows(command, answer));
  if (command.list.empty()) return text;
  if (!text.empty()) text += '\n';
  const std::vector<Cells> rows = list_rows(command, answer, cell_text);
  return text + (rows.size() > 1 ? aligned(rows) : fmt::format("No {}.\n", command.list));
}

std::string as_csv(const AdminCommand& command, const Json& answer) {
  std::string text;
  for (const Cells& row : list_rows(command, answer, csv_cell)) {
    text += fmt::format("{}\r\n", fmt::join(row, ","));
  }
  return text;
}

}  // namespace fairdeal
