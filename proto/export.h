#pragma once

#include <array>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "proto/record.h"

// Hand histories for other programs, as in docs/exports.md.
namespace fairdeal {

enum class ExportFormat { jsonl, phh, stars, ohh };

constexpr std::array<std::string_view, 4> names_of(ExportFormat) {
  return {"jsonl", "phh", "stars", "ohh"};
}

// The player whom an export is for.
struct Hero {
  Seat seat;
  HoleCards cards;
};

// `seat`, which must have been dealt in, with the cards that `deck` gave it.
Hero hero_of(const HandRecord& hand, Seat seat, const Deck& deck);

// By player id. A player who is missing goes by the id.
using PlayerNames = std::map<std::string, std::string, std::less<>>;

// One hand with the separator that follows it, so that a file is these texts joined. `row` is a
// line of history and `record` its body. The only cards are the record's, which are public, and the
// hero's. A row that is not a hand gives no text, except in `jsonl`, which is `row` itself. Throws
// std::runtime_error if the hand breaks the rules.
std::string export_hand(ExportFormat format, std::string_view row, const Record& record,
                        const std::optional<Hero>& hero, const PlayerNames& names);

}  // namespace fairdeal
