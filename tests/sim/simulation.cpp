#include "tests/sim/simulation.h"

#include <algorithm>
#include <optional>
#include <utility>

#include <spdlog/spdlog.h>

#include "cli/audit/audit.h"
#include "cli/audit/row_source.h"
#include "storage/backup.h"
#include "tests/sim/census.h"
#include "tests/sim/manager.h"
#include "tests/sim/secrets.h"
#include "tests/sim/witness.h"
#include "tests/support/faulty_disk.h"
#include "tests/support/temp_directory.h"

namespace fairdeal::sim {
namespace {

constexpr std::int64_t max_steps_without_a_hand = 20'000;
constexpr auto fault_names = std::to_array<std::string_view>(
    {"crashes: write error", "crashes: disk full", "crashes: sync error", "crashes: killed"});

// The auditor of `fairdeal verify --data`, on a room whose tables have all closed.
HandTally audit_closed(const std::filesystem::path& directory) {
  const AuditReport report = audit_data(directory, {});
  for (const Fault& fault : report.faults) {
    require(false, fault.check == Check::ledger ? Promise::conserved : Promise::checkable,
            "row {} of {}: {}", fault.place.seq, fault.table, fault.reason);
  }
  for (const auto& [currency, sums] : report.ledger.value().currencies) {
    require(sums.on_tables == no_chips && sums.issued == sums.in_wallets + sums.rake,
            Promise::conserved, "some {} is in no wallet", currency);
  }
  return report.hands();
}

class Simulation {
 public:
  explicit Simulation(const Plan& plan) : plan_(plan) {
    for (int i = 0; i < 8; ++i) {
      clients_.emplace_back(town_, ClientKind::guest);
      clients_.emplace_back(town_, ClientKind::account, "member" + std::to_string(i));
    }
    clients_.emplace_back(town_, ClientKind::spectator);
  }

  Tally run() {
    start();
    if (plan_.plant == Plant::early_send) disk_.ignore_syncs();
    const std::int64_t backup_after = town_.dice.roll(0, plan_.hands - 1);
    while (hands_ <= backup_after) play_or_crash();
    make_backup(options_.directory, temp_.path() / "backup");
    while (hands_ < plan_.hands || crashes_ < plan_.crashes || census_) play_or_crash();
    check_files();
    close_room();
    check_history();
    check_restore();
    return tally_;
  }

 private:
  void play_or_crash() {
    const std::int64_t before = hands_;
    const bool is_due = before * plan_.crashes > crashes_ * plan_.hands;
    if (!census_ && is_due && crashes_ < plan_.crashes && town_.dice.one_in(30)) doom();
    try {
      play();
    } catch (const StorageError& error) {
      require(census_.has_value(), Promise::durable, "outside any batch: {}", error.what());
      crash();
    }
    idle_steps_ = hands_ > before ? 0 : idle_steps_ + 1;
    require(idle_steps_ < max_steps_without_a_hand, Promise::progress, "play has stopped");
  }

  // One batch: the clock moves, everyone has their say, and the room commits.
  void play() {
    if (town_.dice.one_in(10)) town_.lobby = room_->tables();
    const Time previous = std::exchange(town_.now, town_.within(400));
    if (census_) mark_batch(previous);
    if (town_.dice.one_in(2)) room_->tick(town_.now);
    manager_.wake(*room_, *store_, clients_);
    for (Client& client : clients_) {
      for (Inbound& inbound : client.wake(connections_)) send(std::move(inbound));
    }
    std::erase_if(clients_, [](const Client& client) { return client.has_gone(); });
    if (plan_.plant == Plant::lost_chip) lose_chip();
    release();
    if (census_) take_census();
  }

  void send(Inbound inbound) {
    if (const auto* request = std::get_if<Request>(&inbound.what)) {
      witness_.hear_request(inbound.connection, *request);
    }
    if (std::holds_alternative<Disconnected>(inbound.what)) witness_.hang_up(inbound.connection);
    room_->receive(std::move(inbound), town_.now);
  }

  void release() {
    room_->tick(town_.now);
    Released released = room_->commit();
    require(!disk_.has_unsynced_writes(), Promise::durable, "messages left before a sync");
    require(room_->next_wake().value_or(Time::max()) > town_.now, Promise::progress,
            "a timer stays due");
    hands_ = earlier_hands_ + room_->counts().hands;
    manager_.note_release();
    if (plan_.plant == Plant::leaked_card) leak_cards(released);
    deliver(released);
    for (std::string& token : released.bot_tokens) {
      clients_.emplace_back(town_, ClientKind::house_bot, std::move(token));
    }
    if (++batches_ % 16 == 0) check_chips();
  }

  void deliver(const Released& released) {
    Messages messages;
    for (const Outbound& out : released.frames) {
      const auto client = std::ranges::find(clients_, out.connection, &Client::connection);
      if (client == clients_.end()) continue;
      for (const Message* message : messages.in_frame(out.frame)) {
        witness_.hear(out.connection, *message);
        client->hear(*message);
      }
      if (out.close) send(client->hang_up());
    }
    for (const auto& [text, message] : messages.distinct()) {
      secrets_.check_message(text);
      ++tally_[message.type == "error" ? "refused: " + message["code"].text()
                                       : "told: " + message.type];
      if (message["timed_out"].present()) ++tally_["told: action, timed out"];
    }
  }

  void check_chips() {
    for (const TableStatus& table : room_->tables()) {
      Chips stacks;
      for (const TableStatus::Seated& seated : table.seats) stacks += seated.stack;
      const TableNumber number = store_->tables().by_id(table.settings.id)->number;
      const Chips booked = store_->ledger().on_table(number, table.settings.currency);
      require(stacks == booked, Promise::conserved, "{} has {} in stacks and {} in the ledger",
              table.settings.id, stacks.value, booked.value);
    }
    for (const Client& client : clients_) {
      require(!client.balances() || client.balances() == store_->ledger().wallets(client.player()),
              Promise::conserved, "player {} was told other balances", client.player());
    }
  }

  // From here to the crash, each batch is marked and followed by a census. If the last mark is gone
  // after the restart, that batch was lost whole, and the room must be just as the census found it.
  void doom() {
    fault_ = static_cast<DiskFault>(town_.dice.roll(0, 3));
    take_census();
    disk_.fail_after(town_.dice.roll(0, 40), fault_);
  }

  void mark_batch(Time census_time) {
    census_time_ = census_time;
    store_->audit_log().append({town_.now, "simulator", "batch", std::to_string(batches_), ""});
  }

  bool last_batch_survived() {
    const auto marks = store_->audit_log().page(newest, 50).items;
    return std::ranges::any_of(marks, [&](const AuditEntry& entry) {
      return entry.event.what == "batch" && entry.event.detail == std::to_string(batches_);
    });
  }

  std::vector<op::Hello> hellos() const {
    std::vector<op::Hello> known;
    for (const Client& client : clients_) {
      if (client.player().empty() || client.kind() == ClientKind::house_bot) continue;
      known.push_back(client.hello());
    }
    return known;
  }

  void take_census() { census_.emplace(*room_, hellos(), town_.now); }

  void crash() {
    ++crashes_;
    ++tally_[std::string(fault_names[static_cast<std::size_t>(fault_)])];
    earlier_hands_ = hands_;
    manager_.note_crash();
    const Census before = *std::exchange(census_, std::nullopt);
    die();
    while (town_.dice.one_in(4)) crash_in_recovery();
    open_store();
    witness_.check_heads(store_->tables(), store_->history());
    if (last_batch_survived()) {
      ++tally_["failed commits that had happened"];
    } else {
      open_room(census_time_);
      before.check_same(Census(*room_, hellos(), census_time_));
      die();
      open_store();
    }
    town_.now = town_.within(town_.dice.one_in(4) ? 600'000 : 2'000);
    ++batches_;
    resume();
  }

  void crash_in_recovery() {
    disk_.fail_after(town_.dice.roll(0, 60), static_cast<DiskFault>(town_.dice.roll(0, 3)));
    try {
      store_.emplace(options_, secrets_);
    } catch (const StorageError& error) {
      require(error.fault() == StorageFault::io || error.fault() == StorageFault::disk_full,
              Promise::durable, "{}", error.what());
      ++tally_["further crashes during recovery"];
    }
    die();
  }

  void die() {
    disk_.halt();
    room_.reset();
    store_.reset();
    disk_.mend();
    if (town_.dice.one_in(2)) {
      disk_.cut_power();
      ++tally_["power cuts"];
    }
    for (Client& client : clients_) witness_.hang_up(client.hang_up().connection);
    std::erase_if(clients_,
                  [](const Client& each) { return each.kind() == ClientKind::house_bot; });
  }

  void open_store() {
    try {
      store_.emplace(options_, secrets_);
    } catch (const StorageError& error) {
      throw BrokenPromise(Promise::durable, error.what());
    }
  }

  void open_room(Time now) { room_.emplace(manager_.settings(), *store_, secrets_, now); }

  void start() {
    open_store();
    resume();
  }

  void resume() {
    open_room(town_.now);
    manager_.retry_payment(*room_, *store_);
    release();
    check_chips();
    manager_.check_payments(store_->ledger());
    std::ptrdiff_t bots = 0;
    for (const TableStatus& table : room_->tables()) {
      tally_["hands resumed"] += table.in_hand ? 1 : 0;
      bots += std::ranges::count_if(table.seats, [&](const TableStatus::Seated& seated) {
        return store_->players().by_id(seated.player)->kind == PlayerKind::house_bot;
      });
    }
    require(std::ranges::count(clients_, ClientKind::house_bot, &Client::kind) >= bots,
            Promise::progress, "a seated house bot got no token after the restart");
  }

  Archive archive() const { return Archive({options_.directory, options_.key_file}); }

  void check_files() {
    const Archive stored = archive();
    each_table(stored, [&](const StoredTable& table) {
      each_stored_row(stored, table.number,
                      [&](const StoredRow& row) { secrets_.forget_revealed(row.text); });
    });
    secrets_.check_files(options_.directory);
  }

  // Nobody acts any more, so the clocks end the open hands.
  void close_room() {
    for (const TableStatus& table : room_->tables()) {
      std::ignore = room_->close_table(table.settings.id, town_.now);
    }
    for (release(); room_->counts().tables > 0; release()) {
      require(room_->next_wake().has_value(), Promise::progress, "a table does not close");
      town_.now = *room_->next_wake();
    }
    manager_.check_payments(store_->ledger());
  }

  void check_history() {
    const HandTally hands = audit_closed(options_.directory);
    require(hands.awaiting_reveal == 0 && hands.voided == 0, Promise::checkable,
            "a hand was voided, or its seed never revealed");
    witness_.check_history(archive(), tally_);
    tally_["hands"] = hands.total();
    tally_["crashes"] = crashes_;
    tally_["commits"] = batches_;
  }

  void check_restore() {
    StoreOptions options = options_;
    options.directory = temp_.path() / "restored";
    options.restore = true;
    copy_backup(temp_.path() / "backup", options.directory);
    Store store(options, secrets_);
    Room::close_restored(store, secrets_, town_.now);
    store.commit();
    tally_["hands voided by a restore"] = audit_closed(options.directory).voided;
  }

  void lose_chip() {
    const TableNumber first{1};
    const std::string currency = store_->tables().by_number(first)->currency;
    std::ignore = store_->ledger().transfer(
        {.kind = TransferKind::rake, .table = first, .currency = currency, .amount = {1}});
  }

  // Hands one player's cards to another who watches the same table.
  static void leak_cards(Released& released) {
    std::optional<std::string> start;
    std::string cards;
    for (Outbound& out : released.frames) {
      if (start && out.frame.find(*start) != std::string::npos) {
        out.frame.insert(out.frame.find(*start) + start->size(), "," + cards);
        return;
      }
      const std::vector<std::string_view> texts = objects_in(out.frame);
      for (std::size_t i = 1; i < texts.size() && !start; ++i) {
        if (!texts[i].starts_with(R"({"type":"hole_cards")")) continue;
        start = texts[i - 1];
        cards = texts[i];
      }
    }
  }

  Plan plan_;
  Town town_{Dice(plan_.seed)};
  TempDirectory temp_;
  FaultyDisk disk_{plan_.seed};
  Secrets secrets_{plan_.seed};
  StoreOptions options_{.directory = temp_.path() / "data",
                        .key_file = temp_.path() / "key",
                        .vfs = FaultyDisk::name,
                        .checkpoint_pages = static_cast<int>(town_.dice.roll(64, 256))};
  std::optional<Store> store_;
  std::optional<Room> room_;

  Manager manager_{town_};
  std::vector<Client> clients_;
  ConnectionId connections_ = 0;
  Witness witness_;

  DiskFault fault_{};
  std::optional<Census> census_;  // while a fault is on its way
  Time census_time_{};

  std::int64_t hands_ = 0;
  std::int64_t earlier_hands_ = 0;  // of rooms that have crashed
  std::int64_t crashes_ = 0;
  std::int64_t batches_ = 0;
  std::int64_t idle_steps_ = 0;
  Tally tally_;
};

}  // namespace

Tally simulate(const Plan& plan) {
  spdlog::set_level(spdlog::level::err);
  return Simulation(plan).run();
}

}  // namespace fairdeal::sim
