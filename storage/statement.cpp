#include "storage/statement.h"

#include <sqlite3.h>

#include "storage/database.h"

namespace fairdeal {
namespace {

// SQLite takes a null pointer for NULL, and an empty view may hold one.
const char* start_of(std::string_view text) { return text.empty() ? "" : text.data(); }

}  // namespace

Statement::~Statement() { sqlite3_reset(handle_); }

bool Statement::step() {
  column_ = 0;
  const int code = sqlite3_step(handle_);
  if (code != SQLITE_ROW && code != SQLITE_DONE) database_.check(code);
  return code == SQLITE_ROW;
}

void Statement::put(std::int64_t number) {
  database_.check(sqlite3_bind_int64(handle_, ++parameters_, number));
}

void Statement::put(std::string_view text) {
  database_.check(sqlite3_bind_text64(handle_, ++parameters_, start_of(text), text.size(),
                                      SQLITE_STATIC, SQLITE_UTF8));
}

void Statement::put(Blob blob) {
  database_.check(sqlite3_bind_blob64(handle_, ++parameters_, start_of(blob.bytes),
                                      blob.bytes.size(), SQLITE_STATIC));
}

void Statement::take(std::int64_t& number) { number = sqlite3_column_int64(handle_, column_++); }

void Statement::take(std::string& bytes) {
  const auto* start = static_cast<const char*>(sqlite3_column_blob(handle_, column_));
  bytes.assign(start, start + sqlite3_column_bytes(handle_, column_));
  ++column_;
}

bool Statement::skip_null() {
  const bool null = sqlite3_column_type(handle_, column_) == SQLITE_NULL;
  if (null) ++column_;
  return null;
}

void Statement::fail_on_unknown_name() {
  database_.fail_as_damaged(std::string("a row has an unknown ") +
                            sqlite3_column_name(handle_, column_ - 1));
}

}  // namespace fairdeal
