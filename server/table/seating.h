#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "proto/refusal.h"
#include "proto/request.h"
#include "server/table/books.h"
#include "server/table/state.h"
#include "server/table/waiting_list.h"

namespace fairdeal {

// Who sits where with how much, and who is dealt in. A refusal changes nothing.
class Seating {
 public:
  Seating(House& house, TableState& state, Books& books)
      : house_(house), state_(state), books_(books) {}

  // Null if there is none. A pointer lasts until somebody sits or is cashed out.
  Occupant* find(const Player& player) const;
  Occupant* find(Seat seat) const;

  Answer<Occupant*> sit(const PlayerRef& player, std::string_view address, const op::Sit& request,
                        Time now);
  // `tend` cashes them out, once they are in no hand.
  static void leave(Occupant& occupant);
  static void sit_out(Occupant& occupant, Time now);
  static Answer<> sit_in(Occupant& occupant, bool wait_for_big_blind);
  Answer<> top_up(Occupant& occupant, Chips to, Time now);
  Answer<> prefer(Occupant& occupant, const op::Prefer& preferences) const;

  // Whether two are ready to play, and not all are house bots.
  bool can_play() const;
  // Moves the blinds on and marks those who are dealt in. Nothing if too few are left once those
  // who asked to have sat out their big blind.
  std::optional<Lineup> line_up(Time now);
  // `stacks` is empty for a hand that was refunded.
  void end_hand(std::span<const SeatStack> stacks, Time now);

  // Cashes out those who are due, and offers free seats. True if anything changed.
  bool tend(Time now);
  Time next_wake() const;  // Time::max() for never

 private:
  Answer<Seat> choose_seat(const Player& player, std::optional<Seat> wanted) const;
  Answer<> check_buy_in(const Player& player, Chips buy_in, Time now) const;
  PerSeat<Sitter> sitters() const;
  void top_up_after_hand(Occupant& occupant, Time now);
  Time removal_time(const Occupant& occupant) const;
  bool dismiss_house_bots();

  House& house_;
  TableState& state_;
  Books& books_;
};

}  // namespace fairdeal
