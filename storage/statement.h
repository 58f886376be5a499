#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/chips.h"
#include "engine/names.h"
#include "engine/seat.h"
#include "proto/time.h"
#include "storage/table_number.h"

struct sqlite3_stmt;

namespace fairdeal {

class Database;

// Raw bytes, as opposed to text.
struct Blob {
  std::string_view bytes;
};

// One run of a prepared statement. It is reset when it ends, so that no read stays open.
class Statement {
 public:
  Statement(Database& database, sqlite3_stmt* handle) : database_(database), handle_(handle) {}
  Statement(const Statement&) = delete;
  Statement& operator=(const Statement&) = delete;
  ~Statement();

  // Text is not copied, so it must outlive the run.
  void bind(const auto&... values) { (put(values), ...); }
  // Whether there is another row.
  bool step();
  // Takes the row's next columns.
  void read(auto&... values) { (take(values), ...); }

  template <class T>
  T next() {
    T value{};
    take(value);
    return value;
  }

 private:
  void put(std::int64_t number);
  void put(std::string_view text);
  void put(Blob blob);
  void put(Chips chips) { put(chips.value); }
  void put(Seat seat) { put(seat.number); }
  void put(TableNumber table) { put(table.value); }
  void put(Time time) { put(time.time_since_epoch().count()); }
  void put(Named auto value) { put(name_of(value)); }

  void take(std::int64_t& number);
  void take(std::string& bytes);
  void take(bool& flag) { flag = next<std::int64_t>() != 0; }
  void take(Chips& chips) { take(chips.value); }
  void take(Seat& seat) { seat.number = static_cast<int>(next<std::int64_t>()); }
  void take(TableNumber& table) { take(table.value); }
  void take(Time& time) { time = Time{Millis{next<std::int64_t>()}}; }

  template <Named Enum>
  void take(Enum& value) {
    const std::optional<Enum> known = named<Enum>(next<std::string>());
    if (!known) fail_on_unknown_name();
    value = *known;
  }

  template <class T>
  void take(std::optional<T>& value) {
    value = skip_null() ? std::nullopt : std::optional<T>{next<T>()};
  }

  bool skip_null();
  [[noreturn]] void fail_on_unknown_name();

  Database& database_;
  sqlite3_stmt* handle_;
  int parameters_ = 0;
  int column_ = 0;
};

// Reads a row that has one column.
template <class T>
T only(Statement& row) {
  return row.next<T>();
}

}  // namespace fairdeal
