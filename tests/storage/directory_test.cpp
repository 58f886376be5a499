#include <algorithm>
#include <bit>
#include <cctype>
#include <future>

#include <fmt/core.h>

#include "fairness/signature.h"
#include "storage/backup.h"
#include "storage/database.h"
#include "storage/schema.h"
#include "tests/storage/stored.h"

namespace fairdeal {
namespace {

namespace fs = std::filesystem;

using Directory = Stored;
using Secrets = Stored;

TEST_F(Directory, KeepsWhatWasCommittedAndNothingElse) {
  const std::string secret = store->signing_secret();
  open_table("kept");
  store->commit();
  open_table("lost");
  reopen();
  EXPECT_TRUE(store->tables().by_id("kept"));
  EXPECT_FALSE(store->tables().by_id("lost"));
  EXPECT_EQ(store->signing_secret(), secret);
  EXPECT_EQ(archive().server_key(), SigningKey(secret).public_key());
}

TEST_F(Directory, RefusesASecondStore) {
  EXPECT_EQ(fault_of([&] { Store second(options, entropy); }), StorageFault::in_use);
}

TEST_F(Directory, IsNotMadeByAReader) {
  EXPECT_EQ(fault_of([&] { Archive reader({temp.path() / "none"}); }), StorageFault::missing);
  EXPECT_FALSE(fs::exists(temp.path() / "none"));
}

TEST_F(Directory, MayHaveAnyName) {
  options.directory = temp.path() / "new/file:a b?mode=ro#'/";
  reopen();
  EXPECT_TRUE(fs::exists(options.directory / "fairdeal.db"));
}

TEST_F(Directory, ASnapshotIsOfOneInstant) {
  const Archive reader = archive();
  reader.snapshot([&] {
    open_table("main");
    store->commit();
    reader.snapshot([&] { EXPECT_FALSE(reader.tables().by_id("main")); });
    EXPECT_FALSE(reader.tables().by_id("main"));
  });
  EXPECT_TRUE(reader.tables().by_id("main"));
}

TEST_F(Directory, TheLogKeepsItsSizeAndReturnsToItAfterALongRead) {
  const TableNumber table = open_table("main");
  const std::int64_t size = store->wal_bytes();
  const auto play = [&] {
    for (int i = 0; i < 100; ++i) {
      append(table, StoredKind::hand);
      store->commit();
    }
    return store->wal_bytes();
  };
  EXPECT_EQ(play(), size);
  archive().snapshot([&] { EXPECT_GT(play(), size); });
  EXPECT_EQ(play(), size);
}

class Refusing : public Stored {
 protected:
  Refusing() {
    const TableNumber table = open_table("main");
    for (int i = 0; i < 200; ++i) append(table, StoredKind::hand);
    store->commit();
    store.reset();
    sound = bytes_of(file);
  }

  void expect_refused(StorageFault fault) {
    const std::string before = bytes_of(file);
    EXPECT_EQ(fault_on_reopening(), fault);
    EXPECT_TRUE(bytes_of(file) == before);
  }

  std::string sound;
};

TEST_F(Refusing, ANewerDatabase) {
  ASSERT_EQ(run_sql("PRAGMA user_version = 99"), "");
  expect_refused(StorageFault::too_new);
  EXPECT_EQ(fault_of([&] { archive(); }), StorageFault::too_new);
}

TEST_F(Refusing, ADatabaseCutShort) {
  for (const std::size_t size : {std::size_t{0}, std::size_t{1}, sound.size() / 2}) {
    write_bytes(file, sound.substr(0, size));
    expect_refused(StorageFault::damaged);
  }
}

TEST_F(Refusing, ADatabaseWithAnyPageOverwritten) {
  for (std::size_t at = 0; at < sound.size(); at += 4'096) {
    write_bytes(file, std::string(sound).replace(at, 4'096, entropy.bytes(4'096)));
    expect_refused(StorageFault::damaged);
  }
}

TEST_F(Refusing, AnotherProgramsDatabase) {
  fs::remove(file);
  ASSERT_EQ(run_sql("CREATE TABLE notes (text)"), "");
  expect_refused(StorageFault::damaged);
}

TEST_F(Refusing, ADatabaseWithoutItsTriggers) {
  ASSERT_EQ(run_sql("DROP TRIGGER history_no_delete"), "");
  expect_refused(StorageFault::damaged);
}

TEST_F(Refusing, AChangedState) {
  ASSERT_EQ(run_sql("UPDATE table_states SET state = randomblob(length(state))"), "");
  expect_refused(StorageFault::damaged);
}

TEST_F(Refusing, ALogWhoseDatabaseIsGoneOrEmpty) {
  const fs::path log = data / "fairdeal.db-wal";
  write_bytes(log, "commits");
  write_bytes(file, "");
  expect_refused(StorageFault::damaged);
  fs::remove(file);
  expect_refused(StorageFault::damaged);
  EXPECT_EQ(bytes_of(log), "commits");
}

TEST_F(Refusing, AKeyThatIsOpenToOthersWrongOrMissing) {
  const fs::path key = key_file_of(data);
  fs::permissions(key, fs::perms::others_read, fs::perm_options::add);
  expect_refused(StorageFault::key);
  fs::permissions(key, fs::perms::others_read, fs::perm_options::remove);
  for (const std::string& text : {entropy.hex(32), entropy.hex(31), std::string()}) {
    write_bytes(key, text);
    expect_refused(StorageFault::key);
  }
  fs::remove(key);
  expect_refused(StorageFault::key);
  EXPECT_FALSE(fs::exists(key));
}

TEST_F(Directory, AMigrationRunsWholeOrNotAtAll) {
  store.reset();
  std::vector<std::string> steps = schema_steps();
  steps.emplace_back("CREATE TABLE notes (text TEXT) STRICT");
  steps.emplace_back("a mistake");
  const auto migrate_to = [&] {
    Database database(file, Access::write);
    check_schema(database, steps);
    migrate(database, steps);
    check_schema(database, steps);
  };
  EXPECT_EQ(fault_of(migrate_to), StorageFault::damaged);
  EXPECT_EQ(run_sql("SELECT * FROM notes"), "no such table: notes");
  steps.pop_back();
  migrate_to();
  EXPECT_EQ(run_sql("SELECT * FROM notes"), "");
  EXPECT_EQ(fault_on_reopening(), StorageFault::too_new);
}

TEST_F(Secrets, AreInNoFile) {
  const std::string seed = entropy.hex(32);
  const TableNumber table = store->tables().add({.id = "main", .invite = "sesame"});
  store->tables().save(table, seed);
  const StoredRow hand = append(table, StoredKind::hand);
  const auto deck = std::bit_cast<std::array<char, deck_size>>(deck_for(hand));
  const std::string token =
      store->players().issue_token(store->players().add({}, entropy).id, noon, entropy);
  store->commit();
  EXPECT_TRUE(any_file_holds(data, hand.text));
  for (const std::string& secret : {seed, token, store->signing_secret(), std::string("sesame"),
                                    std::string(deck.begin(), deck.end())}) {
    EXPECT_FALSE(any_file_holds(data, secret));
  }
}

TEST_F(Secrets, FilesArePrivate) {
  const auto is_private = [](const fs::path& path) {
    return (fs::status(path).permissions() & ~fs::perms::owner_all) == fs::perms::none;
  };
  make_backup(data, temp.path() / "backup");
  for (const auto& entry : fs::recursive_directory_iterator(temp.path())) {
    EXPECT_TRUE(is_private(entry)) << entry;
  }
}

TEST_F(Secrets, TheKeyMayLiveElsewhereAndPassThroughAnEditor) {
  options.directory = temp.path() / "other";
  options.key_file = temp.path() / "keys/key";
  reopen();
  EXPECT_FALSE(fs::exists(key_file_of(options.directory)));
  std::string hex = bytes_of(options.key_file).substr(0, 64);
  for (char& digit : hex) digit = static_cast<char>(std::toupper(digit));
  write_bytes(options.key_file, "\xEF\xBB\xBF" + hex + "\r\n\r\n");
  EXPECT_FALSE(fault_on_reopening());
}

TEST(Vault, OpensOnlyWhatItsKeyEncryptedForThatPlace) {
  const std::string key(Vault::key_bytes, 'k');
  Vault vault(key, std::string(Vault::salt_bytes, 's'));
  const std::string encrypted = vault.encrypt("here", "secret");
  EXPECT_NE(vault.encrypt("here", "secret"), encrypted);
  EXPECT_EQ(Vault(key, "").decrypt("here", encrypted), "secret");
  EXPECT_FALSE(Vault(std::string(Vault::key_bytes, 'x'), "").decrypt("here", encrypted));
  EXPECT_FALSE(vault.decrypt("there", encrypted));
  for (std::size_t i = 0; i < encrypted.size(); ++i) {
    std::string changed = encrypted;
    changed[i] ^= 1;
    EXPECT_FALSE(vault.decrypt("here", changed));
    EXPECT_FALSE(vault.decrypt("here", encrypted.substr(0, i)));
  }
}

class Backup : public Stored {
 protected:
  fs::path backup = temp.path() / "backup";
  TableNumber table = open_table("main");
};

TEST_F(Backup, IsOneFileWithAllThatWasCommitted) {
  const StoredRow head = append(table, StoredKind::hand);
  store->commit();
  append(table, StoredKind::hand);
  const std::int64_t size = make_backup(data, backup);
  EXPECT_EQ(size, fs::file_size(backup / "fairdeal.db"));
  const Archive copy({backup, key_file_of(data)});
  EXPECT_EQ(copy.history().head(table), head);
  EXPECT_EQ(copy.history().deck(table, head.seq), deck_for(head));
  EXPECT_TRUE(copy.is_backup());
  EXPECT_FALSE(archive().is_backup());
  EXPECT_EQ(std::ranges::distance(fs::directory_iterator(backup)), 1);
}

TEST_F(Backup, HoldsEveryRowOfEveryTable) {
  const std::string ann = store->players().add({.name = "Ann"}, entropy).id;
  store->players().issue_token(ann, noon, entropy);
  store->sittings().begin(ann, table, Seat{1}, "192.0.2.1", noon);
  store->tables().journal(table, {});
  store->audit_log().append({noon, "root", "mute", ann, ""});
  for (const TransferKind kind : {TransferKind::grant, TransferKind::buy_in, TransferKind::rake}) {
    ASSERT_TRUE(store->ledger().transfer({kind, ann, table, "play", Chips{5}, noon}));
  }
  for (int i = 0; i < 1'200; ++i) append(table, StoredKind::hand);
  store->commit();
  make_backup(data, backup);
  Database both(file, Access::read);
  both.script("ATTACH '" + (backup / "fairdeal.db").string() + "' AS copy");
  const auto has_rows = [&](const std::string& select) {
    return Statement(both, both.prepare(select).get()).step();
  };
  for (const std::string& name :
       both.all("SELECT name FROM sqlite_schema WHERE type = 'table' AND name <> 'identity'",
                only<std::string>)) {
    EXPECT_TRUE(has_rows("SELECT * FROM copy." + name)) << name;
    EXPECT_FALSE(
        has_rows(fmt::format("SELECT * FROM main.{0} EXCEPT SELECT * FROM copy.{0}", name)))
        << name;
  }
}

TEST_F(Backup, IsOfOneInstantWhileCommitsGoOn) {
  const auto play = [&](int hands) {
    for (int i = 0; i < hands; ++i)
      store->tables().save(table, append(table, StoredKind::hand).hash);
    store->commit();
  };
  play(2'000);
  auto copying = std::async(std::launch::async, [&] { make_backup(data, backup); });
  while (copying.wait_for(Millis{0}) != std::future_status::ready) play(1);
  copying.get();
  options = {temp.path() / "restored", key_file_of(data), true, "", 64};
  copy_backup(backup, options.directory);
  reopen();
  EXPECT_EQ(store->tables().resume().at(0).state, store->history().head(table)->hash);
}

TEST_F(Backup, OfAHistoryWithAGapIsRefused) {
  for (int i = 0; i < 3; ++i) append(table, StoredKind::hand);
  store->commit();
  Database editor(file, Access::write);
  sqlite3_db_config(editor.handle(), SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, nullptr);
  editor.script("DELETE FROM history WHERE seq = 2");
  EXPECT_EQ(fault_of([&] { make_backup(data, backup); }), StorageFault::damaged);
}

TEST_F(Backup, DealsOnlyAfterARestoreHasCommitted) {
  store->commit();
  make_backup(data, backup);
  options.key_file = key_file_of(data);
  for (const bool restore : {false, true}) {
    options.directory = backup;
    options.restore = restore;
    EXPECT_EQ(fault_on_reopening(), StorageFault::backup);
  }
  options.directory = temp.path() / "restored";
  copy_backup(backup, options.directory);
  reopen();
  options.restore = false;
  EXPECT_EQ(fault_on_reopening(), StorageFault::backup);
  options.restore = true;
  reopen();
  store->commit();
  EXPECT_EQ(fault_on_reopening(), StorageFault::backup);
  options.restore = false;
  reopen();
  EXPECT_EQ(store->tables().resume().at(0).state, "state of main");
}

TEST_F(Backup, OverwritesNothing) {
  make_backup(data, backup);
  const std::string first = bytes_of(backup / "fairdeal.db");
  store->commit();
  EXPECT_EQ(fault_of([&] { make_backup(data, backup); }), StorageFault::io);
  EXPECT_EQ(fault_of([&] { copy_backup(backup, data); }), StorageFault::io);
  EXPECT_EQ(fault_of([&] { copy_backup(data, temp.path() / "x"); }), StorageFault::backup);
  EXPECT_TRUE(bytes_of(backup / "fairdeal.db") == first);
}

TEST_F(Backup, OfDamagedDataLeavesNothing) {
  for (int i = 0; i < 200; ++i) append(table, StoredKind::hand);
  store->commit();
  store.reset();
  std::string bytes = bytes_of(file);
  write_bytes(file, bytes.replace(bytes.size() - 4'096, 4'096, entropy.bytes(4'096)));
  EXPECT_EQ(fault_of([&] { make_backup(data, backup); }), StorageFault::damaged);
  EXPECT_TRUE(fs::is_empty(backup));
}

}  // namespace
}  // namespace fairdeal
