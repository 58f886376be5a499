#include "tests/sim/story.h"

#include <algorithm>
#include <limits>

#include "engine/deal.h"
#include "tests/sim/promise.h"

namespace fairdeal::sim {

void Story::tell(std::size_t index, const Message& event) {
  // A restart moves a lock's deadline, and its signature covers the rest.
  const std::string_view gist =
      event.type == "seeds_locked" ? std::string_view(event["signature"].text()) : event.text;
  if (index == events_.size()) {
    events_.emplace_back(gist);
    take_first_telling(event);
  }
  require(events_[index] == gist, Promise::durable, "in {}, {} was taken back for {}", hand_id_,
          events_[index], gist);
}

void Story::take_first_telling(const Message& event) {
  if (event.type == "seeds_locked") {
    lock_ = event["lock"].as<Lock>();
  } else if (event.type == "hand_start") {
    proof_ = event["fairness"].as<HandProof>();
  } else if (event.type == "action") {
    actions_.push_back({event["seat"].as<Seat>(),
                        {},
                        event["action"].as<ActionKind>(),
                        event["to"].as<Chips>(),
                        event["timed_out"].value_or(false)});
  } else {
    reveals_.push_back({event["seat"].maybe<Seat>(), event["street"].value_or(Street::preflop),
                        event.cards, actions_.size()});
    public_cards_ |= event.cards;
  }
  whisper("", event.cards);
}

void Story::show_after_the_end(const Message& show) {
  reveals_.push_back(
      {show["seat"].as<Seat>(), {}, show.cards, std::numeric_limits<std::size_t>::max()});
}

void Story::whisper(const std::string& player, CardSet cards) {
  if ((cards & ~public_cards_) != 0) whispered_[player] |= cards & ~public_cards_;
}

void Story::check(const HandRecord& hand, const Deck& deck, CardSet cards_in_row) const {
  check_play(hand);
  const Deal dealt = deal(deck, hand.players.size(), hand.table_rules.rules.game.hole_cards);
  std::map<std::string, CardSet> own;
  std::map<Seat, CardSet> showable;
  CardSet publishable = set_of(std::span(dealt.board).first(hand.board.size()));
  for (std::size_t i = 0; const RecordedPlayer& player : hand.players) {
    own[player.player] = set_of(dealt.holes[i++]);
    if (may_show(hand, player)) publishable |= showable[player.seat] = own[player.player];
  }
  require((cards_in_row & ~publishable) == 0, Promise::secret, "the row of {} holds a hidden card",
          hand_id_);
  for (const auto& [player, cards] : whispered_) {
    require(cards == own[player], Promise::secret,
            "in {}, the cards that player '{}' got are not their own", hand_id_, player);
  }
  for (const Reveal& reveal : reveals_) {
    const auto earlier = std::ranges::count_if(hand.actions, [&](const RecordedAction& action) {
      return reveal.seat || action.street < reveal.street;
    });
    require(std::cmp_greater_equal(reveal.after_actions, earlier), Promise::secret,
            "in {}, cards were shown before the betting had ended", hand_id_);
    const CardSet due =
        reveal.seat ? showable[*reveal.seat] : set_of(dealt.cards_of(reveal.street));
    require(reveal.cards == due && (due & ~publishable) == 0, Promise::secret,
            "in {}, cards were shown that should not be", hand_id_);
  }
}

void Story::check_play(const HandRecord& hand) const {
  const auto same = [](RecordedAction told, const RecordedAction& recorded) {
    told.street = recorded.street;
    return told == recorded;
  };
  require(std::ranges::mismatch(actions_, hand.actions, same).in1 == actions_.end(),
          Promise::durable, "the row of {} lacks an action that was told", hand_id_);
  HandProof proof = hand.fairness;
  proof.salts.reset();
  require(!proof_ || proof == proof_, Promise::durable, "{} was dealt twice", hand_id_);
  require(
      !lock_ || (proof.seed_hash == lock_->commitment && proof.seed_hashes == lock_->seed_hashes),
      Promise::durable, "{} was not dealt from its lock", hand_id_);
}

bool Story::may_show(const HandRecord& hand, const RecordedPlayer& player) const {
  const auto is_fold = [](const RecordedAction& action) { return action.kind == ActionKind::fold; };
  const bool folded = std::ranges::any_of(hand.actions, [&](const RecordedAction& action) {
    return action.seat == player.seat && is_fold(action);
  });
  const bool showdown = std::ssize(hand.players) - std::ranges::count_if(hand.actions, is_fold) > 1;
  return (showdown && !folded) || asked_to_show_.contains(player.player);
}

}  // namespace fairdeal::sim
