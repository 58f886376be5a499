#include "engine/posts.h"

#include <algorithm>

namespace fairdeal {
namespace {

// Takes posts from the stacks of a lineup, each as far as the stack allows.
class PostCollector {
 public:
  explicit PostCollector(const Lineup& lineup) : players_(lineup.players) {}

  Chips left(std::size_t player) const { return players_[player].stack; }
  const Posts& posts() const { return posts_; }

  void take(std::size_t player, PostKind kind, Chips amount) {
    const Chips paid = std::min(amount, left(player));
    if (paid == no_chips) return;
    players_[player].stack -= paid;
    posts_.push_back({players_[player].seat, kind, paid});
  }

 private:
  PerSeat<SeatStack> players_;
  Posts posts_;
};

// The number of players if the seat is not dealt in.
std::size_t player_at(const Lineup& lineup, Seat seat) {
  return std::ranges::find(lineup.players, seat, &SeatStack::seat) - lineup.players.begin();
}

std::optional<std::string_view> find_players_flaw(const Game& game,
                                                  std::span<const SeatStack> players) {
  if (players.size() < 2) return "fewer than two players are dealt in";
  Seat previous{0};
  Chips total = no_chips;
  for (const auto [seat, stack] : players) {
    if (seat <= previous) return "the players are not in seat order";
    if (seat.number > game.most_seats) return "a seat is beyond the most that the game allows";
    if (stack <= no_chips) return "a player is dealt in without chips";
    if (stack > max_chips - total) return "the stacks add up to more than 2^53 - 1";
    previous = seat;
    total += stack;
  }
  return std::nullopt;
}

std::optional<std::string_view> find_positions_flaw(const Game& game, const Lineup& lineup) {
  const auto [button, small, big] = lineup.positions;
  for (const Seat seat : {button, small, big}) {
    if (seat.number < 1 || seat.number > game.most_seats) return "a position is not a seat";
  }
  const std::size_t count = lineup.players.size();
  if (player_at(lineup, big) == count) return "the big blind is not dealt in";
  if (count == 2) {
    if (button == small && small != big && player_at(lineup, small) != count) return std::nullopt;
    return "heads-up, the button must post the small blind";
  }
  if (!is_between(button, small, big) || button == big) {
    return "the button and the blinds are out of order";
  }
  for (const SeatStack& player : lineup.players) {
    if (player.seat != small && is_between(button, player.seat, big)) {
      return "a player is dealt in between the button and the blinds";
    }
  }
  return std::nullopt;
}

PerSeat<ExtraPosts> extras_claimed_by(const Lineup& lineup) {
  PerSeat<ExtraPosts> extras;
  for (const SeatStack& player : lineup.players) {
    ExtraPosts extra;
    for (const Post& post : lineup.posts) {
      if (post.seat != player.seat) continue;
      if (post.kind == PostKind::straddle) extra.straddle = true;
      if (post.kind == PostKind::dead) extra.missed = BlindOwed::small_blind;
      if (post.kind == PostKind::big_blind) extra.missed = BlindOwed::big_blind;
    }
    extras.push_back(extra);
  }
  return extras;
}

}  // namespace

Posts posts_for(const Rules& rules, const Lineup& lineup, std::span<const ExtraPosts> extras) {
  const std::size_t count = lineup.players.size();
  const std::size_t small = player_at(lineup, lineup.positions.small_blind);
  const std::size_t big = player_at(lineup, lineup.positions.big_blind);
  PostCollector collector(lineup);

  if (!rules.big_blind_ante) {
    for (std::size_t i = 0; i < count; ++i) collector.take(i, PostKind::ante, rules.ante);
  }
  if (small < count) collector.take(small, PostKind::small_blind, rules.small_blind);
  collector.take(big, PostKind::big_blind, rules.big_blind);
  if (rules.big_blind_ante) collector.take(big, PostKind::ante, rules.ante);

  // Heads-up, this loop finds only the small blind, so nobody posts extra.
  for (std::size_t i = (big + 1) % count; i != big && i != small; i = (i + 1) % count) {
    const Chips straddle = rules.big_blind * 2;
    const bool may_straddle = i == (big + 1) % count && collector.left(i) >= straddle &&
                              rules.game.limit != BetLimit::fixed_limit;
    if (extras[i].straddle && may_straddle) {
      collector.take(i, PostKind::straddle, straddle);  // it covers a missed big blind
    } else if (extras[i].missed == BlindOwed::big_blind) {
      collector.take(i, PostKind::big_blind, rules.big_blind);
    }
    if (extras[i].missed == BlindOwed::small_blind) {
      collector.take(i, PostKind::dead, rules.small_blind);
    }
  }
  return collector.posts();
}

std::optional<std::string_view> find_flaw(const Rules& rules, const Lineup& lineup) {
  if (const auto flaw = find_flaw(rules)) return flaw;
  if (const auto flaw = find_players_flaw(rules.game, lineup.players)) return flaw;
  if (const auto flaw = find_positions_flaw(rules.game, lineup)) return flaw;
  if (lineup.posts != posts_for(rules, lineup, extras_claimed_by(lineup))) {
    return "the posts are not the ones that the rules ask for";
  }
  return std::nullopt;
}

}  // namespace fairdeal
