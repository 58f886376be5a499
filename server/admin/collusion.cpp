#include "server/admin/collusion.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <tuple>

#include <fmt/core.h>

namespace fairdeal {
namespace {

// The chance that luck alone trips one of the statistical tests anywhere in a report.
constexpr double false_alarm_rate = 0.01;
// How many times faster than to all others a player must lose to a partner.
constexpr double partner_loss_ratio = 3;
constexpr std::int64_t least_surrender_big_blinds = 20;
constexpr std::int64_t surrender_odds = 10;
constexpr std::int64_t surrenders_needed = 3;
// Who is back at a table this soon has only stepped away, and has not chosen it anew.
constexpr std::chrono::minutes short_break{30};

// Whether the player folded a large stake rather than add a tenth to it.
bool surrendered(const HandRecord& hand, const RecordedPlayer& player) {
  const Chips lost = player.stack - player.final_stack;
  if (lost < hand.table_rules.rules.big_blind * least_surrender_big_blinds) return false;
  const auto fold = std::ranges::find_if(hand.actions, [&](const RecordedAction& action) {
    return action.seat == player.seat && action.kind == ActionKind::fold;
  });
  if (fold == hand.actions.end() || fold->timed_out) return false;
  Chips bet = fold->to;
  for (auto action = hand.actions.begin(); action != fold; ++action) {
    if (action->street == fold->street) bet = std::max(bet, action->to);
  }
  return std::min(bet - fold->to, player.final_stack) * surrender_odds <= lost;
}

// By Chernoff's bound, so many successes have a chance of at most exp(-evidence).
double evidence_of(double successes, double tries, double expected) {
  if (successes <= expected || expected <= 0) return 0;
  const double failures = tries - successes;
  return successes * std::log(successes / expected) +
         (failures > 0 ? failures * std::log(failures / (tries - expected)) : 0);
}

}  // namespace

CollusionFinder::Id CollusionFinder::id_of(const std::string& player) {
  const auto [known, added] = ids_.try_emplace(player, static_cast<Id>(people_.size()));
  if (added) people_.push_back({.id = player});
  return known->second;
}

void CollusionFinder::add(TableNumber table, const HandRecord& hand) {
  const Rules& rules = hand.table_rules.rules;
  ++hands_;
  if (!stakes_.contains(table)) {
    stakes_[table] = fmt::format("{} {} {} {}", rules.game.id, hand.table_rules.currency,
                                 rules.big_blind.value, hand.table_rules.seats);
  }
  const auto result_of = [&](const RecordedPlayer& player) {
    return static_cast<double>((player.final_stack - player.stack).value) /
           static_cast<double>(rules.big_blind.value);
  };
  double winnings = 0;
  PerSeat<Id> ids;
  for (const RecordedPlayer& player : hand.players) {
    winnings += std::max(result_of(player), 0.0);
    ids.push_back(id_of(player.player));
  }
  for (std::size_t a = 0; a < ids.size(); ++a) {
    const double loss = -result_of(hand.players[a]);
    const bool gave_up = surrendered(hand, hand.players[a]);
    people_[ids[a]].surrenders += gave_up;
    for (std::size_t b = 0; b < ids.size(); ++b) {
      if (a == b) continue;
      const bool lower = ids[a] < ids[b];
      Flow& flow = pairs_[std::minmax(ids[a], ids[b])];
      flow.hands += lower;
      ++people_[ids[a]].opponent_hands;
      const double gain = result_of(hand.players[b]);
      if (loss <= 0 || gain <= 0) continue;
      // A loss is shared among the winners as their gains are.
      const double paid = loss * gain / winnings;
      flow.paid += lower ? paid : -paid;
      flow.squares += paid * paid;
      flow.surrenders[lower ? 0 : 1] += gave_up;
      people_[ids[a]].won -= paid;
      people_[ids[b]].won += paid;
    }
  }
}

void CollusionFinder::add(const Sitting& sitting) {
  if (!stakes_.contains(sitting.table)) return;
  const Id player = id_of(sitting.player);
  if (!sitting.address.empty()) people_[player].addresses.insert(sitting.address);
  const Time left = sitting.left ? sitting.left->time : Time::max();
  const auto [last, first] = last_stays_.try_emplace({player, sitting.table});
  if (!first && sitting.sat - short_break <= stays_[last->second].left) {
    stays_[last->second].left = left;
    return;
  }
  last->second = stays_.size();
  people_[player].stays.push_back(stays_.size());
  stays_.push_back({player, sitting.table, sitting.sat, left});
}

CollusionFinder::Seating CollusionFinder::replay_seating() const {
  Seating seating;
  std::multimap<Time, const Stay*> departures;
  std::map<TableNumber, std::multiset<Id>> seated;
  std::map<std::string_view, int> occupied;
  for (const Stay& stay : stays_) {
    while (!departures.empty() && departures.begin()->first <= stay.sat) {
      const Stay& gone = *departures.extract(departures.begin()).mapped();
      seated[gone.table].extract(gone.player);
      occupied[stakes_.at(gone.table)] -= seated[gone.table].empty();
    }
    std::multiset<Id>& table = seated[stay.table];
    for (const Id other : table) ++seating.meetings[std::minmax(stay.player, other)];
    int& tables = occupied[stakes_.at(stay.table)];
    // One who starts an empty table did not pick among the others.
    seating.choices.push_back(table.empty() ? 0 : tables);
    tables += table.empty();
    table.insert(stay.player);
    departures.emplace(stay.left, &stay);
  }
  return seating;
}

// How often each would have joined the other by picking any like table that had players.
double CollusionFinder::chance_meetings(IdPair pair, const Seating& seating,
                                        std::int64_t& tries) const {
  std::vector<std::size_t> both;
  std::ranges::merge(people_[pair.first].stays, people_[pair.second].stays,
                     std::back_inserter(both));
  double expected = 0;
  std::vector<const Stay*> open;
  for (const std::size_t index : both) {
    const Stay& stay = stays_[index];
    std::erase_if(open, [&](const Stay* other) { return other->left <= stay.sat; });
    const auto partners = std::ranges::count_if(open, [&](const Stay* other) {
      return other->player != stay.player && stakes_.at(other->table) == stakes_.at(stay.table);
    });
    if (partners > 0 && seating.choices[index] > 0) {
      ++tries;
      expected += static_cast<double>(partners) / seating.choices[index];
    }
    open.push_back(&stay);
  }
  return expected;
}

bool CollusionFinder::is_one_way(IdPair pair, const Flow& flow, double evidence_needed) const {
  if (flow.paid == 0) return false;
  const Person& from = people_[flow.paid > 0 ? pair.first : pair.second];
  const Person& to = people_[flow.paid > 0 ? pair.second : pair.first];
  const std::int64_t given = flow.surrenders[flow.paid > 0 ? 0 : 1];
  const std::int64_t others = from.surrenders - given + flow.surrenders[flow.paid > 0 ? 1 : 0];
  if (given >= surrenders_needed * (others + 1)) return true;
  // Hoeffding's bound, for amounts that were each as likely to pass the other way.
  if (flow.paid * flow.paid / (2 * flow.squares) < evidence_needed) return false;
  // A weak player loses to everyone, and a strong one beats everyone.
  const double paid = std::abs(flow.paid);
  const auto stands_out = [&](const Person& person, double direction) {
    const auto other_hands = static_cast<double>(person.opponent_hands - flow.hands);
    return paid * other_hands >=
           partner_loss_ratio * (direction * person.won - paid) * static_cast<double>(flow.hands);
  };
  return stands_out(from, -1) && stands_out(to, 1);
}

SuspectPair CollusionFinder::judge(IdPair pair, const Flow& flow, const Seating& seating) const {
  const double evidence_needed = std::log(2 * static_cast<double>(pairs()) / false_alarm_rate);
  const bool lower_paid = flow.paid > 0;
  const Person& from = people_[lower_paid ? pair.first : pair.second];
  const Person& to = people_[lower_paid ? pair.second : pair.first];
  SuspectPair suspect{.from = from.id,
                      .to = to.id,
                      .one_way = is_one_way(pair, flow, evidence_needed),
                      .shared_address = std::ranges::any_of(from.addresses,
                                                            [&](const std::string& address) {
                                                              return to.addresses.contains(address);
                                                            }),
                      .hands = flow.hands,
                      .big_blinds = std::llround(std::abs(flow.paid)),
                      .surrenders = flow.surrenders[lower_paid ? 0 : 1]};
  const auto met = seating.meetings.find(pair);
  if (met == seating.meetings.end()) return suspect;
  std::int64_t tries = 0;
  const double expected = chance_meetings(pair, seating, tries);
  suspect.meetings = met->second;
  suspect.chance_meetings = std::llround(expected);
  suspect.sit_together = evidence_of(static_cast<double>(met->second), static_cast<double>(tries),
                                     expected) >= evidence_needed;
  return suspect;
}

std::vector<SuspectPair> CollusionFinder::suspects() const {
  const Seating seating = replay_seating();
  std::vector<SuspectPair> found;
  for (const auto& [pair, flow] : pairs_) {
    SuspectPair suspect = judge(pair, flow, seating);
    if (suspect.one_way || suspect.sit_together || suspect.shared_address) {
      found.push_back(std::move(suspect));
    }
  }
  std::ranges::sort(found, std::greater{}, [](const SuspectPair& pair) {
    return std::tuple(pair.one_way, pair.sit_together, pair.shared_address, pair.big_blinds);
  });
  return found;
}

}  // namespace fairdeal
