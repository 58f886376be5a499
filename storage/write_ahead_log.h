#pragma once

#include <cstdint>

struct sqlite3_file;

namespace fairdeal {

class Database;

// Keeps commits quick. The log's file is written out in advance and then reused, as a sync costs
// far less when the file does not grow. Only the writing connection checkpoints: SQLite 3.40 can
// lose a commit that races with another connection's checkpoint.
class WriteAheadLog {
 public:
  // Makes all that recovery found durable. A checkpoint comes after each `pages` pages.
  WriteAheadLog(Database& database, int pages);
  WriteAheadLog(const WriteAheadLog&) = delete;
  WriteAheadLog& operator=(const WriteAheadLog&) = delete;
  // Unless the database has failed, closing it will fold the log into it.
  ~WriteAheadLog();

  void after_commit();
  std::int64_t bytes() const;

 private:
  sqlite3_file& file() const;
  bool checkpoint(int mode);
  void write_again();
  void renew();
  void sync();

  Database& database_;
  int pages_;
  std::int64_t reserved_bytes_;
  int written_ = 0;  // pages in the log
  int tried_at_ = 0;
};

}  // namespace fairdeal
