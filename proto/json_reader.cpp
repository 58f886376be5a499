#include "proto/json_reader.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "proto/json_writer.h"

namespace fairdeal {
namespace {

using Tree = nlohmann::json;

[[noreturn]] void refuse_text(const std::string& message) { throw BadJson("", message); }

std::string_view quotable(std::string_view key) {
  constexpr std::string_view plain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
  const bool safe = !key.empty() && key.size() <= 40 && key.find_first_not_of(plain) == key.npos;
  return safe ? key : "?";
}

// nlohmann's own builder has no depth limit, and lets the last of two equal keys win.
class StrictBuilder {
 public:
  StrictBuilder(Tree& root, std::size_t max_depth) : slot_(&root), max_depth_(max_depth) {}

  bool null() { return put(nullptr); }
  bool boolean(bool value) { return put(value); }
  bool number_integer(std::int64_t value) { return put(value); }
  bool number_unsigned(std::uint64_t value) { return put(value); }
  bool number_float(double value, const std::string& /*text*/) { return put(value); }
  bool string(const std::string& value) { return put(value); }
  bool binary(const Tree::binary_t& /*value*/) { return false; }
  bool start_object(std::size_t /*size*/) { return enter(Tree::value_t::object); }
  bool start_array(std::size_t /*size*/) { return enter(Tree::value_t::array); }
  bool end_object() { return leave(); }
  bool end_array() { return leave(); }

  bool key(const std::string& name) {
    const auto [field, fresh] = open_.back()->get_ref<Tree::object_t&>().try_emplace(name);
    if (!fresh) refuse_text(fmt::format("The key `{}` appears twice.", quotable(name)));
    slot_ = &field->second;
    return true;
  }

  // The library's message may quote the input.
  bool parse_error(std::size_t position, const std::string& /*token*/, const Tree::exception&) {
    refuse_text(fmt::format("The text is not valid JSON (near byte {}).", position));
  }

 private:
  template <class T>
  bool put(const T& value) {
    if (!open_.empty() && open_.back()->is_array()) slot_ = &open_.back()->emplace_back();
    *slot_ = value;
    return true;
  }

  bool enter(Tree::value_t kind) {
    if (open_.size() == max_depth_) {
      refuse_text(fmt::format("The JSON is nested more than {} levels deep.", max_depth_));
    }
    put(kind);
    open_.push_back(slot_);
    return true;
  }

  bool leave() {
    open_.pop_back();
    return true;
  }

  Tree* slot_;
  std::vector<Tree*> open_;
  std::size_t max_depth_;
};

// Paths are searched for after a fault, so that reading costs nothing for them.
std::optional<std::string> path_within(const Tree& node, const Tree* target) {
  if (&node == target) return "";
  if (!node.is_structured()) return std::nullopt;
  std::size_t index = 0;
  for (auto child = node.begin(); child != node.end(); ++child, ++index) {
    if (const auto rest = path_within(*child, target)) {
      return node.is_array() ? fmt::format("[{}]{}", index, *rest)
                             : fmt::format(".{}{}", quotable(child.key()), *rest);
    }
  }
  return std::nullopt;
}

// RFC 8785 sorts by UTF-16, where the characters above U+FFFF come before U+E000 to U+FFFF.
bool before_in_utf16(std::string_view a, std::string_view b) {
  const auto weight = [](unsigned char byte) {
    return byte == 0xEE || byte == 0xEF ? byte + 16 : byte;
  };
  return std::ranges::lexicographical_compare(a, b, {}, weight, weight);
}

// ECMAScript's Number::toString.
std::string canonical_number(double number) {
  if (number == 0) return "0";
  if (number < 0) return "-" + canonical_number(-number);
  std::array<char, 32> buffer{};
  std::to_chars(buffer.begin(), buffer.end(), number, std::chars_format::scientific);
  const std::string shortest(buffer.data());
  const int exponent = std::stoi(shortest.substr(shortest.find('e') + 1));
  std::string digits = shortest.substr(0, shortest.find('e'));
  if (exponent < -6 || exponent > 20) return fmt::format("{}e{:+}", digits, exponent);
  std::erase(digits, '.');
  if (exponent < 0)
    return "0." + std::string(static_cast<std::size_t>(-exponent - 1), '0') + digits;
  const auto whole = static_cast<std::size_t>(exponent) + 1;
  return digits.size() > whole ? digits.insert(whole, ".")
                               : digits.append(whole - digits.size(), '0');
}

void write_canonical(std::string& out, const Tree& node);

void write_canonical_object(std::string& out, const Tree::object_t& object) {
  std::vector<const Tree::object_t::value_type*> fields;
  fields.reserve(object.size());
  for (const auto& field : object) fields.push_back(&field);
  std::ranges::sort(fields, [](auto* a, auto* b) { return before_in_utf16(a->first, b->first); });
  out += '{';
  for (const auto* field : fields) {
    if (field != fields.front()) out += ',';
    write_json_string(out, field->first);
    write_canonical(out += ':', field->second);
  }
  out += '}';
}

void write_canonical(std::string& out, const Tree& node) {
  if (node.is_object()) {
    write_canonical_object(out, node.get_ref<const Tree::object_t&>());
  } else if (node.is_array()) {
    out += '[';
    for (const Tree& item : node.get_ref<const Tree::array_t&>()) {
      if (out.back() != '[') out += ',';
      write_canonical(out, item);
    }
    out += ']';
  } else if (node.is_string()) {
    write_json_string(out, node.get_ref<const std::string&>());
  } else if (!node.is_number()) {
    write_json(out, node.is_null() ? std::nullopt : std::optional(node.get<bool>()));
  } else if (!node.is_number_float() && std::abs(node.get<double>()) <= max_json_integer) {
    write_json_integer(out, node.get<std::int64_t>());
  } else {
    out += canonical_number(node.get<double>());
  }
}

}  // namespace

JsonDocument::JsonDocument(std::string_view text, std::size_t max_depth)
    : tree_(std::make_unique<Tree>()) {
  // The library takes a NUL for the end of the text.
  if (text.find('\0') != std::string_view::npos) refuse_text("The text holds a NUL byte.");
  StrictBuilder builder(*tree_, max_depth);
  Tree::sax_parse(text.begin(), text.end(), &builder);
}

JsonDocument::JsonDocument(JsonDocument&&) noexcept = default;
JsonDocument& JsonDocument::operator=(JsonDocument&&) noexcept = default;
JsonDocument::~JsonDocument() = default;

JsonValue JsonValue::operator[](std::string_view key) const {
  if (!tree().is_object()) fail("must be an object");
  const auto& object = value_->get_ref<const Tree::object_t&>();
  JsonValue field = *this;
  if (const auto found = object.find(key); found != object.end()) {
    field.value_ = &found->second;
  } else {
    field.missing_key_ = key;
  }
  return field;
}

bool JsonValue::present() const { return !missing_key_ && !value_->is_null(); }

const Tree& JsonValue::tree() const {
  if (!present()) fail("is missing");
  return *value_;
}

bool JsonValue::boolean() const {
  if (!tree().is_boolean()) fail("must be true or false");
  return value_->get<bool>();
}

std::int64_t JsonValue::integer(std::int64_t least, std::int64_t most) const {
  const auto fits = [&](auto n) {
    return std::cmp_less_equal(least, n) && std::cmp_less_equal(n, most);
  };
  const bool valid = tree().is_number_unsigned()
                         ? fits(value_->get<std::uint64_t>())
                         : value_->is_number_integer() && fits(value_->get<std::int64_t>());
  if (!valid) fail(fmt::format("must be a whole number from {} to {}", least, most));
  return value_->get<std::int64_t>();
}

const std::string& JsonValue::text() const {
  if (!tree().is_string()) fail("must be a string");
  return value_->get_ref<const std::string&>();
}

const std::string& JsonValue::text(std::size_t least_bytes, std::size_t most_bytes) const {
  const std::string& value = text();
  if (value.size() < least_bytes || value.size() > most_bytes) {
    fail(fmt::format("must be {} to {} bytes long", least_bytes, most_bytes));
  }
  return value;
}

std::vector<JsonValue> JsonValue::items(std::size_t most) const {
  if (!tree().is_array()) fail("must be an array");
  if (value_->size() > most) fail(fmt::format("must have at most {} items", most));
  std::vector<JsonValue> values(value_->size(), *this);
  for (std::size_t i = 0; i < values.size(); ++i) values[i].value_ = &(*value_)[i];
  return values;
}

void JsonValue::each_field(
    const std::function<void(const std::string& key, const JsonValue&)>& visit) const {
  if (!tree().is_object()) fail("must be an object");
  JsonValue field = *this;
  for (const auto& [key, value] : value_->get_ref<const Tree::object_t&>()) {
    field.value_ = &value;
    visit(key, field);
  }
}

void JsonValue::refuse_other_keys(std::span<const std::string_view> known) const {
  each_field([&](const std::string& key, const JsonValue& field) {
    if (std::ranges::find(known, key) == known.end()) field.fail("is not a known key");
  });
}

Card JsonValue::card() const {
  const auto parsed = parse_card(text());
  if (!parsed) fail("must be a card, such as As or Th");
  return *parsed;
}

std::size_t JsonValue::choice(std::span<const std::string_view> names) const {
  const auto found = tree().is_string() ? std::ranges::find(names, text()) : names.end();
  if (found == names.end()) fail(fmt::format("must be one of {}", fmt::join(names, ", ")));
  return static_cast<std::size_t>(found - names.begin());
}

std::string JsonValue::path() const {
  std::string path = path_within(*root_, value_).value_or("");
  if (missing_key_) path.append(".").append(quotable(*missing_key_));
  return path.starts_with('.') ? path.substr(1) : path;
}

void JsonValue::fail(std::string_view complaint) const {
  const std::string key = path();
  if (key.empty()) refuse_text(fmt::format("The JSON {}.", complaint));
  throw BadJson(key, fmt::format("`{}` {}.", key, complaint));
}

std::string JsonValue::canonical() const {
  std::string out;
  write_canonical(out, tree());
  return out;
}

}  // namespace fairdeal
