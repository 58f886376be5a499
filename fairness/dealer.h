#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/card.h"
#include "fairness/entropy.h"
#include "fairness/mode.h"
#include "fairness/proof.h"
#include "fairness/seeds.h"

namespace fairdeal {

// All that a dealer must remember across a restart. It is secret: store it encrypted.
struct DealerState {
  Mode mode = Mode::table_seed;
  std::string seed;  // behind the current commitment; in sealed, two seeds end to end
  std::string next_seed;
  bool seeds_closed = false;
  std::string table_seed;        // table-seed: empty until the period's first hand
  std::int64_t first_nonce = 0;  // the hands dealt in this period; 0 before the first
  std::int64_t last_nonce = 0;
  int played = 0;  // sealed: which of the two decks the open hand plays

  friend bool operator==(const DealerState&, const DealerState&) = default;
};

// What the dealt-in players sent for the current commitment, in seat order.
struct PlayerSeeds {
  std::vector<PlayerSeed> seeds;
  std::vector<SeedHash> hashes;  // sealed: the lock's
};

struct Shuffled {
  Deck deck;  // secret
  HandProof proof;
};

// The end of a period in a mode that reveals its seed.
struct Reveal {
  std::string server_seed;
  std::int64_t first_nonce = 0;
  std::int64_t last_nonce = 0;
};

// Makes one table's decks, in any mode. A period goes: close_seeds, deal (again and again in
// table-seed), rotate. The table gathers the players' seeds and decides when each step is due.
class Dealer {
 public:
  Dealer(Mode mode, Entropy& entropy);
  explicit Dealer(DealerState state);

  const DealerState& state() const { return state_; }
  Mode mode() const { return state_.mode; }

  // The commitments. In csprng all three are empty.
  const std::string& seed_hash() const { return seed_hash_; }
  const std::string& next_seed_hash() const { return next_seed_hash_; }
  const std::string& accepting() const { return seeds_closed() ? next_seed_hash_ : seed_hash_; }

  // Empty but in table-seed, from the period's first hand.
  const std::string& table_seed() const { return state_.table_seed; }
  bool seeds_closed() const { return state_.seeds_closed; }
  bool has_dealt() const { return state_.first_nonce != 0; }

  // From now on, players' seeds count toward the next commitment. `deal` closes them too.
  void close_seeds() { state_.seeds_closed = true; }

  // Only a period's first hand uses `players`, and only csprng uses `entropy`. Nonces must rise,
  // and a period of one hand must be rotated before the next deal.
  Shuffled deal(std::string_view hand_id, std::int64_t nonce, PlayerSeeds players,
                Entropy& entropy);

  // The mode and commitments alone: what can be said of a hand that was voided before its deal.
  HandProof commitments() const;

  // Sealed, between `deal` and `rotate`: proves `card`, so it goes only to who may see the card.
  std::string salt(Card card) const;

  // Ends the period, whose seeds must have closed: replacing an unused seed would be a re-roll.
  // Gives the seed to publish, if the mode reveals one.
  std::optional<Reveal> rotate(Entropy& entropy);

 private:
  Deck deal_sealed(PlayerSeeds& players, HandProof& proof);

  DealerState state_;
  std::string seed_hash_;
  std::string next_seed_hash_;
  Deck played_order_{};  // sealed: the open hand's deck, in committed order
};

}  // namespace fairdeal
