#include "cli/audit/hand_audit.h"

#include <algorithm>
#include <span>

#include "cli/audit/fault.h"
#include "engine/deal.h"
#include "engine/hand.h"
#include "fairness/check.h"

namespace fairdeal {
namespace {

// Leads the engine through a record, step by step.
class RecordReplay {
 public:
  RecordReplay(const HandRecord& record, const Lineup& lineup)
      : record_(record), hand_(record.table_rules.rules, lineup) {}

  const Outcome& play() {
    while (hand_.phase() != HandPhase::over) {
      if (hand_.phase() == HandPhase::betting) {
        act();
      } else if (hand_.phase() == HandPhase::dealing) {
        deal_street();
      } else {
        show_or_muck();
      }
    }
    demand(acted_ == record_.actions.size(), Check::play,
           "Action {} comes after the betting has ended.", acted_ + 1);
    demand(hand_.board().size() == record_.board.size(), Check::play,
           "The board has {} cards, and the hand ended with {}.", record_.board.size(),
           hand_.board().size());
    return hand_.outcome();
  }

  const PerSeat<Seat>& mucked() const { return mucked_; }

 private:
  void act() {
    const Seat due = hand_.options().seat;
    demand(acted_ < record_.actions.size(), Check::play,
           "The actions end while seat {} is still to act.", due.number);
    const RecordedAction& action = record_.actions[acted_++];
    demand(action.seat == due && action.street == hand_.street(), Check::play,
           "Action {} is out of turn: seat {} is to act on the {}.", acted_, due.number,
           name_of(hand_.street()));
    const bool passive = action.kind == ActionKind::fold || action.kind == ActionKind::check;
    demand(passive || !action.timed_out, Check::play,
           "In action {} the clock puts in chips, and it may only check or fold.", acted_);
    const auto move = hand_.act({action.kind, action.to});
    if (!move) {
      throw fault_in(Check::play, "Action {}, a {} by seat {}, is illegal: {}.", acted_,
                     name_of(action.kind), due.number, explain(move.error()));
    }
    demand(move->to == action.to, Check::play, "Action {} brings seat {} to {}, not to {}.", acted_,
           due.number, move->to.value, action.to.value);
  }

  void deal_street() {
    const Street street = hand_.next_street();
    demand(record_.board.size() >= board_cards_by(street), Check::play, "The board lacks the {}.",
           name_of(street));
    const auto cards = std::span(record_.board).first(board_cards_by(street));
    INVARIANT(hand_.deal(cards.subspan(hand_.board().size())));
  }

  // A beaten hand may have been shown by choice, which changes no payout.
  void show_or_muck() {
    const Seat seat = hand_.next_to_show();
    const HoleCards& cards = std::ranges::find(record_.players, seat, &RecordedPlayer::seat)->cards;
    if (cards.empty()) {
      demand(any_shown_ && !hand_.all_in(), Check::play,
             "Seat {} had to show its hand, and the record hides it.", seat.number);
      mucked_.push_back(seat);
    }
    INVARIANT(cards.empty() ? hand_.muck(seat) : hand_.show(seat, cards));
    any_shown_ = true;
  }

  const HandRecord& record_;
  Hand hand_;
  std::size_t acted_ = 0;
  bool any_shown_ = false;
  PerSeat<Seat> mucked_;
};

void audit_players(const HandRecord& hand) {
  const auto [button, small_blind, big_blind] = hand.positions;
  demand(std::max({button, small_blind, hand.players.back().seat}).number <= hand.table_rules.seats,
         Check::play, "The hand uses a seat that a table of {} lacks.", hand.table_rules.seats);
  for (const RecordedPlayer& player : hand.players) {
    demand(std::ranges::count(hand.players, player.player, &RecordedPlayer::player) == 1,
           Check::play, "The player in seat {} has another seat too.", player.seat.number);
  }
  const auto from_the_hand = [&](const auto& entries) {
    return !entries || std::ranges::all_of(*entries, [&](const auto& entry) {
      return std::ranges::count(hand.players, entry.seat, &RecordedPlayer::seat) == 1;
    });
  };
  demand(from_the_hand(hand.fairness.player_seeds) && from_the_hand(hand.fairness.seed_hashes),
         Check::deck, "A seed comes from a seat that was not dealt in.");
}

// Returns how many there are.
std::size_t audit_public_cards(const HandRecord& hand) {
  CardSet seen;
  std::size_t count = 0;
  const auto see = [&](Card card) {
    demand(!seen.contains(card), Check::deck, "The card {} appears twice.", to_text(card));
    seen = seen | CardSet::of(card);
    ++count;
  };
  std::ranges::for_each(hand.board, see);
  for (const RecordedPlayer& player : hand.players) {
    demand(player.cards.empty() || player.cards.size() == hand.table_rules.rules.game.hole_cards,
           Check::play, "Seat {} shows the wrong number of cards.", player.seat.number);
    std::ranges::for_each(player.cards, see);
  }
  return count;
}

void audit_outcome(const Outcome& recorded, const Outcome& due) {
  demand(recorded.uncalled == due.uncalled, Check::play,
         "The uncalled bet is not the one that the actions leave.");
  demand(recorded.rake == due.rake, Check::play, "The rake is {}, and the rules give {}.",
         recorded.rake.value, due.rake.value);
  demand(recorded.pots.size() == due.pots.size(), Check::play,
         "The record has {} pots, and the actions build {}.", recorded.pots.size(),
         due.pots.size());
  for (std::size_t i = 0; i < due.pots.size(); ++i) {
    demand(recorded.pots[i].amount == due.pots[i].amount, Check::play,
           "Pot {} holds {}, and the actions put in {}.", i + 1, recorded.pots[i].amount.value,
           due.pots[i].amount.value);
    demand(recorded.pots[i] == due.pots[i], Check::play,
           "Pot {} is not raked and shared out as the rules say.", i + 1);
  }
  for (std::size_t i = 0; i < due.stacks.size(); ++i) {
    demand(recorded.stacks[i] == due.stacks[i], Check::play,
           "Seat {} ends with {} chips, and the rules give it {}.", due.stacks[i].seat.number,
           recorded.stacks[i].stack.value, due.stacks[i].stack.value);
  }
}

// The hand that took the last pot for which `seat` was in the running. A hand that is beaten there
// is beaten everywhere.
HandRank winner_over(Seat seat, const HandRecord& hand) {
  auto pot = hand.pots.end() - 1;
  while (!std::ranges::binary_search(pot->eligible, seat)) --pot;
  const Seat winner = pot->winners.front().seat;
  const HoleCards& cards = std::ranges::find(hand.players, winner, &RecordedPlayer::seat)->cards;
  demand(!cards.empty(), Check::play, "Seat {} mucks, and no shown hand beats it.", seat.number);
  return best_hand(hand.table_rules.rules.game, cards, hand.board);
}

// Calls `visit(card, deck index)` for each public card.
template <class Visit>
void each_public_card(const CardClaims& claims, const Visit& visit) {
  const DealIndices dealt = deal_indices(claims.holes.size(), claims.game.hole_cards);
  for (std::size_t player = 0; player < claims.holes.size(); ++player) {
    const HoleCards& shown = claims.holes[player].shown;
    for (std::size_t i = 0; i < shown.size(); ++i) visit(shown[i], dealt.holes[player][i]);
  }
  for (std::size_t i = 0; i < claims.board.size(); ++i) visit(claims.board[i], dealt.board[i]);
}

SealedHand checked_leaves(const HandProof& proof) {
  auto sealed = SealedHand::check(proof);
  if (!sealed) throw fault_from(Check::deck, sealed.error());
  std::vector<std::string_view> leaves(proof.leaves->begin(), proof.leaves->end());
  std::ranges::sort(leaves);
  demand(std::ranges::adjacent_find(leaves) == leaves.end(), Check::deck,
         "Two leaves are the same, so the deck holds a card twice.");
  return std::move(*sealed);
}

void audit_salts(const CardClaims& claims, const HandProof& proof, const SealedHand& sealed,
                 std::size_t count) {
  demand(proof.salts && proof.salts->size() == count, Check::deck,
         "The salts are not one for each public card.");
  each_public_card(claims, [&](Card card, std::size_t index) {
    const auto salt = proof.salts->find(card);
    demand(salt != proof.salts->end() && sealed.proves(index, card, salt->second), Check::deck,
           "The card {} is not the one that was sealed in its place.", to_text(card));
  });
}

void audit_form(const HandProof& proof) {
  if (const auto form = check_form(proof); !form) throw fault_from(Check::deck, form.error());
}

}  // namespace

DealClaims audit_hand(const HandRecord& hand) {
  const Lineup lineup = lineup_of(hand);
  const Rules& rules = hand.table_rules.rules;
  if (const auto flaw = find_flaw(rules, lineup)) throw fault_from(Check::play, *flaw);
  audit_players(hand);
  const std::size_t public_cards = audit_public_cards(hand);

  RecordReplay replay(hand, lineup);
  audit_outcome(outcome_of(hand), replay.play());
  CardClaims claims{.game = rules.game, .board = hand.board};
  for (const RecordedPlayer& player : hand.players) {
    claims.holes.push_back({player.seat, player.cards});
    if (std::ranges::count(replay.mucked(), player.seat) != 0) {
      claims.holes.back().lost_to = winner_over(player.seat, hand);
    }
  }

  if (hand.fairness.mode != Mode::sealed) {
    audit_form(hand.fairness);
    return {claims};
  }
  const SealedHand sealed = checked_leaves(hand.fairness);
  audit_salts(claims, hand.fairness, sealed, public_cards);
  return {claims, sealed.roots()};
}

DealClaims audit_void(const VoidRecord& voided) {
  if (!was_dealt(voided.fairness)) return {};
  audit_form(voided.fairness);
  if (voided.fairness.mode != Mode::sealed) return {};
  return {.roots = checked_leaves(voided.fairness).roots()};
}

void audit_cards(const CardClaims& claims, const Deck& deck) {
  each_public_card(claims, [&](Card card, std::size_t index) {
    demand(deck[index] == card, Check::deck, "The record has {} where the deck dealt {}.",
           to_text(card), to_text(deck[index]));
  });
  const Deal dealt = deal(deck, claims.holes.size(), claims.game.hole_cards);
  for (std::size_t player = 0; player < claims.holes.size(); ++player) {
    const CardClaims::Hole& hole = claims.holes[player];
    if (hole.lost_to && best_hand(claims.game, dealt.holes[player], claims.board) >= hole.lost_to) {
      throw fault_in(Check::play, "Seat {} was mucked with {}, which wins or ties a pot.",
                     hole.seat.number, to_text(dealt.holes[player], " "));
    }
  }
}

}  // namespace fairdeal
