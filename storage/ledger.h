#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/chips.h"
#include "engine/names.h"
#include "engine/result.h"
#include "proto/time.h"
#include "storage/page.h"
#include "storage/table_number.h"

namespace fairdeal {

class Database;

enum class AccountKind {
  wallet,     // a player's
  table,      // every stack and pot on one table
  house,      // the rake
  mint,       // where play money comes from; it goes below zero
  operator_,  // the operator's own wallet system; it goes below zero too
};

constexpr auto names_of(AccountKind) {
  return std::to_array<std::string_view>({"wallet", "table", "house", "mint", "operator"});
}

enum class TransferKind {
  grant,     // mint to wallet
  refill,    // mint to wallet
  buy_in,    // wallet to table
  top_up,    // wallet to table
  cash_out,  // table to wallet
  rake,      // table to house
  credit,    // operator to wallet
  debit,     // wallet to operator
};

constexpr auto names_of(TransferKind) {
  return std::to_array<std::string_view>(
      {"grant", "refill", "buy_in", "top_up", "cash_out", "rake", "credit", "debit"});
}

// Its kind decides which of `player` and `table` it needs.
struct Transfer {
  TransferKind kind = TransferKind::grant;
  std::string player;
  TableNumber table;
  std::string currency;
  Chips amount;  // 0 succeeds and writes nothing
  Time time{};
  std::int64_t nonce = 0;  // for rake: the hand's
  std::string key;         // for credit and debit: the same key never pays twice
};

struct Transferred {
  std::int64_t entry = 0;
  Chips balance;          // of the player's wallet, just after the entry
  bool repeated = false;  // the key was used before, and this is that first result
};

enum class TransferRefusal {
  insufficient_funds,
  too_many_chips,  // the currency would hold more than `max_chips` in all
  key_conflict,    // the key was used for another kind, player, currency or amount
};

struct LedgerEntry {
  std::int64_t id = 0;
  Transfer transfer;
  std::string table_id;
  Chips balance;  // of the player's wallet, just after the entry

  // Negative when chips left the wallet.
  Chips wallet_change() const;
};

struct LedgerAccount {
  AccountKind kind = AccountKind::wallet;
  std::string owner;  // a player's id, or a table's number as text; otherwise empty
  std::string currency;

  friend auto operator<=>(const LedgerAccount&, const LedgerAccount&) = default;
};

// The accounts that a transfer takes from and gives to.
LedgerAccount payer_of(const Transfer& transfer);
LedgerAccount payee_of(const Transfer& transfer);

struct RakeDay {
  std::string day;  // in UTC, as 2027-01-31
  std::string table_id;
  std::string currency;
  std::int64_t hands = 0;  // that were raked
  Chips rake;
};

// Double entry: each currency's balances add up to zero. Chips that move between seats stay in the
// table's account, and the hand's row records them.
class Ledger {
 public:
  explicit Ledger(Database& database) : database_(database) {}

  // A refusal changes nothing. As a currency never holds more than `max_chips` in all, a cash-out
  // or rake of chips that are on the table is never refused.
  Result<Transferred, TransferRefusal> transfer(const Transfer& transfer);

  Chips balance(const LedgerAccount& account) const;
  Chips wallet(std::string_view player, std::string_view currency) const;
  Chips on_table(TableNumber table, std::string_view currency) const;
  // By currency.
  std::map<std::string, Chips> wallets(std::string_view player) const;

  Paged<LedgerEntry> statement(std::string_view player, Cursor before, int limit) const;
  // For the days that hold `from` and `to`, and those between; in order of day, then table.
  std::vector<RakeDay> rake(Time from, Time to) const;

  // Take an Archive's `snapshot()` to see both at one instant.
  void each_entry(const std::function<void(const LedgerEntry&)>& visit) const;
  std::map<LedgerAccount, Chips> balances() const;

 private:
  Database& database_;
};

}  // namespace fairdeal
