#pragma once

#include <string>
#include <vector>

#include "fairness/proof.h"
#include "server/bots/line.h"

namespace fairdeal::bots {

// One seat's seeds: a fresh one for each commitment, which the deal must then use. The two `on_`
// calls throw Cheated if it does not.
class SeedKeeper {
 public:
  SeedKeeper(Line& line, std::string table) : line_(line), table_(std::move(table)) {}

  void offer(Mode mode, const std::string& commitment);
  void on_lock(const Lock& lock, Seat seat);
  void on_start(const HandProof& proof, Seat seat);  // if the seat is dealt in
  // After a lost connection, offers that were not answered may be made again.
  void forget_requests();
  void clear() { seeds_.clear(); }

 private:
  enum class Stage { drawn, offered, accepted, opened };

  struct Seed {
    std::string commitment;
    std::string value;
    Stage stage = Stage::drawn;
    std::int64_t locked_nonce = 0;
  };

  Seed* find(std::string_view commitment);
  void send(const Seed& seed, bool hashed, Stage once_accepted);

  Line& line_;
  const std::string table_;
  std::vector<Seed> seeds_;
};

}  // namespace fairdeal::bots
