#include "proto/replay.h"

#include <algorithm>

#include <fmt/format.h>

#include "engine/hand.h"

namespace fairdeal {
namespace {

[[noreturn]] void refuse_step(Violation violation) {
  throw BadPhh(std::string(explain(violation)));
}

template <class T>
T accepted(const Result<T, Violation>& step) {
  if (!step) refuse_step(step.error());
  return *step;
}

// Keeps what the engine does not: the hole cards, and which cards are not known.
class Replayer {
 public:
  explicit Replayer(const PhhHand& file)
      : file_(file), hole_cards_(file.opening.game.hole_cards), hand_(file.opening) {
    for (const Entry& entry : file.opening.entries) players_.push_back({entry.seat});
  }

  // Both throw BadPhh.
  ReplayedAction play(PhhAction action) {
    using enum PhhAction::Kind;
    if (action.kind != remark && action.kind != deal_hole) require_hole_cards();
    switch (action.kind) {
      case remark:
        break;
      case deal_hole:
        deal_to(player(action.seat), action.cards);
        break;
      case deal_board:
        deal_board_cards(action.cards);
        break;
      case show:
        action.cards = show_cards(player(action.seat), action.cards);
        break;
      case muck:
        if (hand_.phase() == HandPhase::over) break;
        accepted(hand_.muck(action.seat));
        player(action.seat).claim = Claim::mucked;
        break;
      case fold:
      case check_or_call:
      case raise:
        return {action, bet(action)};
    }
    return {action};
  }

  Outcome finish() {
    require_hole_cards();
    if (hand_.street() == Street::river) muck_hidden_hands();
    if (hand_.phase() != HandPhase::over) throw BadPhh("the hand is unfinished: " + awaited());
    for (const Pot& pot : hand_.outcome().pots) require_known_winner(pot);
    return hand_.outcome();
  }

 private:
  // A hidden hand was not mucked, but had a card left face down, as in "sm ??Ad".
  enum class Claim { open, hidden, shown, mucked };

  struct Player {
    Seat seat;
    std::size_t dealt = 0;
    HoleCards known = {};
    std::optional<Street> acted_on = {};
    Claim claim = Claim::open;
  };

  Player& player(Seat seat) { return players_[seat.number - 1]; }

  void note_card(Card card) {
    if (seen_.contains(card)) throw BadPhh(fmt::format("{} appears twice", to_text(card)));
    seen_ = seen_ | CardSet::of(card);
  }

  void require_hole_cards() const {
    for (const Player& each : players_) {
      if (each.dealt == hole_cards_) continue;
      throw BadPhh(fmt::format("p{} has been dealt {} of {} hole cards", each.seat.number,
                               each.dealt, hole_cards_));
    }
  }

  void deal_to(Player& owner, const PhhCards& cards) {
    owner.dealt += cards.size();
    if (owner.dealt > hole_cards_) {
      throw BadPhh(fmt::format("a player has only {} hole cards in this game", hole_cards_));
    }
    for (const std::optional<Card>& card : cards) {
      if (!card) continue;
      note_card(*card);
      owner.known.push_back(*card);
    }
  }

  void deal_board_cards(const PhhCards& cards) {
    if (hand_.phase() == HandPhase::betting) throw BadPhh("the betting is not over: " + awaited());
    Board board;
    for (const std::optional<Card>& card : cards) {
      board_is_known_ = board_is_known_ && card;
      board.push_back(card ? *card : stand_in());
      note_card(board.back());
    }
    board_cards_ += board.size();
    // A muck can end an all-in before its run-out, which then changes nothing.
    const bool ended_early = hand_.phase() == HandPhase::over && hand_.all_in();
    if (!ended_early || board_cards_ > board_size) accepted(hand_.deal(board));
  }

  // For a board card that is not known: one that the hand never names.
  Card stand_in() const {
    CardSet named = seen_;
    for (const std::string& text : file_.actions) {
      try {
        for (const auto& card : read_phh_action(text, players_.size()).cards) {
          if (card) named = named | CardSet::of(*card);
        }
      } catch (const BadPhh&) {
        break;  // the replay will stop there too
      }
    }
    for (std::uint8_t index = 0; index < deck_size; ++index) {
      if (!named.contains(Card{index})) return Card{index};
    }
    throw BadPhh("the hand has more cards than a deck");
  }

  // Online histories repeat a show on each street of an all-in, and show after the hand is over.
  PhhCards show_cards(Player& owner, PhhCards cards) {
    if (cards.empty()) {
      if (owner.known.size() < hole_cards_) throw BadPhh("the cards that were dealt are not known");
      for (const Card card : owner.known) cards.push_back(card);
    }
    const bool whole = learn_cards(owner, cards) == hole_cards_;
    if (hand_.phase() == HandPhase::over || owner.claim == Claim::shown) return cards;
    if (hand_.phase() != HandPhase::showdown) refuse_step(Violation::no_showdown_due);
    if (hand_.folded(owner.seat) || owner.claim == Claim::mucked) {
      refuse_step(Violation::no_hand_to_show);
    }
    if (whole) accepted(hand_.show(owner.seat, owner.known));
    owner.claim = whole ? Claim::shown : Claim::hidden;
    return cards;
  }

  // Returns how many of `cards` are face up.
  std::size_t learn_cards(Player& owner, const PhhCards& cards) {
    if (cards.size() > hole_cards_) refuse_step(Violation::wrong_card_count);
    std::size_t face_up = 0;
    for (const std::optional<Card>& card : cards) {
      if (!card) continue;
      if (std::ranges::count(cards, card) > 1) refuse_step(Violation::repeated_card);
      ++face_up;
      if (CardSet::of(owner.known).contains(*card)) continue;
      if (owner.known.size() == hole_cards_) {
        throw BadPhh(fmt::format("p{} was not dealt {}", owner.seat.number, to_text(*card)));
      }
      note_card(*card);
      owner.known.push_back(*card);
    }
    return face_up;
  }

  std::optional<Move> bet(const PhhAction& action) {
    const Seat seat = action.seat;
    if (hand_.folded(seat)) throw BadPhh(fmt::format("p{} has folded", seat.number));
    if (hand_.phase() == HandPhase::over) throw BadPhh("the hand is over");
    if (hand_.stack(seat) == no_chips) throw BadPhh(fmt::format("p{} is all-in", seat.number));
    const bool has_acted = std::exchange(player(seat).acted_on, hand_.street()) == hand_.street();
    const bool passive = action.kind == PhhAction::Kind::check_or_call;
    // Other engines ask a lone player who has covered every bet.
    if (hand_.all_in() && passive && !has_acted) return std::nullopt;
    if (hand_.phase() != HandPhase::betting || hand_.options().seat != seat) {
      throw BadPhh("it is out of turn: " + awaited());
    }
    const Options options = hand_.options();
    Action chosen{ActionKind::fold, action.to};
    if (passive) chosen.kind = options.call == no_chips ? ActionKind::check : ActionKind::call;
    if (action.kind == PhhAction::Kind::raise) chosen.kind = ActionKind::raise;
    const auto move = hand_.act(chosen);
    if (!move && is_bad_amount(move.error())) {
      const Chips bound = std::clamp(action.to, options.raise->min_to, options.raise->max_to);
      throw BadPhh(fmt::format("{} of {}", explain(move.error()), bound.value));
    }
    return accepted(move);
  }

  // A hand must be shown to beat one that is.
  void muck_hidden_hands() {
    for (const Player& each : players_) {
      if (each.claim == Claim::hidden && hand_.phase() == HandPhase::showdown) {
        accepted(hand_.muck(each.seat));
      }
    }
  }

  void require_known_winner(const Pot& pot) {
    const auto count = [&](Claim claim) {
      return std::ranges::count(pot.eligible, claim, [&](Seat seat) { return player(seat).claim; });
    };
    const bool unseen = count(Claim::shown) == 0 && count(Claim::hidden) > 0 &&
                        count(Claim::hidden) + count(Claim::open) > 1;
    if (unseen || (count(Claim::shown) > 1 && !board_is_known_)) {
      throw BadPhh("the winner depends on cards that are not known");
    }
  }

  std::string awaited() const {
    if (hand_.phase() == HandPhase::betting) {
      return fmt::format("p{} is to act", hand_.options().seat.number);
    }
    if (hand_.phase() == HandPhase::showdown) {
      return fmt::format("p{} is to show or muck", hand_.next_to_show().number);
    }
    return fmt::format("the {} is due", name_of(hand_.next_street()));
  }

  const PhhHand& file_;
  std::size_t hole_cards_;
  Hand hand_;
  PerSeat<Player> players_;
  CardSet seen_;
  std::size_t board_cards_ = 0;
  bool board_is_known_ = true;
};

}  // namespace

Replay replay(const PhhHand& hand) {
  Replayer replayer(hand);
  std::vector<ReplayedAction> played;
  played.reserve(hand.actions.size());
  try {
    for (const std::string& text : hand.actions) {
      played.push_back(replayer.play(read_phh_action(text, hand.opening.entries.size())));
    }
    const Outcome outcome = replayer.finish();
    return {std::move(played), outcome};
  } catch (const BadPhh& fault) {
    const std::size_t index = played.size();
    std::string reason = fault.what();
    if (index < hand.actions.size()) reason = fmt::format("{:?}: {}", hand.actions[index], reason);
    return {std::move(played), ReplayFault{reason, index}};
  }
}

std::vector<std::optional<Chips>> finishing_stacks(const PhhHand& hand, const Outcome& outcome) {
  std::vector<std::optional<Chips>> stacks;
  for (const auto [seat, stack] : outcome.stacks) {
    stacks.push_back(hand.unknown_stacks[seat.number - 1] ? std::nullopt : std::optional(stack));
  }
  return stacks;
}

}  // namespace fairdeal
