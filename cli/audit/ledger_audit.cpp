#include "cli/audit/ledger_audit.h"

namespace fairdeal {
namespace {

std::string scratch_name(TableNumber table) { return std::to_string(table.value); }

std::string account_name(const LedgerAccount& account) {
  const std::string owner = account.owner.empty() ? "" : " " + printable(account.owner);
  return fmt::format("{}{} ({})", name_of(account.kind), owner, printable(account.currency));
}

bool issues_chips(AccountKind kind) {
  return kind == AccountKind::mint || kind == AccountKind::operator_;
}

void post_to(std::map<LedgerAccount, Chips>& sums, const LedgerAccount& account, Chips change,
             const LedgerEntry& entry) {
  const Chips sum = sums[account] += change;
  const Chips least = issues_chips(account.kind) ? no_chips - max_chips : no_chips;
  if (sum < least || sum > max_chips) {
    throw fault_in(Check::ledger, "Ledger entry {} takes {} to {}.", entry.id,
                   account_name(account), sum.value);
  }
  if (account.kind == AccountKind::wallet && sum != entry.balance) {
    throw fault_in(Check::ledger, "Ledger entry {} leaves {} in {}, and the entries add up to {}.",
                   entry.id, entry.balance.value, account_name(account), sum.value);
  }
}

void compare_balances(std::map<LedgerAccount, Chips> stored, std::map<LedgerAccount, Chips> sums) {
  for (const auto& [account, balance] : stored) sums.try_emplace(account);
  for (const auto& [account, sum] : sums) {
    if (stored[account] == sum) continue;
    throw fault_in(Check::ledger, "The balance of {} is {}, and its entries add up to {}.",
                   account_name(account), stored[account].value, sum.value);
  }
}

void add_balance(CurrencyReport& currency, AccountKind kind, Chips balance) {
  if (issues_chips(kind)) currency.issued -= balance;
  if (kind == AccountKind::wallet) currency.in_wallets += balance;
  if (kind == AccountKind::table) currency.on_tables += balance;
  if (kind == AccountKind::house) currency.rake += balance;
}

}  // namespace

LedgerAudit::LedgerAudit(const Archive& archive, const std::vector<StoredTable>& tables) {
  for (const StoredTable& table : tables) books_[table.number].currency = table.currency;
  read_seats(archive);

  std::map<LedgerAccount, Chips> sums;
  archive.ledger().each_entry([&](const LedgerEntry& entry) {
    const Chips amount = entry.transfer.amount;
    demand(amount > no_chips && amount <= max_chips, Check::ledger,
           "Ledger entry {} moves {} chips.", entry.id, amount.value);
    const LedgerAccount payer = payer_of(entry.transfer);
    const LedgerAccount payee = payee_of(entry.transfer);
    post_to(sums, payer, no_chips - amount, entry);
    post_to(sums, payee, amount, entry);
    if (payer.kind == AccountKind::table || payee.kind == AccountKind::table) file_entry(entry);
    ++report_.entries;
  });
  compare_balances(archive.ledger().balances(), sums);
  for (const auto& [account, sum] : sums) {
    add_balance(report_.currencies[account.currency], account.kind, sum);
  }
}

void LedgerAudit::add(const StoredTable& table, const HandRecord& hand) {
  turn_to(table);
  demand(hand.table_rules.currency == table.currency, Check::ledger,
         "The hand is played in another currency than the table's account holds.");
  if (hand.rake > no_chips) {
    const auto entry = rakes_.first(scratch_name(table_), hand.nonce);
    const std::int64_t booked = entry && entry->number == hand.nonce ? std::stoll(entry->value) : 0;
    demand(booked == hand.rake.value, Check::ledger,
           "The hand is raked {}, and the ledger books {}.", hand.rake.value, booked);
    books_[table_].rake -= hand.rake;
  }
  for (const RecordedPlayer& player : hand.players) play_with(player);
}

void LedgerAudit::end(const StoredTable& table) {
  turn_to(table);
  const Book& book = books_[table_];
  demand(book.rake == no_chips, Check::ledger, "The ledger books {} of rake that no hand paid.",
         book.rake.value);
  for (bool more = true; more;) more = read_move();
  for (auto& [player, stack] : stacks_) {
    for (const Chips move : stack.moves) stack.chips += move;
    if (stack.chips < no_chips) {
      throw fault_in(Check::ledger, "Player {} cashed out {} more than their stack.",
                     printable(player), -stack.chips.value);
    }
    if (stack.chips > no_chips && (table.closed || !book.seated.contains(player))) {
      throw fault_in(Check::ledger, "Player {} has left, and {} of their chips were not paid out.",
                     printable(player), stack.chips.value);
    }
  }
}

void LedgerAudit::read_seats(const Archive& archive) {
  constexpr int page_sittings = 1000;
  for (std::int64_t after = 0;;) {
    const std::vector<Sitting> page = archive.sittings().page(after, page_sittings);
    if (page.empty()) return;
    for (const Sitting& sitting : page) {
      if (!sitting.left) books_[sitting.table].seated.insert(sitting.player);
    }
    after = page.back().id;
  }
}

void LedgerAudit::file_entry(const LedgerEntry& entry) {
  const Transfer& transfer = entry.transfer;
  Book& book = books_[transfer.table];
  demand(transfer.currency == book.currency, Check::ledger,
         "Ledger entry {} names no table that plays in its currency.", entry.id);
  const std::string name = scratch_name(transfer.table);
  if (transfer.kind == TransferKind::rake) {
    demand(rakes_.add(name, transfer.nonce, std::to_string(transfer.amount.value)), Check::ledger,
           "Ledger entry {} rakes a hand a second time.", entry.id);
    book.rake += transfer.amount;
  } else {
    moves_.add(name, entry.id, fmt::format("{} {}", -entry.wallet_change().value, transfer.player));
  }
}

void LedgerAudit::turn_to(const StoredTable& table) {
  if (table.number == table_) return;
  table_ = table.number;
  next_entry_ = 0;
  stacks_.clear();
}

bool LedgerAudit::read_move() {
  const auto move = moves_.first(scratch_name(table_), next_entry_);
  if (!move) return false;
  next_entry_ = move->number + 1;
  const std::string player = move->value.substr(move->value.find(' ') + 1);
  stacks_[player].moves.push_back({std::stoll(move->value)});
  return true;
}

// An entry does not say between which hands it came. So a stack must be what the player's last hand
// left plus the next few of their entries, and taking the fewest that fit never spoils a later
// hand.
void LedgerAudit::play_with(const RecordedPlayer& player) {
  Stack& stack = stacks_[player.player];
  while (stack.chips != player.stack) {
    while (stack.moves.empty()) {
      demand(read_move(), Check::ledger,
             "Seat {} starts with {} chips, which its earlier hands and the ledger do not give.",
             player.seat.number, player.stack.value);
    }
    stack.chips += stack.moves.front();
    stack.moves.pop_front();
  }
  stack.chips = player.final_stack;
}

}  // namespace fairdeal
