#include "tests/sim/manager.h"

#include <utility>

#include "tests/sim/promise.h"

namespace fairdeal::sim {
namespace {

constexpr int config_tables = 6;

}  // namespace

Manager::Manager(Town& town)
    : town_(town),
      settings_{.guest_chips = {2'000},
                .guests_per_minute = 0,
                .reconnect_grace = Millis{5'000},
                .max_private_tables = 2,
                .private_table_idle = Millis{40'000}} {
  for (int i = 0; i < config_tables; ++i) settings_.tables.push_back(new_table());
}

TableSettings Manager::new_table() {
  TableSettings settings;
  settings.id = settings.name = "table" + std::to_string(++tables_);
  settings.mode = static_cast<Mode>(tables_ % std::ssize(names_of(Mode{})));
  if (town_.dice.one_in(5)) settings.currency = real_money;
  return changed(std::move(settings));
}

TableSettings Manager::changed(TableSettings settings) {
  Dice& dice = town_.dice;
  const auto up_to = [&](std::int64_t most) {
    return Millis{dice.one_in(3) ? 0 : dice.roll(1, most)};
  };
  Rules& rules = settings.rules = {.game = town_.pick(games), .small_blind = {dice.roll(1, 3)}};
  rules.big_blind = rules.small_blind + Chips{dice.roll(0, 3)};
  if (dice.one_in(3)) rules.ante = {dice.roll(1, 2)}, rules.big_blind_ante = dice.one_in(2);
  if (dice.one_in(2)) rules.rake = {static_cast<int>(dice.roll(1, 1'000)), {dice.roll(1, 9)}};
  settings.seats = static_cast<int>(dice.roll(2, rules.game.most_seats));
  settings.min_buy_in = {dice.roll(1, 40)};
  settings.max_buy_in = {dice.roll(40, 300)};
  settings.straddle = rules.game.limit != BetLimit::fixed_limit && dice.one_in(2);
  settings.house_bots = settings.currency == play_money && dice.one_in(2);
  settings.one_per_address = dice.one_in(4);
  settings.rotate_after_hands = static_cast<int>(dice.roll(1, 30));
  settings.action = Millis{dice.roll(1'000, 4'000)};
  settings.time_bank = up_to(3'000);
  settings.pause = up_to(1'000);
  settings.run_out = up_to(600);
  settings.start = up_to(1'000) + Millis{1};
  settings.reveal = up_to(2'000) + Millis{1};
  settings.sit_out = up_to(30'000) + Millis{2'000};
  settings.rejoin = up_to(20'000);
  settings.seat_offer = up_to(8'000) + Millis{1};
  return settings;
}

void Manager::wake(Room& room, Store& store, const std::vector<Client>& clients) {
  Dice& dice = town_.dice;
  const Client& client = town_.pick(clients);
  const bool has_account = client.kind() == ClientKind::account && !client.player().empty();
  if (!unanswered_ && has_account && dice.one_in(4)) {
    unanswered_ = {.kind = dice.one_in(4) ? TransferKind::debit : TransferKind::credit,
                   .player = client.player(),
                   .currency = std::string(real_money),
                   .amount = {dice.roll(1, 500)},
                   .time = town_.now,
                   .key = std::to_string(++payments_)};
  }
  retry_payment(room, store);
  if (room.counts().draining && dice.one_in(20)) room.drain(false, town_.now);
  if (dice.one_in(50) && !town_.lobby.empty()) meddle(room, store, client);
}

void Manager::retry_payment(Room& room, Store& store) {
  if (!unanswered_) return;
  const bool paid{store.ledger().transfer(*unanswered_)};
  answer_ = paid ? LedgerEntry{.transfer = *unanswered_}.wallet_change() : no_chips;
  room.player_changed(unanswered_->player, town_.now);
}

void Manager::meddle(Room& room, Store& store, const Client& client) {
  Dice& dice = town_.dice;
  const Time now = town_.now;
  const std::optional<TableStatus> table = room.table(town_.pick(town_.lobby).settings.id);
  if (!table) return;
  const std::string& id = table->settings.id;
  const bool is_own = store.tables().by_id(id)->source == TableSource::admin;
  switch (dice.roll(0, 8)) {
    case 0:
      return reconfigure(room);
    case 1:
      if (town_.lobby.size() <= config_tables) std::ignore = room.open_table(new_table(), now);
      return;
    case 2:
      if (is_own) std::ignore = room.change_table(changed(table->settings), now);
      return;
    case 3:
      if (is_own) std::ignore = room.close_table(id, now);
      return;
    case 4:
      return room.kick(client.player(), now);
    case 5:
      if (client.kind() != ClientKind::guest || client.player().empty()) return;
      store.players().erase_name(client.player());
      return room.player_changed(client.player(), now);
    case 6:
      return room.drain(dice.one_in(4), now);
    default:
      for (const TableStatus& each : room.tables()) {
        std::ignore = room.pause_table(each.settings.id, dice.one_in(20), now);
      }
  }
}

void Manager::reconfigure(Room& room) {
  next_settings_ = settings_;
  TableSettings& table = next_settings_->tables[town_.dice.roll(0, config_tables - 1)];
  table = town_.dice.one_in(3) ? new_table() : changed(table);
  const Answer<> answer = room.reconfigure(*next_settings_, town_.now);
  require(bool{answer}, Promise::progress, "a sound config was refused");
}

void Manager::note_release() {
  if (next_settings_) settings_ = *std::exchange(next_settings_, std::nullopt);
  if (std::exchange(unanswered_, std::nullopt)) paid_in_ += answer_;
}

void Manager::check_payments(const Ledger& ledger) const {
  const Chips issued =
      no_chips - ledger.balance({AccountKind::operator_, "", std::string(real_money)});
  require(issued == paid_in_, Promise::conserved, "the operator paid in {}, and the ledger has {}",
          paid_in_.value, issued.value);
}

}  // namespace fairdeal::sim
