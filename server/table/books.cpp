#include "server/table/books.h"

#include "engine/invariant.h"

namespace fairdeal {
namespace {

// In the order of RecordKind.
constexpr std::array stored_kinds{StoredKind::open, StoredKind::hand, StoredKind::rotation,
                                  StoredKind::voided, StoredKind::close};

}  // namespace

Books::Books(House& house, StoredTable table) : house_(house), table_(std::move(table)) {
  if (const auto head = house_.store.history().head(table_.number)) head_ = {head->seq, head->hash};
}

std::string Books::append(Record::Details details, std::int64_t nonce, Time now,
                          const std::optional<Deck>& deck) {
  const StoredKind kind = stored_kinds[details.index()];
  const Row row = next_row(head_, Record{table_.id, now, std::move(details)}, house_.key);
  head_ = row.head();
  StoredRow stored{table_.number, row.seq, nonce, kind, now, row.hash, json_text(row)};
  house_.store.history().append(stored, deck);
  return std::move(stored.text);
}

std::string Books::last_row() const { return house_.store.history().head(table_.number)->text; }

bool Books::has_row(std::int64_t seq, std::string_view hash) const {
  if (seq >= head_.seq) return seq == head_.seq && hash == head_.hash;
  const auto row = house_.store.history().row(table_.number, seq);
  return row && row->hash == hash;
}

Chips Books::on_table() const {
  return house_.store.ledger().on_table(table_.number, table_.currency);
}

Chips Books::wallet(const Player& player) const {
  return house_.store.ledger().wallet(player.id, table_.currency);
}

Chips Books::stack_left_with(const Player& player, Time since) const {
  const auto last = house_.store.sittings().last(player.id, table_.number);
  return last && last->left && last->left->time > since ? last->left->stack : no_chips;
}

bool Books::buy_in(Player& player, Seat seat, Chips amount, std::string_view address, Time now) {
  if (!house_.transfer(player, transfer_of(TransferKind::buy_in, amount, now))) return false;
  house_.store.sittings().begin(player.id, table_.number, seat, address, now);
  player.tables.push_back(table_.id);
  return true;
}

bool Books::top_up(const Player& player, Chips amount, Time now) {
  return house_.transfer(player, transfer_of(TransferKind::top_up, amount, now));
}

void Books::cash_out(Player& player, Chips stack, Time now) {
  const bool paid = house_.transfer(player, transfer_of(TransferKind::cash_out, stack, now));
  INVARIANT(paid);
  house_.store.sittings().end(player.id, table_.number, stack, now);
  std::erase(player.tables, table_.id);
}

void Books::take_rake(Chips rake, std::int64_t nonce, Time now) {
  if (rake == no_chips) return;
  Transfer transfer = transfer_of(TransferKind::rake, rake, now);
  transfer.nonce = nonce;
  const bool paid{house_.store.ledger().transfer(transfer)};
  INVARIANT(paid);
}

Transfer Books::transfer_of(TransferKind kind, Chips amount, Time now) const {
  return {.kind = kind,
          .table = table_.number,
          .currency = table_.currency,
          .amount = amount,
          .time = now};
}

}  // namespace fairdeal
