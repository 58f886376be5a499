#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/card.h"
#include "engine/seat.h"
#include "proto/time.h"
#include "storage/page.h"
#include "storage/table_number.h"

namespace fairdeal {

class Database;

// These numbers are stored.
enum class StoredKind { open = 0, hand = 1, rotation = 2, voided = 3, close = 4 };

struct StoredRow {
  TableNumber table;
  std::int64_t seq = 0;
  std::int64_t nonce = 0;  // the last one spent, by this row or an earlier one; 0 before any
  StoredKind kind = StoredKind::open;
  Time time{};
  std::string hash;
  std::string text;  // exactly as served, with a canonical body and no newline

  friend bool operator==(const StoredRow&, const StoredRow&) = default;
};

struct StoredHand {
  StoredRow row;                      // a hand or a void
  std::optional<StoredRow> rotation;  // the row that reveals its seed, once there is one
};

struct PlayedHand {
  StoredRow row;
  Seat seat;
  Deck deck;  // secret: give out only the cards of `seat`
};

// Each table's append-only chain.
class HistoryStore {
 public:
  explicit HistoryStore(Database& database) : database_(database) {}

  // `row.seq` must follow the table's last. A hand comes with its deck, which is encrypted.
  void append(const StoredRow& row, const std::optional<Deck>& deck = std::nullopt);

  std::optional<StoredRow> head(TableNumber table) const;
  std::optional<StoredRow> row(TableNumber table, std::int64_t seq) const;
  // In order of seq.
  std::vector<StoredRow> page(TableNumber table, std::int64_t after, int limit) const;
  // Nothing until the hand has ended.
  std::optional<StoredHand> hand(TableNumber table, std::int64_t nonce) const;

  // These two need the key.
  std::optional<Deck> deck(TableNumber table, std::int64_t seq) const;
  // The hands that a player was dealt into, at all tables, newest first.
  Paged<PlayedHand> hands_of(std::string_view player, Cursor before, int limit) const;

 private:
  struct Tip {
    std::int64_t seq = 0;
    std::int64_t rotations = 0;
  };

  Tip read_tip(TableNumber table) const;

  Database& database_;
  std::map<TableNumber, Tip> tips_;  // of the open chains that this connection has added to
};

}  // namespace fairdeal
