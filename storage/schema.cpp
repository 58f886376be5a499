#include "storage/schema.h"

#include <algorithm>

#include <fmt/core.h>

#include "storage/database.h"

namespace fairdeal {
namespace {

constexpr std::int64_t application_id = 0x46'44'45'4C;  // "FDEL"

constexpr const char* first_tables = R"(
CREATE TABLE identity (
  role TEXT NOT NULL,
  server_key TEXT NOT NULL,
  signing_secret BLOB NOT NULL
) STRICT;

CREATE TABLE players (
  number INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  kind TEXT NOT NULL,
  bot INTEGER NOT NULL,
  subject TEXT NOT NULL,
  muted INTEGER NOT NULL,
  banned INTEGER NOT NULL,
  erased INTEGER NOT NULL,
  created INTEGER NOT NULL,
  name TEXT NOT NULL
) STRICT;
CREATE UNIQUE INDEX players_by_subject ON players (subject) WHERE subject <> '';
CREATE INDEX house_bots ON players (number) WHERE kind = 'house_bot';

CREATE TABLE tokens (
  hash TEXT PRIMARY KEY,
  player TEXT NOT NULL REFERENCES players (id),
  issued INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX tokens_by_player ON tokens (player);

CREATE TABLE tables (
  number INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  origin TEXT NOT NULL,
  source TEXT NOT NULL,
  currency TEXT NOT NULL,
  invite_hash TEXT NOT NULL,
  opened INTEGER NOT NULL,
  closed INTEGER,
  close_reason TEXT NOT NULL DEFAULT ''
) STRICT;
CREATE INDEX tables_by_origin ON tables (origin);

CREATE TABLE table_states (
  table_number INTEGER PRIMARY KEY REFERENCES tables,
  last_entry INTEGER NOT NULL,
  state BLOB NOT NULL
) STRICT;

CREATE TABLE journal (
  id INTEGER PRIMARY KEY,
  table_number INTEGER NOT NULL,
  turn INTEGER NOT NULL,
  seat INTEGER NOT NULL,
  action TEXT NOT NULL,
  amount INTEGER NOT NULL,
  timed_out INTEGER NOT NULL,
  time INTEGER NOT NULL
) STRICT;

CREATE TABLE history (
  id INTEGER PRIMARY KEY,
  table_number INTEGER NOT NULL REFERENCES tables,
  seq INTEGER NOT NULL,
  nonce INTEGER NOT NULL,
  rotations INTEGER NOT NULL,
  kind INTEGER NOT NULL,
  time INTEGER NOT NULL,
  hash TEXT NOT NULL,
  deck BLOB NOT NULL,
  text TEXT NOT NULL
) STRICT;
CREATE UNIQUE INDEX history_by_table ON history (table_number, seq);

CREATE TABLE sittings (
  id INTEGER PRIMARY KEY,
  player TEXT NOT NULL,
  table_number INTEGER NOT NULL REFERENCES tables,
  seat INTEGER NOT NULL,
  address TEXT NOT NULL,
  sat_seq INTEGER NOT NULL,
  sat_row INTEGER NOT NULL,
  sat INTEGER NOT NULL,
  left_seq INTEGER,
  left_row INTEGER NOT NULL DEFAULT 9223372036854775807,
  left_time INTEGER,
  left_stack INTEGER
) STRICT;
CREATE INDEX sittings_by_table ON sittings (player, table_number);
CREATE INDEX sittings_by_end ON sittings (player, left_row, sat_row);

CREATE TABLE balances (
  kind TEXT NOT NULL,
  owner TEXT NOT NULL,
  currency TEXT NOT NULL,
  balance INTEGER NOT NULL CHECK (balance >= 0 OR kind IN ('mint', 'operator')),
  PRIMARY KEY (kind, owner, currency)
) STRICT, WITHOUT ROWID;

CREATE TABLE ledger (
  id INTEGER PRIMARY KEY,
  kind TEXT NOT NULL,
  player TEXT NOT NULL,
  table_number INTEGER NOT NULL,
  currency TEXT NOT NULL,
  amount INTEGER NOT NULL CHECK (amount > 0),
  time INTEGER NOT NULL,
  nonce INTEGER NOT NULL,
  key TEXT NOT NULL,
  balance INTEGER NOT NULL
) STRICT;
CREATE INDEX ledger_by_player ON ledger (player) WHERE player <> '';
CREATE UNIQUE INDEX ledger_by_key ON ledger (key) WHERE key <> '';

CREATE TABLE rake_days (
  day INTEGER NOT NULL,
  table_number INTEGER NOT NULL,
  hands INTEGER NOT NULL,
  rake INTEGER NOT NULL,
  PRIMARY KEY (day, table_number)
) STRICT, WITHOUT ROWID;

CREATE TABLE audit_log (
  id INTEGER PRIMARY KEY,
  time INTEGER NOT NULL,
  who TEXT NOT NULL,
  what TEXT NOT NULL,
  detail TEXT NOT NULL,
  why TEXT NOT NULL,
  hash TEXT NOT NULL
) STRICT;
)";

// REPLACE deletes without firing a delete trigger, so an insert that `clashes` is refused too.
std::string append_only(std::string_view table, std::string_view clashes) {
  return fmt::format(R"(
CREATE TRIGGER {0}_no_update BEFORE UPDATE ON {0}
BEGIN SELECT RAISE(FAIL, '{0} is append-only'); END;
CREATE TRIGGER {0}_no_delete BEFORE DELETE ON {0}
BEGIN SELECT RAISE(FAIL, '{0} is append-only'); END;
CREATE TRIGGER {0}_no_replace BEFORE INSERT ON {0}
WHEN EXISTS (SELECT 1 FROM {0} WHERE id = NEW.id) OR EXISTS (SELECT 1 FROM {0} WHERE {1})
BEGIN SELECT RAISE(FAIL, '{0} is append-only'); END;
)",
                     table, clashes);
}

std::vector<std::pair<std::string, std::string>> definitions_in(Database& database) {
  return database.all("SELECT name, sql FROM sqlite_schema ORDER BY name", [](Statement& row) {
    return std::pair{row.next<std::string>(), row.next<std::string>()};
  });
}

}  // namespace

const std::vector<std::string>& schema_steps() {
  static const std::vector<std::string> steps{
      first_tables + append_only("history", "table_number = NEW.table_number AND seq >= NEW.seq") +
          append_only("ledger", "key = NEW.key AND key <> ''") + append_only("audit_log", "FALSE"),
  };
  return steps;
}

void check_schema(Database& database, std::span<const std::string> steps) {
  const std::int64_t version = database.number("PRAGMA user_version");
  if (database.number("PRAGMA application_id") != application_id || version < 1) {
    database.fail_as_damaged("it is empty, or not a Fairdeal database");
  }
  if (version > std::ssize(steps)) {
    database.fail(
        {StorageFault::too_new,
         fmt::format("The database has schema version {}, and this fairdeal knows only up "
                     "to {}. Use the newer fairdeal that wrote it.",
                     version, steps.size())});
  }
  Database model(":memory:", Access::write);
  migrate(model, steps.first(static_cast<std::size_t>(version)));
  const auto found = definitions_in(database);
  for (const auto& definition : definitions_in(model)) {
    if (!std::ranges::binary_search(found, definition)) {
      database.fail_as_damaged(definition.first + " is missing or changed");
    }
  }
}

void migrate(Database& database, std::span<const std::string> steps) {
  const auto version = static_cast<std::size_t>(database.number("PRAGMA user_version"));
  if (version == steps.size()) return;
  database.begin();
  for (const std::string& step : steps.subspan(version)) database.script(step);
  database.script(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}",
                              application_id, steps.size()));
  database.commit();
}

}  // namespace fairdeal
