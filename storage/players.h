#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/names.h"
#include "proto/time.h"

namespace fairdeal {

class Database;
class Entropy;

enum class PlayerKind { guest, account, house_bot };

constexpr auto names_of(PlayerKind) {
  return std::to_array<std::string_view>({"guest", "account", "house_bot"});
}

// What an erased name reads as.
inline constexpr std::string_view erased_name = "Anonymous";

struct StoredPlayer {
  std::string id;  // 16 random hex digits
  std::string name;
  PlayerKind kind = PlayerKind::guest;
  bool bot = false;     // by its own word, or a house bot
  std::string subject;  // the `sub` of the operator's JWT, if any
  bool muted = false;
  bool banned = false;
  bool erased = false;  // `name` is `erased_name`, and a sign-in should not bring the old one back
  Time created{};

  friend bool operator==(const StoredPlayer&, const StoredPlayer&) = default;
};

class PlayerStore {
 public:
  explicit PlayerStore(Database& database) : database_(database) {}

  // Returns `player` with its new id. A subject must not be in use.
  StoredPlayer add(StoredPlayer player, Entropy& entropy);
  void rename(std::string_view id, std::string_view name);
  void set_muted(std::string_view id, bool muted);
  void set_banned(std::string_view id, bool banned);
  // The next commit also overwrites the name in the database's files.
  void erase_name(std::string_view id);

  // A new secret that signs the player in. Only its hash is kept.
  std::string issue_token(std::string_view id, Time now, Entropy& entropy);
  // Returns how many the player had.
  int revoke_tokens(std::string_view id);

  std::optional<StoredPlayer> by_id(std::string_view id) const;
  std::optional<StoredPlayer> by_token(std::string_view token) const;
  std::optional<StoredPlayer> by_subject(std::string_view subject) const;
  // `reference` is a player's id, or "sub:" and the subject of their JWT.
  std::optional<StoredPlayer> by_reference(std::string_view reference) const;
  std::vector<StoredPlayer> house_bots() const;
  // Those whose id or subject is `text` or whose name holds it in any ASCII case, newest first. It
  // reads every player, so call it off the game thread.
  std::vector<StoredPlayer> search(std::string_view text, int limit) const;

 private:
  Database& database_;
};

}  // namespace fairdeal
