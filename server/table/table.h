#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/table/audience.h"
#include "server/table/books.h"
#include "server/table/bulletin.h"
#include "server/table/open_hand.h"
#include "server/table/seating.h"
#include "server/table/state.h"

namespace fairdeal {

// Only the alarm makes a player late. It rings after a batch's requests, so an action or a seed
// that had to wait for us still counts.
enum class Prompt { change, alarm };

// One table, from its first row to its last. Requests change its state, `advance` does all that
// follows from that and from the time, and `save` writes it down before the batch is committed.
class Table {
 public:
  // `hosting` makes it private.
  static std::unique_ptr<Table> open(House& house, TableSettings settings, const NewTable& entry,
                                     std::optional<Hosting> hosting);
  static std::unique_ptr<Table> resume(House& house, SavedTable saved, Time now);

  Table(House& house, StoredTable stored, TableState state);

  const std::string& id() const { return state_.settings.id; }
  const StoredTable& stored() const { return books_.table(); }
  const TableState& state() const { return state_; }
  const std::string& summary() { return bulletin_.summary(); }
  bool closed() const { return closed_; }
  bool has_row(std::int64_t seq, std::string_view hash) const { return books_.has_row(seq, hash); }

  // Sends a snapshot, and from then on the table's events.
  void watch(Viewer& viewer);
  void unwatch(Viewer& viewer) { audience_.remove(viewer); }
  bool is_watched_by(const Viewer& viewer) const { return audience_.includes(viewer); }

  // These three take effect when the open hand has ended.
  void change(TableSettings settings);
  void pause(bool paused);
  void close(std::string reason);
  // Stops everything, for data that turns out to be older than what players hold.
  void freeze();
  // Refunds the open hand, and closes at once.
  void abandon(const std::string& reason, Time now);

  // From the seat or the waiting list. False if the player is in neither.
  bool unseat(const Player& player);
  void announce_name(const Player& player) { bulletin_.post_name(player); }
  void announce_summary() { bulletin_.post_summary(); }

  // Call it after every change, and by the alarm at `next_wake`, which is Time::max() for never.
  void advance(Time now, Prompt prompt);
  Time next_wake() const;
  void save(Time now);

 private:
  friend class TableRequests;

  void keep_house(Time now);
  void plan_next_hand(Time now);
  bool step(Time now, Prompt prompt);
  bool is_due(Time now) const { return due_ && now >= *due_; }
  void start_hand(Time now);
  void announce_lock(Time now);
  void deal(Time now);
  bool play_turn(Time now, bool late);
  bool play_on(Time now);
  Result<Move, Violation> act(Action action, bool timed_out, Time now);
  void finish_hand(Time now);
  void clear_hand(std::span<const SeatStack> stacks, Time now);
  void apply_settings();
  void rotate(RotationReason reason, Time now);
  void shut(Time now);
  void append(Record::Details details, Time now, const std::optional<Deck>& deck = std::nullopt);
  Time idle_closing_time() const;

  House& house_;
  TableState state_;
  std::string settings_json_;
  Books books_;
  Audience audience_;
  Seating seating_{house_, state_, books_};
  std::optional<OpenHand> hand_;  // once `state_.hand` is dealt
  Bulletin bulletin_{house_, state_, audience_, hand_};
  std::vector<HiddenHand> showable_;  // of the last hand, until the next starts

  Pace waiting_list_joins_;

  std::optional<Time> due_;  // the next start, deal, time-out or card of a run-out
  Time turn_deadline_{};     // after which the time bank runs
  bool warm_ = false;        // a hand has just ended, so players need no time to settle in
  bool closed_ = false;

  bool changed_ = false;           // in more than plain actions, which the journal takes
  std::size_t saved_actions_ = 0;  // of the open hand
};

}  // namespace fairdeal
