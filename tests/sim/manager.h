#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "storage/store.h"
#include "tests/sim/client.h"
#include "tests/sim/town.h"

namespace fairdeal::sim {

// The room's operator, who writes its config, runs its wallet and meddles now and then.
class Manager {
 public:
  explicit Manager(Town& town);

  // As of the last batch that was released.
  const RoomSettings& settings() const { return settings_; }

  // Adds to the open batch.
  void wake(Room& room, Store& store, const std::vector<Client>& clients);
  void note_release();
  void note_crash() { next_settings_.reset(); }

  // Repeats the last payment if it got no answer.
  void retry_payment(Room& room, Store& store);
  // Throws BrokenPromise unless the ledger holds each payment exactly once.
  void check_payments(const Ledger& ledger) const;

 private:
  TableSettings new_table();
  TableSettings changed(TableSettings settings);
  void meddle(Room& room, Store& store, const Client& client);
  void reconfigure(Room& room);

  Town& town_;
  RoomSettings settings_;
  std::optional<RoomSettings> next_settings_;
  std::int64_t tables_ = 0;
  std::int64_t payments_ = 0;
  std::optional<Transfer> unanswered_;
  Chips answer_;  // what that payment brought in, by the open batch
  Chips paid_in_;
};

}  // namespace fairdeal::sim
