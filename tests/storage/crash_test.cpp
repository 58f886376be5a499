#include "tests/storage/stored.h"
#include "tests/support/faulty_disk.h"

namespace fairdeal {
namespace {

class Crash : public Stored {
 protected:
  Crash() {
    table = open_table("main");
    store->commit();
    options.vfs = FaultyDisk::name;
    reopen();
  }

  void TearDown() override { store.reset(); }  // before its disk

  // Commits a row and a state that names it, until the disk fails.
  void write_until_failure() {
    for (;;) {
      const StoredRow row = append(table, StoredKind::hand);
      store->tables().save(table, row.hash);
      store->commit();
      told = row;
    }
  }

  void die() {
    disk.halt();
    store.reset();
    disk.mend();
  }

  FaultyDisk disk{1};
  TableNumber table;
  StoredRow told;
};

TEST_F(Crash, AFailedCommitIsNamedAndEndsAllWork) {
  for (const auto& [cause, fault] : {std::pair{DiskFault::full, StorageFault::disk_full},
                                     std::pair{DiskFault::write_error, StorageFault::io},
                                     std::pair{DiskFault::sync_error, StorageFault::io}}) {
    disk.fail_after(0, cause);
    EXPECT_EQ(fault_of([&] { write_until_failure(); }), fault);
    EXPECT_EQ(fault_of([&] { store->commit(); }), fault);
    EXPECT_EQ(fault_of([&] { store->tables().by_id("main"); }), fault);
    EXPECT_FALSE(fault_on_reopening());
  }
}

TEST_F(Crash, NothingThatWasCommittedOrRecoveredIsEverLost) {
  Dice dice(1);
  const auto check = [&] {
    ASSERT_TRUE(told.seq == 0 || store->history().row(table, told.seq) == told);
    told = store->history().head(table).value();
    ASSERT_TRUE(told.seq == 1 || store->tables().resume().at(0).state == told.hash);
  };
  for (int round = 0; round < 600 && !HasFailure(); ++round) {
    SCOPED_TRACE(round);
    die();
    if (dice.one_in(2)) disk.cut_power();
    disk.fail_after(dice.roll(0, dice.one_in(2) ? 30 : 300), DiskFault(dice.roll(0, 3)));
    const auto fault = fault_of([&] {
      reopen();
      check();
      write_until_failure();
    });
    ASSERT_TRUE(fault == StorageFault::io || fault == StorageFault::disk_full);
  }
  EXPECT_GT(told.seq, 1'000);
}

TEST_F(Crash, APowerCutWhileRecoveringFromAFailedSyncHarmsNothing) {
  for (int calls = 0; calls < 60; ++calls) {
    SCOPED_TRACE(calls);
    for (int i = 0; i < 50; ++i) append(table, StoredKind::hand);
    disk.fail_after(3, DiskFault::sync_error);
    ASSERT_TRUE(fault_of([&] { store->commit(); }));
    die();
    disk.fail_after(calls, DiskFault::halt);
    fault_on_reopening();
    die();
    disk.cut_power();
    ASSERT_FALSE(fault_on_reopening());
  }
}

TEST_F(Crash, AnActionCostsOneSyncAndAboutOnePage) {
  constexpr int actions = 50;
  const std::int64_t writes = disk.writes();
  store->tables().journal(table, {});
  store->commit();
  const std::int64_t syncs = disk.syncs();
  for (int turn = 0; turn < actions; ++turn) {
    store->tables().journal(table, {.turn = turn, .time = noon});
    store->commit();
    store->commit();
  }
  EXPECT_EQ(disk.syncs() - syncs, actions);
  EXPECT_LE(disk.writes() - writes, 2 * actions + 3);
}

}  // namespace
}  // namespace fairdeal
