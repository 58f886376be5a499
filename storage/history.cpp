#include "storage/history.h"

#include <algorithm>
#include <bit>

#include <fmt/core.h>

#include "engine/invariant.h"
#include "storage/database.h"

// History has one index, as each costs a page for every hand. A row's id, nonce and count of
// rotations all rise along a chain, so bisection finds a row by any of them.
namespace fairdeal {
namespace {

constexpr Sql id_at = "SELECT id FROM history WHERE table_number = ? AND seq = ?";
constexpr Sql nonce_at = "SELECT nonce FROM history WHERE table_number = ? AND seq = ?";
constexpr Sql rotations_at = "SELECT rotations FROM history WHERE table_number = ? AND seq = ?";

// The rows with `after < seq <= last`.
struct Stretch {
  TableNumber table;
  std::int64_t after = 0;
  std::int64_t last = 0;
};

// The first seq whose `column` is at least `value`, or the one past the stretch.
std::int64_t first_reaching(Database& database, Stretch stretch, Sql column, std::int64_t value) {
  while (stretch.after < stretch.last) {
    const std::int64_t middle = stretch.after + (stretch.last - stretch.after + 1) / 2;
    if (database.number(column, stretch.table, middle) < value) {
      stretch.after = middle;
    } else {
      stretch.last = middle - 1;
    }
  }
  return stretch.after + 1;
}

std::string deck_label(TableNumber table, std::int64_t seq) {
  return fmt::format("the deck of table {}, row {}", table.value, seq);
}

StoredRow read_stored_row(Statement& columns) {
  StoredRow row;
  columns.read(row.table, row.seq, row.nonce);
  row.kind = static_cast<StoredKind>(columns.next<std::int64_t>());
  columns.read(row.time, row.hash, row.text);
  return row;
}

struct FoundHand {
  Cursor id = 0;
  TableNumber table;
  std::int64_t seq = 0;
  Seat seat;
};

// Keeps the newest hands of one player, from stretches that may overlap in time.
class NewestHands {
 public:
  NewestHands(Database& database, std::string_view player, std::size_t wanted)
      : database_(database), mention_(fmt::format(R"("player":"{}")", player)), wanted_(wanted) {}

  bool wants(Cursor id) const { return hands_.size() < wanted_ || id > hands_.back().id; }
  const std::vector<FoundHand>& hands() const { return hands_; }

  void search(Stretch stretch, Seat seat) {
    // A seated player who sat a hand out is not named in its row.
    database_.each(
        "SELECT id, seq, kind = 1 AND instr(text, ?) FROM history "
        "WHERE table_number = ? AND seq > ? AND seq <= ? ORDER BY seq DESC",
        [&](Statement& row) {
          const FoundHand hand{row.next<Cursor>(), stretch.table, row.next<std::int64_t>(), seat};
          if (!wants(hand.id)) return false;
          if (row.next<bool>()) keep(hand);
          return true;
        },
        mention_, stretch.table, stretch.after, stretch.last);
  }

 private:
  void keep(const FoundHand& hand) {
    hands_.insert(std::ranges::upper_bound(hands_, hand.id, std::greater{}, &FoundHand::id), hand);
    if (hands_.size() > wanted_) hands_.pop_back();
  }

  Database& database_;
  std::string mention_;
  std::size_t wanted_;
  std::vector<FoundHand> hands_;
};

}  // namespace

void HistoryStore::append(const StoredRow& row, const std::optional<Deck>& deck) {
  database_.begin();
  const auto [place, is_new] = tips_.try_emplace(row.table);
  Tip& tip = place->second;
  if (is_new) tip = read_tip(row.table);
  INVARIANT(row.seq == tip.seq + 1);
  tip = {row.seq, tip.rotations + (row.kind == StoredKind::rotation ? 1 : 0)};
  std::string encrypted;
  if (deck) {
    const auto bytes = std::bit_cast<std::array<char, deck_size>>(*deck);
    encrypted =
        database_.vault().encrypt(deck_label(row.table, row.seq), {bytes.data(), deck_size});
  }
  database_.run("INSERT OR FAIL INTO history VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row.table,
                row.seq, row.nonce, tip.rotations, static_cast<std::int64_t>(row.kind), row.time,
                row.hash, Blob{encrypted}, row.text);
  if (row.kind == StoredKind::close) tips_.erase(place);
}

HistoryStore::Tip HistoryStore::read_tip(TableNumber table) const {
  const auto read = [](Statement& row) {
    return Tip{row.next<std::int64_t>(), row.next<std::int64_t>()};
  };
  return database_
      .first("SELECT seq, rotations FROM history WHERE table_number = ? ORDER BY seq DESC", read,
             table)
      .value_or(Tip{});
}

std::optional<StoredRow> HistoryStore::head(TableNumber table) const {
  return row(table, read_tip(table).seq);
}

std::optional<StoredRow> HistoryStore::row(TableNumber table, std::int64_t seq) const {
  if (seq < 1) return std::nullopt;
  std::vector<StoredRow> rows = page(table, seq - 1, 1);
  if (rows.empty() || rows[0].seq != seq) return std::nullopt;
  return std::move(rows[0]);
}

std::vector<StoredRow> HistoryStore::page(TableNumber table, std::int64_t after, int limit) const {
  return database_.all(
      "SELECT table_number, seq, nonce, kind, time, hash, text FROM history "
      "WHERE table_number = ? AND seq > ? ORDER BY seq LIMIT ?",
      read_stored_row, table, after, limit);
}

std::optional<StoredHand> HistoryStore::hand(TableNumber table, std::int64_t nonce) const {
  const std::int64_t last = read_tip(table).seq;
  std::optional<StoredRow> found =
      row(table, first_reaching(database_, {table, 0, last}, nonce_at, nonce));
  if (!found || found->nonce != nonce || found->seq > last) return std::nullopt;
  if (found->kind != StoredKind::hand && found->kind != StoredKind::voided) return std::nullopt;
  const std::int64_t rotations = database_.number(rotations_at, table, found->seq);
  const std::int64_t reveal =
      first_reaching(database_, {table, found->seq, last}, rotations_at, rotations + 1);
  return StoredHand{std::move(*found), reveal <= last ? row(table, reveal) : std::nullopt};
}

std::optional<Deck> HistoryStore::deck(TableNumber table, std::int64_t seq) const {
  const auto encrypted = database_.first(
      "SELECT deck FROM history WHERE table_number = ? AND seq = ? AND length(deck) > 0",
      only<std::string>, table, seq);
  if (!encrypted) return std::nullopt;
  const std::string bytes = database_.decrypt(deck_label(table, seq), *encrypted);
  Deck cards;
  for (std::size_t i = 0; i < deck_size; ++i) cards[i] = {static_cast<std::uint8_t>(bytes[i])};
  return cards;
}

Paged<PlayedHand> HistoryStore::hands_of(std::string_view player, Cursor before, int limit) const {
  NewestHands newest_hands(database_, player, static_cast<std::size_t>(std::max(limit, 0)) + 1);
  database_.each(
      "SELECT left_row, table_number, sat_seq, left_seq, seat FROM sittings "
      "WHERE player = ? AND sat_row < ? ORDER BY left_row DESC",
      [&](Statement& sitting) {
        const auto left_row = sitting.next<Cursor>();
        if (!newest_hands.wants(left_row)) return false;
        Stretch stretch{sitting.next<TableNumber>(), sitting.next<std::int64_t>()};
        const auto left_seq = sitting.next<std::optional<std::int64_t>>();
        stretch.last = left_seq ? *left_seq : read_tip(stretch.table).seq;
        if (left_row >= before)
          stretch.last = first_reaching(database_, stretch, id_at, before) - 1;
        newest_hands.search(stretch, sitting.next<Seat>());
        return true;
      },
      player, before);
  const Paged<FoundHand> found = page_of(newest_hands.hands(), limit, &FoundHand::id);
  Paged<PlayedHand> played{{}, found.next};
  for (const FoundHand& each : found.items) {
    const std::optional<Deck> cards = deck(each.table, each.seq);
    if (!cards) database_.fail_as_damaged(deck_label(each.table, each.seq) + " is missing");
    played.items.push_back({row(each.table, each.seq).value(), each.seat, *cards});
  }
  return played;
}

}  // namespace fairdeal
