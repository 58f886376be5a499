#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/card.h"
#include "engine/result.h"
#include "fairness/proof.h"

// Checking a deal from public values, for the auditor and the bots. Nothing passed in is trusted.
// Which seats were dealt in, and which deck index a card came from, is for the caller to know.
namespace fairdeal {

// Why a proof fails, as a fixed phrase that quotes nothing from it.
using Flaw = std::string_view;

// The proof has the fields of its mode and no others, each well formed, and agrees with itself:
// the table seed follows from the players' seeds, and sealed seeds open their hashes. For a hand
// that was dealt, whether or not it ended.
Result<Done, Flaw> check_form(const HandProof& proof);

// table-seed and per-hand: the deck that the revealed seed gives, if the form is right, the seed
// matches the commitment and the deck matches the deck hash.
Result<Deck, Flaw> rebuild_deck(const HandProof& proof, std::string_view hand_id,
                                std::int64_t nonce, std::string_view server_seed);

// A sealed hand whose leaves are those that the server committed to.
class SealedHand {
 public:
  // Checks the form, the spare deck, the commitment and that the seeds chose this deck to play.
  static Result<SealedHand, Flaw> check(const HandProof& proof);

  // Whether `salt` proves that `card` lay at `deck_index`. Dealing starts from index 51.
  bool proves(std::size_t deck_index, Card card, std::string_view salt) const;

  // The two decks' roots, in committed order. A root seen in two hands is a seed that served twice.
  const std::array<std::string, 2>& roots() const { return roots_; }

 private:
  std::array<std::string, 2> roots_;
  std::vector<std::string> leaves_;  // by deck index
};

}  // namespace fairdeal
