#pragma once

#include <string>

#include "proto/replay.h"

namespace fairdeal {

// Indented lines that tell the hand as far as it was played, safe to print on a terminal.
std::string account_of(const PhhHand& hand, const Replay& replay);

// A clause on how the file's finishing stacks differ from the replay's, if it has any and they do.
std::optional<std::string> find_difference(const PhhHand& hand, const Outcome& outcome);

}  // namespace fairdeal
