#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>

#include "engine/game.h"

namespace fairdeal {

// The button and the small blind may be dead: on a seat that is not dealt in. Heads-up they are
// the same seat.
struct Positions {
  Seat button;
  Seat small_blind;
  Seat big_blind;

  friend constexpr bool operator==(Positions, Positions) = default;
};

// A player who comes in by posting has a `big_blind` post too. `dead` is a missed small blind.
enum class PostKind { ante, small_blind, big_blind, straddle, dead };

constexpr std::array<std::string_view, 5> names_of(PostKind) {
  return {"ante", "small_blind", "big_blind", "straddle", "dead"};
}

struct Post {
  Seat seat;
  PostKind kind = PostKind::ante;
  Chips amount;  // as paid, so less than the rules ask from a short stack, but never 0

  friend constexpr bool operator==(Post, Post) = default;
};

using Posts = FixedList<Post, 3 * max_seats>;

struct SeatStack {
  Seat seat;
  Chips stack;

  friend constexpr bool operator==(SeatStack, SeatStack) = default;
};

// How a hand starts.
struct Lineup {
  Positions positions;
  PerSeat<SeatStack> players;  // those dealt in, in seat order, before posting
  Posts posts;

  friend bool operator==(const Lineup&, const Lineup&) = default;
};

// A newcomer owes the big blind.
enum class BlindOwed { none, small_blind, big_blind };

constexpr std::array<std::string_view, 3> names_of(BlindOwed) {
  return {"none", "small_blind", "big_blind"};
}

// An occupied seat, as far as the blinds care.
struct Sitter {
  Seat seat;
  Chips stack;
  bool sitting_out = false;          // a seat without chips counts as sitting out too
  bool waits_for_big_blind = false;  // rather than post; matters only while the big blind is owed
  BlindOwed owes = BlindOwed::none;
  bool straddles = false;  // wants to, at a table that allows it
};

struct NextHand {
  Lineup lineup;
  PerSeat<BlindOwed> owed;  // what each sitter owes once this hand is dealt, in the order given
};

// Moves the blinds by the dead-button rule. `last` is the last hand's, or nothing at a new table;
// `stopped` says that play has stopped since. `sitters` are in seat order. There is a hand whenever
// two of them are active: not sitting out, and with chips.
std::optional<NextHand> next_hand(const Rules& rules, std::optional<Positions> last, bool stopped,
                                  std::span<const Sitter> sitters);

// The big blind of the hand that `next_hand` would give.
std::optional<Seat> next_big_blind(std::optional<Positions> last, std::span<const Sitter> sitters);

// A sentence on why `next_hand` cannot have given `lineup`, or nothing if it can. It takes any
// input and checks the rules too, so a `Hand` can be built from whatever passes.
std::optional<std::string_view> find_flaw(const Rules& rules, const Lineup& lineup);

}  // namespace fairdeal
