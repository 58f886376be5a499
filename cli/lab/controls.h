#pragma once

#include <array>
#include <string_view>

#include "cli/lab/sources.h"
#include "engine/names.h"

namespace fairdeal {

// The classic broken shuffles, there to show that the tests can fail. No table can reach them.
enum class Control { weak_seed, random_sort, modulo, naive_swap };

constexpr std::array<std::string_view, 4> names_of(Control) {
  return {"weak-seed", "random-sort", "modulo", "naive-swap"};
}

DeckSource control_decks(Control control, Entropy& entropy);

}  // namespace fairdeal
