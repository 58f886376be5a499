#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "server/table/audience.h"
#include "server/table/house.h"
#include "server/table/open_hand.h"
#include "server/table/state.h"

namespace fairdeal {

// The public face of a table's state. It remembers what the audience last heard and posts the
// difference, so no change can go unannounced.
class Bulletin {
 public:
  Bulletin(const House& house, const TableState& state, Audience& audience,
           const std::optional<OpenHand>& hand)
      : house_(house), state_(state), audience_(audience), hand_(hand) {}

  // Posts `fairness`, `seat` and `waiting_list` events. `next_hand` is when the next one starts.
  void post(std::optional<Time> next_hand);
  void post_fairness(std::optional<Time> next_hand);
  void post_lock(std::string event);
  void post_summary();
  void post_name(const Player& player);
  // The stacks that `hand_end` has told already.
  void note_stacks(std::span<const SeatStack> stacks);

  // A JSON object, for the lobby.
  const std::string& summary();
  std::string snapshot(const Viewer& viewer, const Occupant* own_seat, std::string_view last_row);

 private:
  struct SeatView {
    Chips stack;
    bool sitting_out = false;
    bool leaving = false;
    bool waits_for_big_blind = false;
    bool out_at_big_blind = false;

    friend bool operator==(const SeatView&, const SeatView&) = default;
  };

  // The commitments change only together, so the current one stands for all.
  struct FairnessView {
    std::string seed_hash;
    bool seeds_closed = false;
    bool rotation_pending = false;
    std::optional<Time> closes_at;
  };

  static SeatView view_of(const Occupant& occupant);
  static void write_seat(JsonObject& json, const Occupant& occupant, Chips stack);
  void write_fairness(JsonObject& json) const;
  void write_waiting_list(JsonObject& json) const;
  void write_hand(const Viewer& viewer, JsonArray& events) const;
  void write_summary(JsonObject& json) const;

  void post_seat(Seat seat, const Occupant* occupant);
  void post_waiting_list();

  template <class Fill>
  void tell(std::string_view type, const Fill& fill);

  const House& house_;
  const TableState& state_;
  Audience& audience_;
  const std::optional<OpenHand>& hand_;
  std::array<std::optional<SeatView>, max_seats> seats_;
  FairnessView fairness_;
  std::vector<Waiter> waiting_;
  Event lock_;           // the latest
  std::string summary_;  // empty until it is asked for
};

}  // namespace fairdeal
