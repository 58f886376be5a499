#include "server/table/table.h"

#include <algorithm>
#include <utility>

#include "server/table/hosting.h"
#include "server/table/seeding.h"

namespace fairdeal {

std::unique_ptr<Table> Table::open(House& house, TableSettings settings, const NewTable& entry,
                                   std::optional<Hosting> hosting) {
  TableStore& tables = house.store.tables();
  Dealer dealer(settings.mode, house.entropy);
  OpenRecord record{settings.mode, house.key.public_key(), dealer.seed_hash(),
                    dealer.next_seed_hash()};
  auto table = std::make_unique<Table>(house, *tables.by_number(tables.add(entry)),
                                       TableState{.settings = std::move(settings),
                                                  .dealer = std::move(dealer),
                                                  .hosting = std::move(hosting)});
  table->append(std::move(record), entry.time);
  return table;
}

std::unique_ptr<Table> Table::resume(House& house, SavedTable saved, Time now) {
  auto table =
      std::make_unique<Table>(house, std::move(saved.table), read_state(saved.state, house.roster));
  TableState& state = table->state_;
  Chips stacks = no_chips;
  for (const Occupant& occupant : state.occupants) {
    occupant.player->tables.push_back(table->id());
    stacks += occupant.stack;
  }
  INVARIANT(stacks == table->books_.on_table());
  for (Waiter& waiter : state.waiting) {
    if (waiter.offer) waiter.deadline = house.after_grace(waiter.deadline);
  }
  table->bulletin_.post(std::nullopt);
  if (!state.hand) return table;

  std::vector<RecordedAction>& actions = state.hand->actions;
  for (const JournalEntry& entry : saved.journal) {
    INVARIANT(entry.turn == state.first_turn + std::ssize(actions));
    actions.push_back({entry.seat, {}, entry.action, entry.to, entry.timed_out});
  }
  table->saved_actions_ = actions.size();
  if (state.hand->lock) table->announce_lock(now);
  if (state.hand->shuffled) table->deal(now);
  return table;
}

Table::Table(House& house, StoredTable stored, TableState state)
    : house_(house),
      state_(std::move(state)),
      settings_json_(to_json(state_.settings)),
      books_(house, std::move(stored)),
      audience_(house.outbox) {
  settings_json_.shrink_to_fit();
}

void Table::watch(Viewer& viewer) {
  audience_.add(viewer);
  const Occupant* own_seat = viewer.player ? seating_.find(*viewer.player) : nullptr;
  house_.outbox.send(viewer, bulletin_.snapshot(viewer, own_seat, books_.last_row()));
}

void Table::change(TableSettings settings) {
  if (settings == state_.next_settings.value_or(state_.settings)) return;
  state_.next_settings = std::move(settings);
  changed_ = true;
}

void Table::pause(bool paused) {
  if (std::exchange(state_.paused, paused) == paused) return;
  changed_ = true;
  bulletin_.post_summary();
}

void Table::close(std::string reason) {
  if (state_.closing) return;
  state_.closing = std::move(reason);
  changed_ = true;
  bulletin_.post_summary();
}

void Table::freeze() {
  state_.rolled_back = changed_ = true;
  bulletin_.post_summary();
}

void Table::abandon(const std::string& reason, Time now) {
  if (const std::optional<HandState>& hand = state_.hand) {
    HandProof proof = hand->shuffled ? hand->shuffled->proof : state_.dealer.commitments();
    if (hand->lock) proof.seed_hashes = hand->lock->seed_hashes;
    append(VoidRecord{state_.nonce, reason, std::move(proof)}, now);
    for (Occupant& occupant : state_.occupants) Seating::leave(occupant);
    clear_hand({}, now);
  }
  state_.closing = reason;
  shut(now);
}

bool Table::unseat(const Player& player) {
  const std::size_t waiting = state_.waiting.size();
  leave_waiting_list(state_, player);
  Occupant* occupant = seating_.find(player);
  if (occupant) Seating::leave(*occupant);
  const bool found = occupant != nullptr || waiting != state_.waiting.size();
  changed_ = changed_ || found;
  return found;
}

void Table::advance(Time now, Prompt prompt) {
  if (closed_ || state_.rolled_back) return;
  do {
    // Most calls follow a plain action, which moves no seat and no seed.
    if (changed_ || !hand_ || prompt == Prompt::alarm) keep_house(now);
  } while (!closed_ && step(now, prompt));
}

void Table::keep_house(Time now) {
  if (!state_.hand && state_.next_settings) apply_settings();
  if (seating_.tend(now)) changed_ = true;
  if (!state_.hand) plan_next_hand(now);
  if (!closed_) bulletin_.post(state_.hand ? std::nullopt : due_);
}

Time Table::next_wake() const {
  if (state_.rolled_back) return Time::max();
  return std::min({due_.value_or(Time::max()), seating_.next_wake(), idle_closing_time()});
}

void Table::save(Time now) {
  if (closed_) return;
  TableStore& tables = house_.store.tables();
  std::span<const RecordedAction> actions;
  if (state_.hand) actions = state_.hand->actions;
  if (std::exchange(changed_, false)) {
    tables.save(stored().number, state_text(state_, settings_json_));
    saved_actions_ = actions.size();
  }
  for (; saved_actions_ < actions.size(); ++saved_actions_) {
    const RecordedAction& action = actions[saved_actions_];
    const std::int64_t turn = state_.first_turn + static_cast<std::int64_t>(saved_actions_);
    tables.journal(stored().number,
                   {turn, action.seat, action.kind, action.to, action.timed_out, now});
  }
}

// Between hands: closes, stops or rotates if it must, and sets when the next hand starts.
void Table::plan_next_hand(Time now) {
  if (now >= idle_closing_time()) close("idle");
  if (state_.closing) return shut(now);
  const bool can_play = seating_.can_play();
  if (!can_play && !std::exchange(state_.stopped, true)) changed_ = true;
  if (const auto reason = rotation_due(state_)) rotate(*reason, now);

  const TableSettings& settings = state_.settings;
  if (!can_play || state_.paused || house_.draining) {
    due_.reset();
    warm_ = false;
  } else if (!due_) {
    due_ = now + (warm_ ? settings.pause : std::max(settings.pause, settings.start));
  }
}

// Takes the next step of play, if one is due.
bool Table::step(Time now, Prompt prompt) {
  const bool late = prompt == Prompt::alarm && is_due(now);
  if (hand_)
    return hand_->play().phase() == HandPhase::betting ? play_turn(now, late) : play_on(now);
  const bool ready = state_.hand ? late || lock_is_open(*state_.hand) : is_due(now);
  if (!ready) return false;
  due_.reset();
  changed_ = true;
  if (state_.hand) {
    shuffle_deck(state_, house_.entropy);
    deal(now);
  } else {
    start_hand(now);
  }
  return true;
}

void Table::start_hand(Time now) {
  const std::optional<Lineup> lineup = seating_.line_up(now);
  if (!lineup) return;
  showable_.clear();
  ++state_.nonce;
  state_.hand = HandState{*lineup};
  const bool sealed = hashes_seeds_first(state_.settings.mode);
  sealed ? lock_seeds(state_) : shuffle_deck(state_, house_.entropy);
  bulletin_.post_fairness(std::nullopt);
  sealed ? announce_lock(now) : deal(now);
}

void Table::announce_lock(Time now) {
  const Lock& lock = *state_.hand->lock;
  const bool all_here = std::ranges::none_of(lock.seed_hashes, [&](const SeedHash& sent) {
    return seating_.find(sent.seat)->player->viewers.empty();
  });
  due_ = now + state_.settings.reveal;
  if (!all_here) due_ = house_.after_grace(*due_);
  const std::string signature = sign_lock(house_.key, id(), json_text(lock));
  bulletin_.post_lock(seeds_locked_event(id(), lock, signature, *due_));
}

void Table::deal(Time now) {
  due_.reset();
  const std::vector<TurnClock> past(state_.hand->actions.size(), {.deadline = now});
  hand_.emplace(state_, *state_.hand, [this](const Event& event) { audience_.tell(event); }, past);
}

bool Table::play_turn(Time now, bool late) {
  const Options options = hand_->play().options();
  Occupant& occupant = *seating_.find(options.seat);
  if (!due_) {
    turn_deadline_ = now + state_.settings.action;
    if (occupant.player->viewers.empty()) turn_deadline_ = house_.after_grace(turn_deadline_);
    due_ = turn_deadline_ + occupant.time_bank;
    hand_->announce_turn({turn_deadline_, occupant.time_bank});
  }
  if (occupant.leaving) return bool{act({ActionKind::fold}, false, now)};
  if (!late) return false;
  occupant.timed_out = changed_ = true;
  return bool{act({options.call == no_chips ? ActionKind::check : ActionKind::fold}, true, now)};
}

// With nobody to act: shows, deals or pays, slowly enough to follow an all-in.
bool Table::play_on(Time now) {
  const Hand& play = hand_->play();
  const TableSettings& settings = state_.settings;
  if (play.all_in() && play.phase() != HandPhase::showdown && settings.pause > Millis{0}) {
    if (!due_) due_ = now + settings.run_out;
    if (!is_due(now)) return false;
    due_.reset();
    changed_ = true;
  }
  play.phase() == HandPhase::over ? finish_hand(now) : hand_->step();
  return true;
}

Result<Move, Violation> Table::act(Action action, bool timed_out, Time now) {
  const Result<Move, Violation> move = hand_->act(action, timed_out);
  if (!move) return move;
  ++house_.actions;
  due_.reset();
  if (now > turn_deadline_) {
    Millis& bank = seating_.find(move->seat)->time_bank;
    bank -= std::min(bank, now - turn_deadline_);
    changed_ = true;
  }
  return move;
}

void Table::finish_hand(Time now) {
  HandRecord record = hand_->finish();
  if (state_.hosting) note_hand(*state_.hosting, record, now);
  // The posts alone can end a hand, and without a pause such hands would hold the thread.
  if (record.actions.empty()) due_ = now + std::max(state_.settings.pause, Millis{1});
  append(std::move(record), now, state_.hand->shuffled->deck);

  const Outcome& outcome = hand_->play().outcome();
  const PerSeat<SeatStack> stacks = outcome.stacks;
  books_.take_rake(outcome.rake, state_.nonce, now);
  bulletin_.note_stacks(stacks);
  showable_ = hand_->take_hidden();
  ++house_.hands;
  warm_ = true;
  clear_hand(stacks, now);
}

void Table::clear_hand(std::span<const SeatStack> stacks, Time now) {
  state_.first_turn += std::ssize(state_.hand->actions);
  hand_.reset();
  state_.hand.reset();
  seating_.end_hand(stacks, now);
}

void Table::apply_settings() {
  const bool shrinks = state_.next_settings->seats < state_.settings.seats;
  state_.settings = *std::exchange(state_.next_settings, std::nullopt);
  settings_json_ = to_json(state_.settings);
  changed_ = true;
  bulletin_.post_summary();
  if (!shrinks) return;
  // The blinds may stand on seats that are gone, so they start afresh.
  state_.stopped = true;
  for (Waiter& waiter : state_.waiting) waiter = {waiter.player};
  for (Occupant& occupant : state_.occupants) {
    if (occupant.seat.number > state_.settings.seats) Seating::leave(occupant);
  }
}

void Table::rotate(RotationReason reason, Time now) {
  changed_ = true;
  if (auto record = rotate_seed(state_, reason, house_.entropy)) append(std::move(*record), now);
}

void Table::shut(Time now) {
  state_.stopped = true;
  if (const auto reason = rotation_due(state_)) rotate(*reason, now);
  state_.waiting.clear();
  for (Occupant& occupant : state_.occupants) Seating::leave(occupant);
  seating_.tend(now);
  INVARIANT(books_.on_table() == no_chips);
  bulletin_.post(std::nullopt);
  append(CloseRecord{*state_.closing}, now);
  house_.store.tables().close(stored().number, *state_.closing, now);
  closed_ = true;
}

void Table::append(Record::Details details, Time now, const std::optional<Deck>& deck) {
  const auto kind = static_cast<RecordKind>(details.index());
  const std::string row = books_.append(std::move(details), state_.nonce, now, deck);
  audience_.tell({row_event(id(), kind, row)});
  changed_ = true;
}

Time Table::idle_closing_time() const {
  if (!state_.hosting || state_.hand || house_.private_table_idle == Millis{0}) return Time::max();
  return house_.after_grace(state_.hosting->last_played + house_.private_table_idle);
}

}  // namespace fairdeal
