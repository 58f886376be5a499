#include "storage/sittings.h"

#include "storage/database.h"

// `sat_row` and `left_row` are places in the history of all tables. They put the hands of a player
// who sits at several in order, with no index entry for each hand.
namespace fairdeal {
namespace {

Sitting read_sitting(Statement& row) {
  Sitting sitting;
  std::int64_t unused_row = 0;
  std::optional<std::int64_t> left_seq;
  row.read(sitting.id, sitting.player, sitting.table, sitting.seat, sitting.address,
           sitting.sat_seq, unused_row, sitting.sat, left_seq, unused_row);
  if (left_seq) sitting.left = Sitting::Left{*left_seq, row.next<Time>(), row.next<Chips>()};
  return sitting;
}

std::int64_t last_seq_at(Database& database, TableNumber table) {
  return database.number("SELECT max(seq) FROM history WHERE table_number = ?", table);
}

std::int64_t last_history_row(Database& database) {
  return database.number("SELECT max(id) FROM history");
}

}  // namespace

void SittingStore::begin(std::string_view player, TableNumber table, Seat seat,
                         std::string_view address, Time now) {
  database_.begin();
  database_.run(
      "INSERT INTO sittings (player, table_number, seat, address, sat_seq, sat_row, sat) "
      "VALUES (?, ?, ?, ?, ?, ?, ?)",
      player, table, seat, address, last_seq_at(database_, table), last_history_row(database_),
      now);
}

void SittingStore::end(std::string_view player, TableNumber table, Chips stack, Time now) {
  database_.begin();
  database_.run(
      "UPDATE sittings SET left_seq = ?, left_row = ?, left_time = ?, left_stack = ? "
      "WHERE left_seq IS NULL "
      "AND id = (SELECT max(id) FROM sittings WHERE player = ? AND table_number = ?)",
      last_seq_at(database_, table), last_history_row(database_), now, stack, player, table);
}

std::optional<Sitting> SittingStore::last(std::string_view player, TableNumber table) const {
  return database_.first(
      "SELECT * FROM sittings WHERE player = ? AND table_number = ? ORDER BY id DESC", read_sitting,
      player, table);
}

std::vector<Sitting> SittingStore::page(std::int64_t after, int limit) const {
  return database_.all("SELECT * FROM sittings WHERE id > ? ORDER BY id LIMIT ?", read_sitting,
                       after, limit);
}

}  // namespace fairdeal
