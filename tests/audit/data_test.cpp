#include <fstream>

#include <sqlite3.h>

#include "cli/audit/audit.h"
#include "storage/store.h"
#include "tests/audit/auditing.h"
#include "tests/support/temp_directory.h"

namespace fairdeal {
namespace {

// A data directory with one table, whose books a test keeps by hand.
class DataAudit : public testing::Test {
 protected:
  DataAudit() {
    std::get<OpenRecord>(table_.records[0].details).server_key = key_.public_key();
    store_rows();
    for (const Sitter& sitter : table_.sitters) {
      const std::string player = HistoryMaker::player_in(sitter.seat);
      pay({.kind = TransferKind::grant, .player = player, .amount = Chips{100'000}});
      pay({TransferKind::buy_in, player, number_, {}, sitter.stack});
      store_.sittings().begin(player, number_, sitter.seat, "", {});
    }
  }

  void pay(Transfer transfer) {
    transfer.currency = "play";
    ASSERT_TRUE(store_.ledger().transfer(transfer));
  }

  void top_up(Sitter& sitter, Chips amount) {
    pay({TransferKind::top_up, HistoryMaker::player_in(sitter.seat), number_, {}, amount});
    sitter.stack += amount;
  }

  void leave(Sitter& sitter, Chips paid) {
    const std::string player = HistoryMaker::player_in(sitter.seat);
    pay({TransferKind::cash_out, player, number_, {}, paid});
    store_.sittings().end(player, number_, paid, {});
    sitter.sitting_out = true;
  }

  void play(int hands, bool book_rake = true) {
    for (int i = 0; i < hands; ++i) {
      for (Sitter& sitter : table_.sitters) {
        if (!sitter.sitting_out && sitter.stack < Chips{20}) top_up(sitter, Chips{150});
      }
      const auto& hand = std::get<HandRecord>(table_.play(1).records.back().details);
      if (book_rake) pay({TransferKind::rake, "", number_, {}, hand.rake, {}, hand.nonce});
      store_rows();
    }
  }

  void store_rows() {
    while (head_.seq < std::ssize(table_.records)) {
      const Record& record = table_.records[head_.seq];
      const Row row = next_row(head_, record, key_);
      head_ = row.head();
      const auto kind = static_cast<StoredKind>(record.kind());
      store_.history().append({number_, row.seq, row.seq - 1, kind, {}, row.hash, json_text(row)},
                              kind == StoredKind::hand ? std::optional(Deck{}) : std::nullopt);
    }
  }

  AuditReport audit(const AuditRequest& request = {}) {
    store_.commit();
    return audit_data(folder_.path() / "data", request);
  }

  void run_sql(const char* sql) {
    store_.commit();
    sqlite3* database = nullptr;
    ASSERT_EQ(sqlite3_open((folder_.path() / "data/fairdeal.db").c_str(), &database), SQLITE_OK);
    EXPECT_EQ(sqlite3_exec(database, sql, nullptr, nullptr, nullptr), SQLITE_OK);
    sqlite3_close(database);
  }

  Sitter& richest() { return *std::ranges::max_element(table_.sitters, {}, &Sitter::stack); }

  TempDirectory folder_;
  SeededEntropy entropy_;
  Store store_{{.directory = folder_.path() / "data", .checkpoint_pages = 64}, entropy_};
  SigningKey key_{store_.signing_secret()};
  TableNumber number_ = store_.tables().add({.id = "main", .origin = "main", .currency = "play"});
  HistoryMaker table_{Mode::sealed};
  ChainHead head_;
};

TEST_F(DataAudit, PassesHonestBooks) {
  play(20);
  Sitter& sitter = richest();
  leave(sitter, sitter.stack);
  play(20);
  top_up(table_.sitters[sitter.seat.number % 6], Chips{7});
  const AuditReport report = audit();
  ASSERT_EQ(verdict(report), "passed");
  EXPECT_EQ(report.hands().proved, 40);
  const CurrencyReport& chips = report.ledger->currencies.at("play");
  EXPECT_EQ(chips.issued, Chips{600'000});
  EXPECT_GT(chips.rake, no_chips);
  EXPECT_EQ(chips.in_wallets + chips.on_tables + chips.rake, chips.issued);
}

TEST_F(DataAudit, CatchesChipsThatAppearBetweenHands) {
  play(5);
  richest().stack += Chips{1};
  play(5);
  EXPECT_THAT(verdict(audit()), testing::AllOf(testing::StartsWith("ledger at 7: Seat"),
                                               HasSubstr("the ledger do not give")));
}

TEST_F(DataAudit, CatchesAShortCashOut) {
  play(5);
  leave(richest(), richest().stack - Chips{3});
  EXPECT_THAT(verdict(audit()), HasSubstr("3 of their chips were not paid out"));
}

TEST_F(DataAudit, CatchesALongCashOut) {
  play(5);
  leave(richest(), richest().stack + Chips{3});
  EXPECT_THAT(verdict(audit()), HasSubstr("cashed out 3 more than their stack"));
}

TEST_F(DataAudit, CatchesRakeThatIsNotBooked) {
  play(10, false);
  EXPECT_THAT(verdict(audit()), HasSubstr("and the ledger books 0"));
}

TEST_F(DataAudit, CatchesRakeThatNoHandPaid) {
  play(2);
  pay({TransferKind::rake, "", number_, {}, Chips{4}, {}, 99});
  EXPECT_THAT(verdict(audit()), HasSubstr("books 4 of rake that no hand paid"));
}

TEST_F(DataAudit, CatchesAnEditedBalanceAndStillChecksTheHands) {
  play(2);
  run_sql("UPDATE balances SET balance = balance + 1 WHERE owner = 'p2'");
  const AuditReport report = audit();
  EXPECT_THAT(verdict(report), HasSubstr("The balance of wallet p2 (play)"));
  EXPECT_EQ(report.hands().proved, 2);
}

TEST_F(DataAudit, CatchesAForgedAuditLogEntry) {
  run_sql("INSERT INTO audit_log VALUES (1, 0, 'root', 'credit', '', '', 'no hash')");
  EXPECT_THAT(verdict(audit()), HasSubstr("audit log's chain breaks at entry 1"));
}

TEST_F(DataAudit, CatchesATableThatIsClosedWithoutItsRow) {
  store_.tables().close(number_, "closed", {});
  EXPECT_THAT(verdict(audit()), HasSubstr("The table is closed, and its history says otherwise"));
}

TEST_F(DataAudit, AReceiptProvesThatAWholeTableIsGone) {
  const std::string file = folder_.path() / "receipt.jsonl";
  std::ofstream(file) << signed_rows(HistoryMaker(Mode::csprng, 1, "gone").records, key_)[0];
  const AuditReport report = audit({.receipt_files = {file}});
  ASSERT_THAT(verdict(report), testing::StartsWith("shortened at 1"));
  EXPECT_EQ(report.faults[0].table, "gone");
}

}  // namespace
}  // namespace fairdeal
