#pragma once

#include <array>
#include <optional>
#include <string>

#include "engine/ranking.h"
#include "proto/record.h"

// The checks of one hand. Each throws a Fault.
namespace fairdeal {

// What a hand's record says of its cards: all that must wait for the deck to be known.
struct CardClaims {
  struct Hole {
    Seat seat;
    HoleCards shown;
    std::optional<HandRank> lost_to;  // for a hand that was mucked at the showdown
  };

  Game game;
  PerSeat<Hole> holes;
  Board board;
};

// What is left to check of a deal, once other rows are at hand.
struct DealClaims {
  std::optional<CardClaims> cards;   // nothing for a void
  std::array<std::string, 2> roots;  // of a sealed deal's decks
};

// Plays the hand again by the rules, and checks as much of its proof as needs no other row.
DealClaims audit_hand(const HandRecord& hand);

// For a hand that was voided, before or after its deal.
DealClaims audit_void(const VoidRecord& voided);

// Whether the hand got as far as a deck.
inline bool was_dealt(const HandProof& proof) { return proof.deck_hash || proof.leaves; }

void audit_cards(const CardClaims& claims, const Deck& deck);

}  // namespace fairdeal
