#include "server/table/open_hand.h"

#include <algorithm>
#include <utility>

namespace fairdeal {

OpenHand::OpenHand(const TableState& state, HandState& progress, Tell tell,
                   std::span<const TurnClock> clocks)
    : state_(state),
      progress_(progress),
      tell_(std::move(tell)),
      deal_(deal(progress_.shuffled->deck, progress_.lineup.players.size(),
                 state.settings.rules.game.hole_cards)),
      hand_(state.settings.rules, progress_.lineup) {
  tell_({hand_start_event(table(), state_.nonce, progress_.lineup, progress_.shuffled->proof)});
  deal_holes();
  replay(clocks);
}

void OpenHand::retell(Tell tell) const {
  HandState progress = progress_;
  OpenHand again(state_, progress, std::move(tell), clocks_);
  while (again.hand_.phase() == HandPhase::showdown && hand_.phase() != HandPhase::showdown)
    again.step();
  if (clocks_.size() > again.clocks_.size()) again.announce_turn(clocks_.back());
}

std::int64_t OpenHand::turn() const { return state_.first_turn + std::ssize(progress_.actions); }

void OpenHand::announce_turn(TurnClock clock) {
  clocks_.push_back(clock);
  tell_({turn_event(table(), turn(), hand_.options(), clock)});
}

Result<Move, Violation> OpenHand::act(Action action, bool timed_out) {
  const Street street = hand_.street();
  const Result<Move, Violation> move = hand_.act(action);
  if (!move) return move;
  tell_({action_event(table(), turn(), *move, timed_out)});
  progress_.actions.push_back({move->seat, street, move->kind, move->to, timed_out});
  return move;
}

void OpenHand::step() {
  if (hand_.phase() == HandPhase::showdown) {
    const Seat seat = hand_.next_to_show();
    const HoleCards& hole = deal_.holes[index_of(seat)];
    const bool shows = hand_.must_show(hole);
    INVARIANT(bool{shows ? hand_.show(seat, hole) : hand_.muck(seat)});
    if (shows) show(seat);
    return;
  }
  const Street street = hand_.next_street();
  const SaltedCards dealt = salted(deal_.cards_of(street));
  INVARIANT(bool{hand_.deal(dealt.cards)});
  progress_.board_cards = hand_.board().size();
  expose(dealt);
  tell_({board_event(table(), street, dealt)});
}

HandRecord OpenHand::finish() {
  const TableSettings& settings = state_.settings;
  const Outcome& outcome = hand_.outcome();
  HandRecord record{
      .nonce = state_.nonce,
      .table_rules = {settings.rules, settings.seats, settings.currency, settings.scale},
      .positions = progress_.lineup.positions,
      .posts = progress_.lineup.posts,
      .actions = progress_.actions,
      .board = hand_.board(),
      .pots = outcome.pots,
      .uncalled = outcome.uncalled,
      .rake = outcome.rake,
      .fairness = progress_.shuffled->proof};
  record.players.reserve(outcome.stacks.size());
  for (const Occupant& occupant : state_.occupants) {
    if (!occupant.in_hand) continue;
    const Seat seat = occupant.seat;
    if (occupant.shows) show(seat);
    const bool shown = std::ranges::count(hidden_, seat, &HiddenHand::seat) == 0;
    record.players.push_back({seat, occupant.player->id, occupant.stack, hand_.stack(seat),
                              shown ? deal_.holes[index_of(seat)] : HoleCards{}});
  }
  if (progress_.lock) record.fairness.salts = public_salts_;
  return record;
}

SaltedCards OpenHand::salted(std::span<const Card> cards) const {
  SaltedCards result{Board(cards)};
  if (!progress_.lock) return result;
  result.salts.emplace();
  for (const Card card : cards) result.salts->emplace(card, state_.dealer.salt(card));
  return result;
}

void OpenHand::deal_holes() {
  hidden_.reserve(deal_.holes.size());
  for (const Occupant& occupant : state_.occupants) {
    if (!occupant.in_hand) continue;
    const Seat seat = occupant.seat;
    hidden_.push_back({occupant.player, seat, salted(deal_.holes[index_of(seat)])});
    tell_({hole_cards_event(table(), state_.nonce, seat, hidden_.back().hole),
           occupant.player.get()});
  }
}

void OpenHand::replay(std::span<const TurnClock> clocks) {
  const std::size_t board_cards = progress_.board_cards;
  for (const RecordedAction& action : std::exchange(progress_.actions, {})) {
    while (hand_.phase() != HandPhase::betting) step();
    announce_turn(clocks[clocks_.size()]);
    const auto move = act({action.kind, action.to}, action.timed_out);
    INVARIANT(move && move->seat == action.seat);
  }
  while (hand_.board().size() < board_cards) step();
}

void OpenHand::show(Seat seat) {
  const auto hand = std::ranges::find(hidden_, seat, &HiddenHand::seat);
  if (hand == hidden_.end()) return;
  expose(hand->hole);
  tell_({show_event(table(), state_.nonce, seat, hand->hole)});
  hidden_.erase(hand);
}

void OpenHand::expose(const SaltedCards& cards) {
  if (cards.salts) public_salts_.insert(cards.salts->begin(), cards.salts->end());
}

std::size_t OpenHand::index_of(Seat seat) const {
  const PerSeat<SeatStack>& players = progress_.lineup.players;
  return std::ranges::find(players, seat, &SeatStack::seat) - players.begin();
}

}  // namespace fairdeal
