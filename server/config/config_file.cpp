#include "server/config/config_file.h"

#include <algorithm>
#include <cctype>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <toml++/toml.h>

#include "proto/printable.h"
#include "proto/toml_depth.h"
#include "server/config/config.h"

namespace fairdeal {
namespace {

[[noreturn]] void blame_line(std::string_view file, const toml::source_region& where,
                             std::string_view message) {
  throw BadConfig(fmt::format("{}:{}: {}", file, where.begin.line, message));
}

// A key of any other form could not be found again by its path.
bool is_plain_key(std::string_view key) {
  const auto plain = [](unsigned char c) { return std::isalnum(c) || c == '_' || c == '-'; };
  return !key.empty() && key.size() <= 40 && std::ranges::all_of(key, plain);
}

nlohmann::json as_json(const toml::node& node, std::string_view file) {
  if (const toml::table* table = node.as_table()) {
    nlohmann::json object = nlohmann::json::object();
    for (const auto& [key, value] : *table) {
      if (!is_plain_key(key)) blame_line(file, value.source(), "This is not a known key.");
      object[std::string(key)] = as_json(value, file);
    }
    return object;
  }
  if (const toml::array* array = node.as_array()) {
    nlohmann::json list = nlohmann::json::array();
    for (const toml::node& item : *array) list.push_back(as_json(item, file));
    return list;
  }
  if (const auto* text = node.as_string()) return text->get();
  if (const auto* number = node.as_integer()) return number->get();
  if (const auto* flag = node.as_boolean()) return flag->get();
  // No key takes a fraction or a date. As a fraction, either is refused with the type it should be.
  return 0.5;
}

}  // namespace

struct ConfigFile::Trees {
  toml::table toml;
  nlohmann::json json;
};

ConfigFile::ConfigFile(std::string_view text, std::string name)
    : name_(std::move(name)), trees_(std::make_unique<Trees>()) {
  if (const auto line = line_of_deep_toml_key(text)) {
    throw BadConfig(fmt::format("{}:{}: This is not a known key.", name_, *line));
  }
  try {
    trees_->toml = toml::parse(text);
  } catch (const toml::parse_error& error) {
    blame_line(name_, error.source(), printable(error.description()));
  }
  // A reload of a file that was caught half written would close every table for good.
  if (trees_->toml.empty()) throw BadConfig(name_ + " is empty.");
  trees_->json = as_json(trees_->toml, name_);
}

ConfigFile::~ConfigFile() = default;

JsonValue ConfigFile::root() const { return JsonValue(trees_->json); }

void ConfigFile::blame(std::string_view key, std::string_view message) const {
  while (!key.empty()) {
    if (const toml::node* node = toml::at_path(trees_->toml, key).node()) {
      blame_line(name_, node->source(), message);
    }
    const std::size_t last_part = key.find_last_of(".[");
    key = key.substr(0, last_part == key.npos ? 0 : last_part);
  }
  throw BadConfig(fmt::format("{}: {}", name_, message));
}

}  // namespace fairdeal
