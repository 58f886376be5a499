#include "storage/ledger.h"

#include <chrono>

#include "engine/invariant.h"
#include "storage/database.h"

namespace fairdeal {
namespace {

struct Flow {
  AccountKind from;
  AccountKind to;
};

Flow flow_of(TransferKind kind) {
  switch (kind) {
    case TransferKind::grant:
    case TransferKind::refill:
      return {AccountKind::mint, AccountKind::wallet};
    case TransferKind::buy_in:
    case TransferKind::top_up:
      return {AccountKind::wallet, AccountKind::table};
    case TransferKind::cash_out:
      return {AccountKind::table, AccountKind::wallet};
    case TransferKind::rake:
      return {AccountKind::table, AccountKind::house};
    case TransferKind::credit:
      return {AccountKind::operator_, AccountKind::wallet};
    case TransferKind::debit:
      break;
  }
  return {AccountKind::wallet, AccountKind::operator_};
}

LedgerAccount account_of(AccountKind kind, const Transfer& transfer) {
  if (kind == AccountKind::wallet) return {kind, transfer.player, transfer.currency};
  if (kind == AccountKind::table) {
    return {kind, std::to_string(transfer.table.value), transfer.currency};
  }
  return {kind, "", transfer.currency};
}

bool is_source(AccountKind kind) {
  return kind == AccountKind::mint || kind == AccountKind::operator_;
}

std::int64_t day_of(Time time) {
  return std::chrono::floor<std::chrono::days>(time).time_since_epoch().count();
}

LedgerEntry read_ledger_entry(Statement& row) {
  LedgerEntry entry;
  Transfer& transfer = entry.transfer;
  row.read(entry.id, transfer.kind, transfer.player, transfer.table, transfer.currency,
           transfer.amount, transfer.time, transfer.nonce, transfer.key, entry.balance,
           entry.table_id);
  return entry;
}

Result<Transferred, TransferRefusal> repeat(const LedgerEntry& entry, const Transfer& again) {
  const Transfer& first = entry.transfer;
  if (first.kind != again.kind || first.player != again.player ||
      first.currency != again.currency || first.amount != again.amount) {
    return TransferRefusal::key_conflict;
  }
  return Transferred{entry.id, entry.balance, true};
}

// Whether a source may issue the amount, with its own balance and the currency's total in range.
bool can_issue(const Ledger& ledger, const Transfer& transfer, Chips source) {
  const Chips issued = no_chips - ledger.balance(account_of(AccountKind::mint, transfer)) -
                       ledger.balance(account_of(AccountKind::operator_, transfer));
  return transfer.amount <= max_chips - issued && transfer.amount <= max_chips + source;
}

void set_balance(Database& database, const LedgerAccount& account, Chips balance) {
  database.run(
      "INSERT INTO balances VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET balance = ?4",
      account.kind, account.owner, account.currency, balance);
}

std::int64_t add_entry(Database& database, const Transfer& transfer, Chips wallet) {
  if (transfer.kind == TransferKind::rake) {
    database.run(
        "INSERT INTO rake_days VALUES (?1, ?2, 1, ?3) "
        "ON CONFLICT DO UPDATE SET hands = hands + 1, rake = rake + ?3",
        day_of(transfer.time), transfer.table, transfer.amount);
  }
  return database.insert("INSERT OR FAIL INTO ledger VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                         transfer.kind, transfer.player, transfer.table, transfer.currency,
                         transfer.amount, transfer.time, transfer.nonce, transfer.key, wallet);
}

}  // namespace

LedgerAccount payer_of(const Transfer& transfer) {
  return account_of(flow_of(transfer.kind).from, transfer);
}

LedgerAccount payee_of(const Transfer& transfer) {
  return account_of(flow_of(transfer.kind).to, transfer);
}

Chips LedgerEntry::wallet_change() const {
  const Flow flow = flow_of(transfer.kind);
  if (flow.to == AccountKind::wallet) return transfer.amount;
  return flow.from == AccountKind::wallet ? no_chips - transfer.amount : no_chips;
}

Result<Transferred, TransferRefusal> Ledger::transfer(const Transfer& transfer) {
  INVARIANT(transfer.amount >= no_chips);
  if (!transfer.key.empty()) {
    const auto first = database_.first("SELECT *, '' FROM ledger WHERE key = ? AND key <> ''",
                                       read_ledger_entry, transfer.key);
    if (first) return repeat(*first, transfer);
  }
  if (transfer.amount == no_chips)
    return Transferred{0, wallet(transfer.player, transfer.currency)};

  database_.begin();
  const LedgerAccount payer = payer_of(transfer);
  const LedgerAccount payee = payee_of(transfer);
  const Chips available = balance(payer);
  if (!is_source(payer.kind)) {
    if (available < transfer.amount) return TransferRefusal::insufficient_funds;
  } else if (!can_issue(*this, transfer, available)) {
    return TransferRefusal::too_many_chips;
  }
  const Chips left = available - transfer.amount;
  const Chips received = balance(payee) + transfer.amount;
  set_balance(database_, payer, left);
  set_balance(database_, payee, received);
  Chips in_wallet;
  if (payer.kind == AccountKind::wallet) in_wallet = left;
  if (payee.kind == AccountKind::wallet) in_wallet = received;
  return Transferred{add_entry(database_, transfer, in_wallet), in_wallet};
}

Chips Ledger::balance(const LedgerAccount& account) const {
  return {
      database_.number("SELECT balance FROM balances WHERE kind = ? AND owner = ? AND currency = ?",
                       account.kind, account.owner, account.currency)};
}

Chips Ledger::wallet(std::string_view player, std::string_view currency) const {
  return balance({AccountKind::wallet, std::string(player), std::string(currency)});
}

Chips Ledger::on_table(TableNumber table, std::string_view currency) const {
  return balance(
      account_of(AccountKind::table, {.table = table, .currency = std::string(currency)}));
}

std::map<std::string, Chips> Ledger::wallets(std::string_view player) const {
  const auto found = database_.all(
      "SELECT currency, balance FROM balances WHERE kind = 'wallet' AND owner = ?",
      [](Statement& row) { return std::pair{row.next<std::string>(), row.next<Chips>()}; }, player);
  return {found.begin(), found.end()};
}

Paged<LedgerEntry> Ledger::statement(std::string_view player, Cursor before, int limit) const {
  auto entries = database_.all(
      "SELECT ledger.*, tables.id FROM ledger LEFT JOIN tables ON number = table_number "
      "WHERE player = ? AND player <> '' AND ledger.id < ? ORDER BY ledger.id DESC LIMIT ? + 1",
      read_ledger_entry, player, before, limit);
  return page_of(std::move(entries), limit, &LedgerEntry::id);
}

std::vector<RakeDay> Ledger::rake(Time from, Time to) const {
  const auto read = [](Statement& row) {
    RakeDay day;
    row.read(day.day, day.table_id, day.currency, day.hands, day.rake);
    return day;
  };
  return database_.all(
      "SELECT date(day * 86400, 'unixepoch'), id, currency, hands, rake FROM rake_days "
      "CROSS JOIN tables ON number = table_number WHERE day BETWEEN ? AND ? ORDER BY day, id",
      read, day_of(from), day_of(to));
}

void Ledger::each_entry(const std::function<void(const LedgerEntry&)>& visit) const {
  database_.each(
      "SELECT ledger.*, tables.id FROM ledger LEFT JOIN tables ON number = table_number "
      "ORDER BY ledger.id",
      [&](Statement& row) {
        visit(read_ledger_entry(row));
        return true;
      });
}

std::map<LedgerAccount, Chips> Ledger::balances() const {
  const auto found = database_.all("SELECT * FROM balances", [](Statement& row) {
    LedgerAccount account;
    row.read(account.kind, account.owner, account.currency);
    return std::pair{account, row.next<Chips>()};
  });
  return {found.begin(), found.end()};
}

}  // namespace fairdeal
