#include <algorithm>
#include <map>

#include "storage/database.h"
#include "tests/storage/stored.h"

namespace fairdeal {
namespace {

using Players = Stored;
using Tables = Stored;
using History = Stored;
using Accounts = Stored;
using Audit = Stored;

TEST_F(Players, AreFoundByIdTokenAndSubjectAfterARestart) {
  const StoredPlayer ann = store->players().add(
      {.name = "Ann", .kind = PlayerKind::account, .subject = "u1", .created = noon}, entropy);
  const StoredPlayer bot =
      store->players().add({.name = "Bo", .kind = PlayerKind::house_bot, .bot = true}, entropy);
  const std::string token = store->players().issue_token(ann.id, noon, entropy);
  store->commit();
  reopen();
  EXPECT_EQ(store->players().by_id(ann.id), ann);
  EXPECT_EQ(store->players().by_token(token), ann);
  EXPECT_EQ(store->players().by_subject("u1"), ann);
  EXPECT_EQ(store->players().house_bots(), std::vector{bot});
  EXPECT_FALSE(store->players().by_subject(""));
  EXPECT_FALSE(store->players().by_token(""));
  EXPECT_EQ(store->players().revoke_tokens(ann.id), 1);
  EXPECT_FALSE(store->players().by_token(token));
}

TEST_F(Players, KeepTheirMuteBanAndNewName) {
  StoredPlayer ann = store->players().add({.name = "Ann"}, entropy);
  store->players().rename(ann.id, ann.name = "Annie");
  store->players().set_muted(ann.id, ann.muted = true);
  EXPECT_EQ(store->players().by_id(ann.id), ann);
  store->players().set_banned(ann.id, ann.banned = true);
  EXPECT_EQ(store->players().by_id(ann.id), ann);
}

TEST_F(Players, AreSearchedByPlainText) {
  const StoredPlayer first = store->players().add({.name = "100% Ann", .subject = "u1"}, entropy);
  const StoredPlayer second = store->players().add({.name = "Joanna"}, entropy);
  EXPECT_EQ(store->players().search("ANN", 9), (std::vector{second, first}));
  EXPECT_EQ(store->players().search("ANN", 1), std::vector{second});
  EXPECT_EQ(store->players().search("%", 9), std::vector{first});
  EXPECT_EQ(store->players().search("u1", 9), std::vector{first});
  EXPECT_EQ(store->players().search(second.id, 9), std::vector{second});
  EXPECT_TRUE(store->players().search("' OR 1 --", 9).empty());
}

TEST_F(Players, AnErasedNameLeavesEveryFile) {
  Dice dice(1);
  std::vector<std::string> ids;
  const auto new_name = [&] { return "Name-" + entropy.hex(dice.roll(1, 12)); };
  for (int i = 0; i < 10'000; ++i) {
    ids.push_back(store->players().add({.name = new_name()}, entropy).id);
    store->players().set_muted(ids[dice.roll(0, i)], dice.one_in(2));
    store->players().rename(ids[dice.roll(0, i)], new_name());
    store->players().rename(ids[dice.roll(0, i)], new_name());
  }
  store->commit();
  ASSERT_TRUE(any_file_holds(data, "Name-"));
  for (const std::string& id : ids) store->players().erase_name(id);
  store->commit();
  EXPECT_FALSE(any_file_holds(data, "Name-"));
  EXPECT_EQ(store->players().by_id(ids[0])->name, erased_name);
  EXPECT_TRUE(store->players().by_id(ids[0])->erased);
}

TEST_F(Players, AnErasureThatAReaderHoldsUpEndsWithALaterCommit) {
  const std::string id = store->players().add({.name = "Name-1"}, entropy).id;
  store->commit();
  const Archive reader = archive();
  reader.snapshot([&] {
    store->players().erase_name(id);
    store->commit();
    EXPECT_EQ(reader.players().by_id(id)->name, "Name-1");
  });
  store->commit();
  EXPECT_FALSE(any_file_holds(data, "Name-"));
}

TEST_F(Tables, AreKnownAfterTheyClose) {
  const TableNumber first = open_table("main");
  store->tables().close(first, "restored", noon);
  const TableNumber second = store->tables().add(
      {.id = "main.2", .origin = "main", .source = TableSource::host, .invite = "sesame"});
  EXPECT_EQ(store->tables().by_id("main")->closed, noon);
  EXPECT_EQ(store->tables().by_number(first)->close_reason, "restored");
  EXPECT_TRUE(store->tables().by_number(first)->admits("anything"));
  const StoredTable latest = store->tables().latest_of("main").value();
  EXPECT_EQ(latest.number, second);
  EXPECT_EQ(latest.source, TableSource::host);
  EXPECT_FALSE(latest.closed);
  EXPECT_TRUE(latest.admits("sesame"));
  EXPECT_FALSE(latest.admits(""));
  EXPECT_EQ(store->tables().page({}, 9).size(), 2);
  EXPECT_EQ(store->tables().page(first, 9).at(0).id, "main.2");
  EXPECT_TRUE(store->tables().resume().empty());
}

TEST_F(Tables, ResumeWithTheirStateAndTheActionsSince) {
  Dice dice(2);
  std::vector<SavedTable> model;
  for (const std::string id : {"stuck", "a", "b", "c"}) {
    model.push_back({{.number = open_table(id)}, "state of " + id});
  }
  for (int turn = 1; turn <= 20'000; ++turn) {
    SavedTable& table = model[turn < 4 ? 0 : dice.roll(1, 3)];
    if (turn >= 4 && dice.one_in(12)) {
      table.journal.clear();
      store->tables().save(table.table.number, table.state = entropy.bytes(dice.roll(0, 5'000)));
    } else {
      table.journal.push_back({turn, Seat{3}, ActionKind::raise, max_chips, dice.one_in(2), noon});
      store->tables().journal(table.table.number, table.journal.back());
    }
    if (turn % 4'000 != 0) continue;
    store->commit();
    reopen();
    const std::vector<SavedTable> resumed = store->tables().resume();
    ASSERT_TRUE(std::ranges::equal(resumed, model, {}, &SavedTable::state, &SavedTable::state));
    ASSERT_TRUE(std::ranges::equal(resumed, model, {}, &SavedTable::journal, &SavedTable::journal));
  }
  EXPECT_LT(Database(file, Access::read).number("SELECT count(*) FROM journal"), 1'300);
}

TEST_F(History, ServesRowsInPagesAndOnlyOnceCommitted) {
  const TableNumber table = open_table("main");
  const TableNumber other = open_table("other");
  store->commit();
  const StoredRow second = append(table, StoredKind::hand);
  append(other, StoredKind::hand);
  const StoredRow third = append(table, StoredKind::rotation);
  const Archive reader = archive();
  EXPECT_EQ(reader.history().head(table)->seq, 1);
  store->commit();
  EXPECT_EQ(reader.history().head(table), third);
  EXPECT_EQ(reader.history().page(table, 1, 9), (std::vector{second, third}));
  EXPECT_EQ(reader.history().page(table, 1, 1), std::vector{second});
  EXPECT_TRUE(reader.history().page(table, 3, 9).empty());
  EXPECT_FALSE(reader.history().row(table, 0));
  EXPECT_FALSE(reader.history().row(table, 4));
  EXPECT_FALSE(reader.history().head({9}));
  EXPECT_EQ(reader.history().deck(table, 2), deck_for(second));
  EXPECT_FALSE(reader.history().deck(table, 3));
  EXPECT_EQ(fault_of([&] { Archive({data}).history().deck(table, 2); }), StorageFault::key);
}

TEST_F(History, FindsEachHandAndTheRowThatRevealsIt) {
  Dice dice(3);
  const TableNumber table = open_table("main");
  std::vector<StoredHand> model;
  for (int i = 0; i < 200; ++i) {
    model.push_back({append(table, dice.one_in(9) ? StoredKind::voided : StoredKind::hand)});
    if (i == 100) {
      store->commit();
      reopen();
    }
    if (i > 190 || !dice.one_in(4)) continue;
    const StoredRow rotation = append(table, StoredKind::rotation);
    for (StoredHand& hand : model) hand.rotation = hand.rotation.value_or(rotation);
  }
  for (const StoredHand& hand : model) {
    const StoredHand found = store->history().hand(table, hand.row.nonce).value();
    EXPECT_EQ(found.row, hand.row);
    EXPECT_EQ(found.rotation, hand.rotation);
  }
  for (const int nonce : {-1, 0, 201}) EXPECT_FALSE(store->history().hand(table, nonce));
}

TEST_F(History, ListsAPlayersHandsAcrossTablesNewestFirst) {
  Dice dice(4);
  const std::vector tables{open_table("a"), open_table("b"), open_table("c")};
  std::map<TableNumber, Seat> seats;
  std::vector<PlayedHand> played;
  for (int i = 0; i < 900; ++i) {
    const TableNumber table = tables[dice.roll(0, 2)];
    const bool seated = seats.contains(table);
    if (!dice.one_in(10)) {
      const bool dealt = seated && !dice.one_in(5);
      const StoredKind kind = dice.one_in(9) ? StoredKind::voided : StoredKind::hand;
      const StoredRow row = append(table, kind, {"bob", dealt ? "ann" : "anna"});
      if (dealt && kind == StoredKind::hand) played.push_back({row, seats[table], deck_for(row)});
    } else if (seated) {
      store->sittings().end("ann", table, Chips{5}, noon);
      seats.erase(table);
    } else {
      store->sittings().begin("ann", table, seats[table] = Seat{i % 9 + 1}, "", noon);
    }
  }
  std::ranges::reverse(played);
  for (const int limit : {1, 7, 1'000}) {
    std::vector<PlayedHand> listed;
    for (std::optional<Cursor> before = newest; before;) {
      const Paged<PlayedHand> page = store->history().hands_of("ann", *before, limit);
      ASSERT_TRUE(page.next ? std::ssize(page.items) == limit : !page.items.empty());
      listed.insert(listed.end(), page.items.begin(), page.items.end());
      before = page.next;
    }
    EXPECT_TRUE(std::ranges::equal(listed, played, [](const PlayedHand& a, const PlayedHand& b) {
      return a.row == b.row && a.seat == b.seat && a.deck == b.deck;
    })) << limit;
  }
}

TEST_F(History, ASittingKnowsItsRows) {
  const TableNumber table = open_table("main");
  store->sittings().begin("ann", table, Seat{2}, "192.0.2.1", noon);
  EXPECT_FALSE(store->sittings().last("ann", table)->left);
  append(table, StoredKind::hand);
  store->sittings().end("ann", table, Chips{70}, noon + Millis{5});
  store->sittings().begin("ann", table, Seat{4}, "", noon);
  const Sitting first = store->sittings().page(0, 1).at(0);
  EXPECT_EQ(first.address, "192.0.2.1");
  EXPECT_EQ(first.sat_seq, 1);
  EXPECT_EQ(first.left->seq, 2);
  EXPECT_EQ(first.left->time, noon + Millis{5});
  EXPECT_EQ(first.left->stack, Chips{70});
  EXPECT_EQ(store->sittings().last("ann", table)->seat, Seat{4});
  EXPECT_EQ(store->sittings().page(first.id, 9).size(), 1);
}

Transfer of(TransferKind kind, std::int64_t amount, std::string key = {}) {
  return {kind,          kind == TransferKind::rake ? "" : "ann", {1}, "play", {amount}, noon, 0,
          std::move(key)};
}

TEST_F(History, TheLedgerAndTheAuditLogAreAppendOnlyToo) {
  open_table("main");
  ASSERT_TRUE(store->ledger().transfer(of(TransferKind::credit, 5, "k")));
  store->audit_log().append({noon, "root", "ban", "ann", "spam"});
  store->commit();
  for (const std::string table : {"history", "ledger", "audit_log"}) {
    const std::string refusal = table + " is append-only";
    EXPECT_EQ(run_sql(std::string("UPDATE ").append(table).append(" SET time = 0")), refusal);
    EXPECT_EQ(run_sql("DELETE FROM " + table), refusal);
    EXPECT_EQ(run_sql(("REPLACE INTO " + table).append(" SELECT * FROM ").append(table)), refusal);
  }
  EXPECT_EQ(run_sql("REPLACE INTO history VALUES (9, 1, 1, 0, 0, 0, 0, '', x'', '')"),
            "history is append-only");
  EXPECT_EQ(run_sql("REPLACE INTO ledger VALUES (9, 'credit', '', 0, '', 1, 0, 0, 'k', 0)"),
            "ledger is append-only");
}

TEST_F(Accounts, BalanceAndRefuseAnOverdraft) {
  const TableNumber table = open_table("main");
  Ledger& ledger = store->ledger();
  EXPECT_EQ(ledger.transfer(of(TransferKind::grant, 100))->balance, Chips{100});
  EXPECT_EQ(ledger.transfer(of(TransferKind::buy_in, 101)).error(),
            TransferRefusal::insufficient_funds);
  EXPECT_EQ(ledger.transfer(of(TransferKind::buy_in, 60))->balance, Chips{40});
  EXPECT_TRUE(ledger.transfer(of(TransferKind::rake, 3)));
  EXPECT_TRUE(ledger.transfer(of(TransferKind::rake, 0)));
  EXPECT_FALSE(ledger.transfer(of(TransferKind::cash_out, 58)));
  EXPECT_EQ(ledger.transfer(of(TransferKind::cash_out, 50))->balance, Chips{90});
  EXPECT_EQ(ledger.on_table(table, "play"), Chips{7});
  EXPECT_EQ(ledger.wallets("ann"), (std::map<std::string, Chips>{{"play", Chips{90}}}));
  EXPECT_EQ(ledger.wallet("ann", "usd"), no_chips);
  EXPECT_EQ(ledger.balance({AccountKind::house, "", "play"}), Chips{3});

  std::map<LedgerAccount, Chips> replayed;
  ledger.each_entry([&](const LedgerEntry& entry) {
    replayed[payer_of(entry.transfer)] -= entry.transfer.amount;
    replayed[payee_of(entry.transfer)] += entry.transfer.amount;
  });
  EXPECT_EQ(replayed, ledger.balances());

  const Paged<LedgerEntry> recent = ledger.statement("ann", newest, 2);
  EXPECT_EQ(recent.items.at(0).wallet_change(), Chips{50});
  EXPECT_EQ(recent.items.at(1).wallet_change(), Chips{-60});
  EXPECT_EQ(recent.items.at(1).table_id, "main");
  const Paged<LedgerEntry> older = ledger.statement("ann", recent.next.value(), 2);
  EXPECT_EQ(older.items.at(0).transfer.kind, TransferKind::grant);
  EXPECT_FALSE(older.next);
}

TEST_F(Accounts, AKeyPaysOnceEvenAcrossARestart) {
  const Transferred first = *store->ledger().transfer(of(TransferKind::credit, 100, "k"));
  ASSERT_TRUE(store->ledger().transfer(of(TransferKind::debit, 30, "other")));
  store->commit();
  reopen();
  const Transferred again = *store->ledger().transfer(of(TransferKind::credit, 100, "k"));
  EXPECT_TRUE(again.repeated);
  EXPECT_EQ(again.entry, first.entry);
  EXPECT_EQ(again.balance, Chips{100});
  for (const Transfer& other :
       {of(TransferKind::credit, 0, "k"), of(TransferKind::debit, 100, "k")}) {
    EXPECT_EQ(store->ledger().transfer(other).error(), TransferRefusal::key_conflict);
  }
  EXPECT_EQ(store->ledger().wallet("ann", "play"), Chips{70});
}

TEST_F(Accounts, NoBalancePassesWhatABrowserHolds) {
  Ledger& ledger = store->ledger();
  const auto is_too_many = [&](const Transfer& transfer) {
    return ledger.transfer(transfer).error() == TransferRefusal::too_many_chips;
  };
  EXPECT_TRUE(is_too_many(of(TransferKind::credit, newest)));
  ASSERT_TRUE(ledger.transfer(of(TransferKind::grant, max_chips.value)));
  EXPECT_TRUE(is_too_many(of(TransferKind::credit, 1)));
  ASSERT_TRUE(ledger.transfer(of(TransferKind::debit, max_chips.value)));
  EXPECT_TRUE(is_too_many(of(TransferKind::grant, 1)));
}

TEST_F(Accounts, RakeIsReportedByDayAndTable) {
  constexpr std::chrono::days day{1};
  open_table("main");
  ASSERT_TRUE(store->ledger().transfer(of(TransferKind::grant, 100)));
  ASSERT_TRUE(store->ledger().transfer(of(TransferKind::buy_in, 100)));
  for (const int days : {0, 0, 1, 2}) {
    Transfer rake = of(TransferKind::rake, 4);
    rake.time += day * days;
    ASSERT_TRUE(store->ledger().transfer(rake));
  }
  const std::vector<RakeDay> report = store->ledger().rake(noon + Millis{1}, noon + day);
  ASSERT_EQ(report.size(), 2);
  EXPECT_EQ(report[0].day + report[0].table_id + report[0].currency, "2027-01-15mainplay");
  EXPECT_EQ(report[0].hands, 2);
  EXPECT_EQ(report[0].rake, Chips{8});
  EXPECT_EQ(report[1].day, "2027-01-16");
}

TEST_F(Audit, ShowsWhereItWasChanged) {
  for (const char* what : {"mute", "kick", "ban"}) {
    store->audit_log().append({noon, "root", what, "ann", "spam"});
  }
  store->commit();
  const Paged<AuditEntry> page = store->audit_log().page(newest, 2);
  EXPECT_EQ(page.items.at(0).event.what, "ban");
  EXPECT_EQ(store->audit_log().page(page.next.value(), 2).items.at(0).event.what, "mute");
  EXPECT_EQ(store->audit_log().check().head, page.items[0].hash);
  EXPECT_FALSE(store->audit_log().check().broken_at);

  ASSERT_EQ(run_sql("DROP TRIGGER audit_log_no_update; UPDATE audit_log SET why = '' WHERE id = 2"),
            "");
  EXPECT_EQ(store->audit_log().check().broken_at, 2);
  EXPECT_EQ(store->audit_log().check().entries, 1);
}

}  // namespace
}  // namespace fairdeal
