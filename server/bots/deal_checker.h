#pragma once

#include <deque>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "engine/deal.h"
#include "fairness/check.h"
#include "proto/row.h"

namespace fairdeal::bots {

// The server said something that an honest one never says.
struct Cheated : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Holds one table to its word, from what one player is sent. Any call may throw Cheated.
class DealChecker {
 public:
  DealChecker(std::string table, std::string_view server_key);

  void on_head(const Row& head);  // a snapshot's
  // Gives how many deals it has just proved.
  int on_row(const Row& row);
  void on_lock(const Lock& lock, std::string_view signature) const;
  // `commitment` is the one that the table last announced.
  void on_start(std::int64_t nonce, HandProof proof, std::vector<Seat> seats, const Game& game,
                std::string_view commitment);
  void on_hole_cards(Seat seat, const HoleCards& cards, const Salts& salts);
  void on_board(const Board& board, const Salts& new_salts);
  bool awaits_seed() const { return !unproved_.empty(); }

 private:
  struct SeenHand {
    std::int64_t nonce = 0;
    HandProof proof;
    std::vector<Seat> seats;
    DealIndices layout;
    std::map<std::uint8_t, Card> cards;  // by deck index
  };

  void check_signed(const Row& row) const;
  void see(std::uint8_t index, Card card, const Salts& salts);
  int on_hand_end(const HandRecord& record);
  int on_rotation(const RotationRecord& rotation);

  const std::string table_;
  const std::optional<VerifyKey> key_;
  ChainHead head_;
  std::optional<SeenHand> open_;
  std::optional<SealedHand> sealed_;
  std::deque<SeenHand> unproved_;  // until their seed is revealed
};

}  // namespace fairdeal::bots
