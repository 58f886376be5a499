#include "storage/players.h"

#include "engine/invariant.h"
#include "fairness/entropy.h"
#include "fairness/hash.h"
#include "proto/request.h"
#include "storage/database.h"

namespace fairdeal {
namespace {

constexpr std::size_t player_id_bytes = 8;
constexpr std::size_t token_bytes = 32;

// Rows of one size are overwritten in place. If one grew or shrank, SQLite would move its
// neighbours and leave copies of their names behind, which no erasure would reach.
constexpr std::size_t name_bytes = 4 * max_name_characters;
constexpr char name_padding = '\n';

std::string padded_name(std::string_view name) {
  INVARIANT(name.size() <= name_bytes);
  return std::string(name).append(name_bytes - name.size(), name_padding);
}

StoredPlayer read_player(Statement& row) {
  StoredPlayer player;
  row.next<std::int64_t>();
  row.read(player.id, player.kind, player.bot, player.subject, player.muted, player.banned,
           player.erased, player.created, player.name);
  player.name.resize(player.name.find_last_not_of(name_padding) + 1);
  return player;
}

}  // namespace

StoredPlayer PlayerStore::add(StoredPlayer player, Entropy& entropy) {
  do {
    player.id = entropy.hex(player_id_bytes);
  } while (by_id(player.id));
  database_.run("INSERT INTO players VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)", player.id,
                player.kind, player.bot, player.subject, player.muted, player.banned, player.erased,
                player.created, padded_name(player.name));
  return player;
}

void PlayerStore::rename(std::string_view id, std::string_view name) {
  database_.run("UPDATE players SET name = ?, erased = FALSE WHERE id = ?", padded_name(name), id);
}

void PlayerStore::set_muted(std::string_view id, bool muted) {
  database_.run("UPDATE players SET muted = ? WHERE id = ?", muted, id);
}

void PlayerStore::set_banned(std::string_view id, bool banned) {
  database_.run("UPDATE players SET banned = ? WHERE id = ?", banned, id);
}

void PlayerStore::erase_name(std::string_view id) {
  database_.run("UPDATE players SET name = ?, erased = TRUE WHERE id = ?", padded_name(erased_name),
                id);
  database_.log_holds_erased_text = true;
}

std::string PlayerStore::issue_token(std::string_view id, Time now, Entropy& entropy) {
  std::string token = entropy.hex(token_bytes);
  database_.run("INSERT INTO tokens VALUES (?, ?, ?)", sha256(token), id, now);
  return token;
}

int PlayerStore::revoke_tokens(std::string_view id) {
  return static_cast<int>(database_.run("DELETE FROM tokens WHERE player = ?", id));
}

std::optional<StoredPlayer> PlayerStore::by_id(std::string_view id) const {
  return database_.first("SELECT * FROM players WHERE id = ?", read_player, id);
}

std::optional<StoredPlayer> PlayerStore::by_token(std::string_view token) const {
  return database_.first(
      "SELECT * FROM players WHERE id = (SELECT player FROM tokens WHERE hash = ?)", read_player,
      sha256(token));
}

std::optional<StoredPlayer> PlayerStore::by_reference(std::string_view reference) const {
  constexpr std::string_view mark = "sub:";
  return reference.starts_with(mark) ? by_subject(reference.substr(mark.size())) : by_id(reference);
}

std::optional<StoredPlayer> PlayerStore::by_subject(std::string_view subject) const {
  return database_.first("SELECT * FROM players WHERE subject = ? AND subject <> ''", read_player,
                         subject);
}

std::vector<StoredPlayer> PlayerStore::house_bots() const {
  return database_.all("SELECT * FROM players WHERE kind = 'house_bot' ORDER BY number",
                       read_player);
}

std::vector<StoredPlayer> PlayerStore::search(std::string_view text, int limit) const {
  return database_.all(
      "SELECT * FROM players WHERE id = ?1 OR subject = ?1 OR instr(lower(rtrim(name, char(10))), "
      "lower(?1)) "
      "ORDER BY number DESC LIMIT ?2",
      read_player, text, limit);
}

}  // namespace fairdeal
