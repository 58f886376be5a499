#include "server/table/house.h"

#include "proto/event.h"
#include "server/table/settings.h"

namespace fairdeal {

bool House::transfer(const Player& player, Transfer transfer) {
  if (transfer.amount == no_chips) return true;
  transfer.player = player.id;
  if (!store.ledger().transfer(transfer)) return false;
  tell_balances(player);
  return true;
}

bool House::mint(const Player& player, TransferKind kind, Chips play_chips, Time now) {
  return transfer(
      player,
      {.kind = kind, .currency = std::string(play_money), .amount = play_chips, .time = now});
}

void House::tell_balances(const Player& player) {
  if (player.viewers.empty()) return;
  const std::string message = server_message("balances", [&](JsonObject& json) {
    json.field("balances", store.ledger().wallets(player.id));
  });
  for (Viewer* viewer : player.viewers) outbox.send(*viewer, message);
}

}  // namespace fairdeal
