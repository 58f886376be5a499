#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <unordered_map>
#include <vector>

#include "storage/error.h"
#include "storage/page.h"
#include "storage/statement.h"
#include "storage/vault.h"

struct sqlite3;

namespace fairdeal {

// A statement's text. It is a constant, so its address finds the prepared statement, and no user's
// text can become a part of it.
struct Sql {
  consteval Sql(const char* literal) : text(literal) {}

  const char* text;
};

enum class Access { read, write };

// One SQLite connection, with the key to its secrets. Only this folder sees it.
class Database {
 public:
  template <class Read>
  using ItemOf = std::invoke_result_t<Read, Statement&>;

  struct Close {
    void operator()(sqlite3* handle) const;
    void operator()(sqlite3_stmt* handle) const;
  };
  using Prepared = std::unique_ptr<sqlite3_stmt, Close>;

  static constexpr int lock_patience_ms = 5'000;

  // The file must exist.
  Database(std::filesystem::path file, Access access, const std::string& vfs = {});

  // Runs a write, in the open transaction or a new one. Returns how many rows it changed.
  std::int64_t run(Sql sql, const auto&... values) {
    begin();
    first(sql, [](Statement&) { return true; }, values...);
    return changes();
  }

  // Likewise, but returns the new row's id.
  std::int64_t insert(Sql sql, const auto&... values) {
    run(sql, values...);
    return last_id();
  }

  template <class Read>
  std::optional<ItemOf<Read>> first(Sql sql, Read read, const auto&... values) {
    Statement statement = prepared(sql);
    statement.bind(values...);
    if (!statement.step()) return std::nullopt;
    return read(statement);
  }

  // Goes on for as long as `visit` returns true.
  void each(Sql sql, auto visit, const auto&... values) {
    Statement statement = prepared(sql);
    statement.bind(values...);
    while (statement.step() && visit(statement)) {
    }
  }

  template <class Read>
  std::vector<ItemOf<Read>> all(Sql sql, Read read, const auto&... values) {
    std::vector<ItemOf<Read>> items;
    Statement statement = prepared(sql);
    statement.bind(values...);
    while (statement.step()) items.push_back(read(statement));
    return items;
  }

  // The first row's first column, and 0 for NULL or no row.
  std::int64_t number(Sql sql, const auto&... values) {
    return first(sql, only<std::int64_t>, values...).value_or(0);
  }

  // These two are for statements that are not worth keeping.
  Prepared prepare(const std::string& sql);
  void script(const std::string& sql);

  void begin();
  void commit();
  // All that `read` reads is of one instant. Calls may nest.
  void snapshot(const std::function<void()>& read);

  // Throws unless `code` is SQLITE_OK.
  void check(int code);
  // After either, a connection that writes refuses all further work.
  [[noreturn]] void fail(const StorageError& error);
  [[noreturn]] void fail_as_damaged(std::string_view how);
  bool failed() const { return failure_.has_value(); }

  void use_key(std::string_view key, std::string_view salt) { vault_.emplace(key, salt); }
  Vault& vault();
  // What `vault().encrypt` was given. Anything else means damage.
  std::string decrypt(std::string_view label, std::string_view encrypted);

  sqlite3* handle() const { return handle_.get(); }

  // Set by a write whose old value must not stay in the write-ahead log.
  bool log_holds_erased_text = false;

 private:
  Statement prepared(Sql sql);
  void refuse_after_failure() const;
  std::int64_t changes() const;
  std::int64_t last_id() const;

  std::filesystem::path file_;
  Access access_;
  std::unique_ptr<sqlite3, Close> handle_;
  std::unordered_map<const char*, Prepared> statements_;
  std::optional<StorageError> failure_;
  std::optional<Vault> vault_;
};

// Makes a page from up to `limit + 1` items, newest first.
template <class T>
Paged<T> page_of(std::vector<T> items, int limit, Cursor T::* place) {
  if (limit < 1) return {};
  if (std::ssize(items) <= limit) return {std::move(items), std::nullopt};
  items.resize(static_cast<std::size_t>(limit));
  const Cursor next = items.back().*place;
  return {std::move(items), next};
}

}  // namespace fairdeal
