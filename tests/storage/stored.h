#pragma once

#include <optional>
#include <string>
#include <vector>

#include <gtest/gtest.h>
#include <sqlite3.h>

#include "storage/archive.h"
#include "storage/store.h"
#include "tests/support/file_bytes.h"
#include "tests/support/random_hands.h"
#include "tests/support/seeded_entropy.h"
#include "tests/support/temp_directory.h"

namespace fairdeal {

inline constexpr Time noon{Millis{1'800'014'400'000}};  // on 2027-01-15

// What a call throws, if anything.
std::optional<StorageFault> fault_of(const auto& call) {
  try {
    call();
  } catch (const StorageError& error) {
    return error.fault();
  }
  return std::nullopt;
}

// A store in a new data directory.
class Stored : public testing::Test {
 protected:
  Stored() { reopen(); }

  void reopen() {
    store.reset();
    store.emplace(options, entropy);
  }

  std::optional<StorageFault> fault_on_reopening() {
    return fault_of([&] { reopen(); });
  }

  Archive archive() const { return Archive({data, key_file_of(data)}); }

  TableNumber open_table(const std::string& id) {
    const TableNumber table =
        store->tables().add({.id = id, .origin = id, .currency = "play", .time = noon});
    store->tables().save(table, "state of " + id);
    append(table, StoredKind::open);
    return table;
  }

  StoredRow append(TableNumber table, StoredKind kind, const std::vector<std::string>& dealt = {}) {
    StoredRow row = store->history().head(table).value_or(StoredRow{.table = table});
    ++row.seq;
    if (kind == StoredKind::hand || kind == StoredKind::voided) ++row.nonce;
    row.kind = kind;
    row.time = noon;
    row.hash = entropy.hex(32);
    row.text = row.hash;
    for (const std::string& player : dealt) row.text += R"({"player":")" + player + R"("})";
    const bool is_hand = kind == StoredKind::hand;
    store->history().append(row, is_hand ? std::optional(deck_for(row)) : std::nullopt);
    return row;
  }

  static Deck deck_for(const StoredRow& row) {
    return Dice(row.table.value << 32 | row.seq).deck();
  }

  // As an operator's sqlite3 shell would. Returns the error, or nothing.
  std::string run_sql(const std::string& sql) const {
    sqlite3* handle = nullptr;
    sqlite3_open(file.c_str(), &handle);
    const int code = sqlite3_exec(handle, sql.c_str(), nullptr, nullptr, nullptr);
    std::string error = code == SQLITE_OK ? "" : sqlite3_errmsg(handle);
    sqlite3_close(handle);
    return error;
  }

  TempDirectory temp;
  std::filesystem::path data = temp.path() / "data";
  std::filesystem::path file = data / "fairdeal.db";
  StoreOptions options{.directory = data, .checkpoint_pages = 64};
  SeededEntropy entropy;
  std::optional<Store> store;
};

}  // namespace fairdeal
