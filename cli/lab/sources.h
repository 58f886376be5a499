#pragma once

#include <functional>
#include <string>

#include "engine/card.h"
#include "fairness/entropy.h"
#include "fairness/mode.h"

// What the lab puts to the test. A source keeps a reference to its entropy.
namespace fairdeal {

using DeckSource = std::function<Deck()>;

// Each call gives a few more kilobytes.
using ByteSource = std::function<std::string()>;

// The decks of one table, from the Dealer that the daemon uses. Its players send the same seeds
// every time, so all the randomness under test is the server's.
DeckSource dealt_decks(Mode mode, Entropy& entropy);

// The bytes that a mode's shuffles draw on, with server seeds replaced as often as in play.
ByteSource raw_bytes(Mode mode, Entropy& entropy);

}  // namespace fairdeal
