#pragma once

#include <algorithm>
#include <cstdint>

#include "fairness/entropy.h"
#include "fairness/signature.h"
#include "server/table/outbox.h"
#include "server/table/roster.h"
#include "storage/store.h"

namespace fairdeal {

// What all tables of a room share.
struct House {
  House(Store& disk, Entropy& randomness, Time end_of_grace)
      : store(disk),
        entropy(randomness),
        key(disk.signing_secret()),
        roster(disk.players()),
        grace_ends(end_of_grace) {}

  // Moves chips into or out of a wallet, and tells its owner. False if the ledger refuses.
  bool transfer(const Player& player, Transfer transfer);
  bool mint(const Player& player, TransferKind kind, Chips play_chips, Time now);
  void tell_balances(const Player& player);

  // No clock runs out before those who were cut off by a restart can be back.
  Time after_grace(Time time) const { return std::max(time, grace_ends); }

  Store& store;
  Entropy& entropy;
  SigningKey key;
  Roster roster;
  Outbox outbox;
  Time grace_ends;

  bool chat = true;
  bool draining = false;
  Millis private_table_idle{};

  std::int64_t hands = 0;  // since the process began
  std::int64_t actions = 0;
};

}  // namespace fairdeal
