#include "server/room/reception.h"

#include <chrono>

namespace fairdeal {
namespace {

// So that a flood of bad tokens cannot fill the disk: 1,000 at once, then 10 a second.
constexpr Millis failure_interval{100};
constexpr int failure_burst = 1'000;

constexpr std::chrono::minutes guest_window{1};
constexpr int broke_share = 10;

}  // namespace

Answer<Reception::Admitted> Reception::admit(const op::Hello& hello, const Viewer& viewer,
                                             Time now) {
  const Refused second_player{ErrorCode::bad_request, "This connection is signed in already."};
  if (viewer.player &&
      (hello.identity ? hello.identity->subject != viewer.player->subject : !hello.name.empty())) {
    return second_player;
  }
  if (!hello.name.empty()) return admit_guest(hello, viewer.address, now);

  const std::optional<StoredPlayer> stored = hello.identity
                                                 ? account_of(*hello.identity, now)
                                                 : house_.store.players().by_token(hello.token);
  if (!stored || stored->banned) {
    const std::string flaw = hello.flaw.empty() ? "That token is not valid." : hello.flaw;
    if (failures_.allows(now, failure_interval, failure_burst * failure_interval)) {
      house_.store.audit_log().append({now, viewer.address, "failed_sign_in",
                                       stored ? stored->id : "", stored ? "banned" : flaw});
    }
    return stored ? Refused{ErrorCode::forbidden, "You are banned from this room."}
                  : Refused{ErrorCode::unauthorized, flaw};
  }
  if (viewer.player && viewer.player->id != stored->id) return second_player;
  if (stored->kind == PlayerKind::guest && !settings_.guests) {
    return Refused{ErrorCode::unauthorized, "This room takes no guests."};
  }
  return Admitted{house_.roster.adopt(*stored), hello.token};
}

Answer<Reception::Admitted> Reception::admit_guest(const op::Hello& hello,
                                                   const std::string& address, Time now) {
  if (!settings_.guests) return Refused{ErrorCode::unauthorized, "This room takes no guests."};
  if (!may_add_guest(address, now)) {
    return Refused{ErrorCode::rate_limited, "Too many new guests have come from your address."};
  }
  PlayerStore& players = house_.store.players();
  const PlayerRef guest = house_.roster.adopt(
      players.add({.name = hello.name, .bot = hello.bot, .created = now}, house_.entropy));
  house_.mint(*guest, TransferKind::grant, settings_.guest_chips, now);
  return Admitted{guest, players.issue_token(guest->id, now, house_.entropy)};
}

StoredPlayer Reception::account_of(const Identity& identity, Time now) {
  PlayerStore& players = house_.store.players();
  if (std::optional<StoredPlayer> known = players.by_subject(identity.subject)) {
    if (!known->erased && !known->banned && !identity.name.empty() &&
        identity.name != known->name) {
      known->name = identity.name;
      players.rename(known->id, known->name);
    }
    return *known;
  }
  StoredPlayer account = players.add({.name = identity.name.empty() ? "Player" : identity.name,
                                      .kind = PlayerKind::account,
                                      .subject = identity.subject,
                                      .created = now},
                                     house_.entropy);
  if (settings_.guests) {
    house_.mint(*house_.roster.adopt(account), TransferKind::grant, settings_.guest_chips, now);
  }
  return account;
}

bool Reception::may_add_guest(const std::string& address, Time now) {
  if (settings_.guests_per_minute == 0) return true;
  const Pace::Cost interval = Pace::Cost{guest_window} / settings_.guests_per_minute;
  return new_guests_.of(address, now).allows(now, interval, guest_window);
}

Answer<> Reception::refill(const Player& player, Chips staked, Time now) {
  if (!settings_.guests) return Refused{ErrorCode::forbidden, "This room gives no play money."};
  const Chips held = house_.store.ledger().wallet(player.id, play_money) + staked;
  if (held * broke_share >= settings_.guest_chips) {
    return Refused{ErrorCode::illegal_action, "You still have play money."};
  }
  if (house_.mint(player, TransferKind::refill, settings_.guest_chips - held, now)) return Done{};
  return Refused{ErrorCode::limit_reached, "The room holds as much play money as it can."};
}

}  // namespace fairdeal
