#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>

#include "engine/card.h"
#include "engine/chips.h"
#include "engine/names.h"
#include "engine/seat.h"
#include "proto/time.h"

// Writes JSON straight into a string: no tree, no spaces, keys in the order given.
//
//   std::string text = json_text([&](JsonObject& json) {
//     json.field("seat", seat).field("cards", cards).flag("timed_out", timed_out);
//   });
//
// A value is one of:
// - a bool, an integer, UTF-8 text, Chips, Seat, Card, Time, Millis, a named enum or RawJson;
// - an optional, which is null when empty, except that `field` leaves it out;
// - a function that takes a JsonObject& or a JsonArray& and fills it;
// - a type for which `write_fields(JsonObject&, const T&)` is declared, as an object;
// - a map from text or cards, as an object, or any other range, as an array.
namespace fairdeal {

// Text that is JSON already.
struct RawJson {
  std::string_view text;
};

template <class T>
void write_json(std::string& out, const T& value);

// Escapes as RFC 8785 does. `text` must be valid UTF-8.
void write_json_string(std::string& out, std::string_view text);
void write_json_integer(std::string& out, std::int64_t number);

class JsonArray {
 public:
  explicit JsonArray(std::string& out) : out_(out) {}

  template <class T>
  JsonArray& add(const T& value) {
    if (!empty_) out_ += ',';
    empty_ = false;
    write_json(out_, value);
    return *this;
  }

 private:
  std::string& out_;
  bool empty_ = true;
};

class JsonObject {
 public:
  explicit JsonObject(std::string& out) : out_(out) {}

  // `key` is one of ours, and is not escaped.
  template <class T>
  JsonObject& field(std::string_view key, const T& value) {
    write_key(key);
    write_json(out_, value);
    return *this;
  }

  template <class T>
  JsonObject& field(std::string_view key, const std::optional<T>& value) {
    return value ? field(key, *value) : *this;
  }

  // An array with one object for each item, which `fill(JsonObject&, item)` fills.
  template <std::ranges::range Range, class Fill>
  JsonObject& objects(std::string_view key, const Range& items, const Fill& fill) {
    return field(key, [&](JsonArray& array) {
      for (const auto& item : items) array.add([&](JsonObject& object) { fill(object, item); });
    });
  }

  // Left out when false, zero or empty: that is, when equal to T{}.
  template <class T>
  JsonObject& field_if_set(std::string_view key, const T& value) {
    return value == T{} ? *this : field(key, value);
  }

  JsonObject& flag(std::string_view key, bool set) { return field_if_set(key, set); }

  // For a key that is somebody else's text.
  template <class T>
  JsonObject& entry(std::string_view key, const T& value) {
    write_escaped_key(key);
    write_json(out_, value);
    return *this;
  }

 private:
  void write_key(std::string_view key);
  void write_escaped_key(std::string_view key);

  std::string& out_;
  bool empty_ = true;
};

template <class Map>
void write_entries(JsonObject& object, const Map& map) {
  for (const auto& [key, value] : map) {
    if constexpr (std::same_as<typename Map::key_type, Card>) {
      object.field(to_text(key), value);
    } else {
      object.entry(key, value);
    }
  }
}

template <class T>
void write_json(std::string& out, const T& value) {
  if constexpr (std::same_as<T, bool>) {
    out += value ? std::string_view("true") : std::string_view("false");
  } else if constexpr (std::integral<T>) {
    write_json_integer(out, static_cast<std::int64_t>(value));
  } else if constexpr (std::convertible_to<const T&, std::string_view>) {
    write_json_string(out, value);
  } else if constexpr (std::same_as<T, Chips>) {
    write_json_integer(out, value.value);
  } else if constexpr (std::same_as<T, Seat>) {
    write_json_integer(out, value.number);
  } else if constexpr (std::same_as<T, Card>) {
    write_json_string(out, to_text(value));
  } else if constexpr (std::same_as<T, Time>) {
    write_json_integer(out, value.time_since_epoch().count());
  } else if constexpr (std::same_as<T, Millis>) {
    write_json_integer(out, value.count());
  } else if constexpr (std::same_as<T, RawJson>) {
    out += value.text;
  } else if constexpr (Named<T>) {
    write_json_string(out, name_of(value));
  } else if constexpr (requires { value.has_value(); }) {
    value ? write_json(out, *value) : write_json(out, RawJson{"null"});
  } else if constexpr (std::invocable<const T&, JsonObject&>) {
    JsonObject object(out += '{');
    value(object);
    out += '}';
  } else if constexpr (std::invocable<const T&, JsonArray&>) {
    JsonArray array(out += '[');
    value(array);
    out += ']';
  } else if constexpr (requires { typename T::mapped_type; }) {
    write_json(out, [&](JsonObject& object) { write_entries(object, value); });
  } else if constexpr (std::ranges::range<const T>) {
    write_json(out, [&](JsonArray& array) {
      for (const auto& item : value) array.add(item);
    });
  } else {
    write_json(out, [&](JsonObject& object) { write_fields(object, value); });
  }
}

template <class T>
std::string json_text(const T& value) {
  std::string out;
  write_json(out, value);
  return out;
}

}  // namespace fairdeal
