#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "engine/card.h"
#include "engine/chips.h"
#include "engine/names.h"
#include "engine/seat.h"
#include "proto/time.h"

// Strict JSON, read with types and ranges. Every fault throws BadJson: catch it once, at the edge.
//
//   const JsonDocument document(text);
//   const JsonValue json = document.root();
//   Chips buy_in = json["buy_in"].as<Chips>();
//   std::optional<Seat> seat = json["seat"].maybe<Seat>();
//   json["wait"].read_into(wait);  // keeps the default if the field is missing
namespace fairdeal {

// `what()` is a sentence that names the field. It never quotes a value, and quotes a key only if
// that is a short plain word, so it is safe in a reply or a log.
class BadJson : public std::runtime_error {
 public:
  BadJson(std::string key, const std::string& message)
      : std::runtime_error(message), key_(std::move(key)) {}

  // The field's path, such as "players[2].stack". Empty if the fault is in the whole text.
  const std::string& key() const { return key_; }

 private:
  std::string key_;
};

inline constexpr std::size_t max_json_depth = 16;
inline constexpr std::int64_t max_json_integer = max_chips.value;

// A view of one value in a tree that outlives it. A null counts as missing.
class JsonValue {
 public:
  explicit JsonValue(const nlohmann::json& root) : root_(&root), value_(&root) {}

  // This object's field, which may be missing. `key` must outlive the result.
  JsonValue operator[](std::string_view key) const;
  bool present() const;

  // T is bool, an integer type, std::string, Chips, Seat, Card, Time, Millis, a named enum, a
  // vector or FixedList, or a type for which `read_fields(const JsonValue&, T&)` is declared. No
  // number is negative or above 2^53 - 1.
  template <class T>
  T as() const;

  template <class T>
  std::optional<T> maybe() const {
    return present() ? std::optional<T>(as<T>()) : std::nullopt;
  }

  template <class T>
  T value_or(T fallback) const {
    return present() ? as<T>() : std::move(fallback);
  }

  // Leaves `target` alone if the field is missing.
  template <class T>
  void read_into(T& target) const {
    if (present()) target = as<T>();
  }
  template <class T>
  void read_into(std::optional<T>& target) const {
    if (present()) target = as<T>();
  }

  bool boolean() const;
  std::int64_t integer(std::int64_t least = 0, std::int64_t most = max_json_integer) const;
  const std::string& text() const;
  const std::string& text(std::size_t least_bytes, std::size_t most_bytes) const;
  std::vector<JsonValue> items(std::size_t most = std::numeric_limits<std::size_t>::max()) const;

  // An object's fields, in order of key.
  void each_field(const std::function<void(const std::string& key, const JsonValue&)>& visit) const;
  void refuse_other_keys(std::span<const std::string_view> known) const;
  void refuse_other_keys(std::initializer_list<std::string_view> known) const {
    refuse_other_keys(std::span(known));
  }

  // Throws "`path` complaint.", for a check of the caller's own: fail("must be above the ante").
  [[noreturn]] void fail(std::string_view complaint) const;

  // The value in the canonical form of RFC 8785.
  std::string canonical() const;
  const nlohmann::json& tree() const;

 private:
  Card card() const;
  std::size_t choice(std::span<const std::string_view> names) const;
  std::string path() const;

  const nlohmann::json* root_;
  const nlohmann::json* value_;  // when `missing_key_` is set, the object that lacks it
  std::optional<std::string_view> missing_key_;
};

// Refuses bad UTF-8, NUL bytes, a key given twice and nesting deeper than `max_depth`. The size of
// `text` is for the caller to limit.
class JsonDocument {
 public:
  explicit JsonDocument(std::string_view text, std::size_t max_depth = max_json_depth);
  JsonDocument(JsonDocument&&) noexcept;
  JsonDocument& operator=(JsonDocument&&) noexcept;
  ~JsonDocument();

  JsonValue root() const& { return JsonValue(*tree_); }
  JsonValue root() const&& = delete;

 private:
  std::unique_ptr<nlohmann::json> tree_;
};

template <class T>
T JsonValue::as() const {
  if constexpr (std::same_as<T, bool>) {
    return boolean();
  } else if constexpr (std::integral<T>) {
    if constexpr (sizeof(T) == sizeof(std::int64_t))
      return static_cast<T>(integer());
    else
      return static_cast<T>(integer(0, std::numeric_limits<T>::max()));
  } else if constexpr (std::same_as<T, std::string>) {
    return text();
  } else if constexpr (std::same_as<T, Chips>) {
    return Chips{integer()};
  } else if constexpr (std::same_as<T, Seat>) {
    return Seat{static_cast<int>(integer(1, max_seats))};
  } else if constexpr (std::same_as<T, Card>) {
    return card();
  } else if constexpr (std::same_as<T, Time> || std::same_as<T, Millis>) {
    return T{Millis{integer()}};
  } else if constexpr (Named<T>) {
    return static_cast<T>(choice(names_of(T{})));
  } else if constexpr (requires(T list) { list.reserve(0); }) {
    const std::vector<JsonValue> values = items();
    T list;
    list.reserve(values.size());
    for (const JsonValue& item : values) list.push_back(item.as<typename T::value_type>());
    return list;
  } else if constexpr (requires { T::capacity(); }) {
    T list;
    for (const JsonValue& item : items(T::capacity()))
      list.push_back(item.as<typename T::value_type>());
    return list;
  } else {
    T result{};
    read_fields(*this, result);
    return result;
  }
}

// Parses `text` and reads it as a T.
template <class T>
T read_json(std::string_view text) {
  const JsonDocument document(text);
  return document.root().as<T>();
}

}  // namespace fairdeal
