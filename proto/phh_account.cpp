#include "proto/phh_account.h"

#include <algorithm>

#include <fmt/format.h>

#include "proto/request.h"

namespace fairdeal {
namespace {

std::string stacks_text(const std::vector<std::optional<Chips>>& stacks) {
  std::string text;
  for (const std::optional<Chips>& stack : stacks) {
    text.append(text.empty() ? "" : ", ").append(stack ? std::to_string(stack->value) : "unknown");
  }
  return text;
}

class Narrator {
 public:
  explicit Narrator(const PhhHand& hand) : hand_(hand) {}

  std::string tell(const Replay& replay) {
    say("{}", hand_.opening.game.name);
    for (const Entry& entry : hand_.opening.entries) tell_entry(entry);
    for (const ReplayedAction& step : replay.actions) tell_step(step);
    if (replay.end) tell_outcome(*replay.end);
    return std::move(text_);
  }

 private:
  template <class... Args>
  void say(fmt::format_string<Args...> format, Args&&... args) {
    text_.append("  ").append(fmt::format(format, std::forward<Args>(args)...)).append("\n");
  }

  std::string name(Seat seat) const {
    constexpr std::size_t longest_name = 64;
    const std::size_t index = seat.number - 1;
    const bool has_name =
        index < hand_.players.size() && is_presentable(hand_.players[index], longest_name);
    return has_name ? fmt::format("p{} {}", seat.number, hand_.players[index])
                    : fmt::format("p{}", seat.number);
  }

  void tell_entry(const Entry& entry) {
    const bool unknown = hand_.unknown_stacks[entry.seat.number - 1];
    std::string facts = unknown ? "an unknown stack" : std::to_string(entry.stack.value);
    const Chips ante = entry.ante + entry.dead;
    if (ante > no_chips) facts += fmt::format(", antes {}", ante.value);
    if (entry.blind > no_chips) facts += fmt::format(", posts {}", entry.blind.value);
    if (entry.seat == hand_.opening.button) facts += ", on the button";
    say("{} has {}", name(entry.seat), facts);
  }

  void tell_step(const ReplayedAction& step) {
    using enum PhhAction::Kind;
    const PhhAction& action = step.action;
    const std::string cards = to_text(action.cards, " ");
    if (step.move) {
      tell_move(*step.move);
    } else if (action.kind == deal_hole) {
      say("{} is dealt {}", name(action.seat), cards);
    } else if (action.kind == deal_board) {
      street_ = std::min(static_cast<Street>(static_cast<int>(street_) + 1), Street::river);
      bet_stands_ = false;
      say("{}: {}", name_of(street_), cards);
    } else if (action.kind == show) {
      say("{} shows {}", name(action.seat), cards);
    } else if (action.kind == muck) {
      say("{} mucks", name(action.seat));
    }
  }

  void tell_move(const Move& move) {
    std::string deed = move.kind == ActionKind::fold ? "folds" : "checks";
    if (move.kind == ActionKind::call) deed = fmt::format("calls {}", move.paid.value);
    if (move.kind == ActionKind::raise) {
      const bool raises = std::exchange(bet_stands_, true);
      deed = fmt::format("{} {}", raises ? "raises to" : "bets", move.to.value);
    }
    say("{} {}{}", name(move.seat), deed, move.stack == no_chips ? ", all-in" : "");
  }

  void tell_outcome(const Outcome& outcome) {
    if (const auto& back = outcome.uncalled) {
      say("{} takes back {} uncalled", name(back->seat), back->amount.value);
    }
    for (std::size_t index = 0; index < outcome.pots.size(); ++index) {
      std::string pot = outcome.pots.size() == 1 ? "the pot" : "the main pot";
      if (index > 0) pot = fmt::format("side pot {}", index);
      for (const auto [seat, amount] : outcome.pots[index].winners) {
        say("{} wins {} from {}", name(seat), amount.value, pot);
      }
    }
    if (outcome.rake > no_chips) say("the rake is {}", outcome.rake.value);
    say("finishing stacks: {}", stacks_text(finishing_stacks(hand_, outcome)));
  }

  const PhhHand& hand_;
  Street street_ = Street::preflop;
  bool bet_stands_ = true;
  std::string text_;
};

}  // namespace

std::string account_of(const PhhHand& hand, const Replay& replay) {
  return Narrator(hand).tell(replay);
}

std::optional<std::string> find_difference(const PhhHand& hand, const Outcome& outcome) {
  if (!hand.finishing_stacks) return std::nullopt;
  const auto stacks = finishing_stacks(hand, outcome);
  const auto agree = [](std::optional<Chips> ours, double theirs) {
    return !ours || static_cast<double>(ours->value) == theirs;
  };
  if (std::ranges::equal(stacks, *hand.finishing_stacks, agree)) return std::nullopt;
  return fmt::format("the rules give {}, but the file has {}", stacks_text(stacks),
                     fmt::join(*hand.finishing_stacks, ", "));
}

}  // namespace fairdeal
