#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/deal.h"
#include "engine/hand.h"

namespace fairdeal {

using Amounts = std::vector<std::int64_t>;

// "As Kd".
std::vector<Card> cards(std::string_view text);

inline Rules blinds(std::int64_t small, std::int64_t big, Game game = nlhe) {
  return {game, Chips{small}, Chips{big}};
}

// Seats 1, 2 and so on, owing nothing.
std::vector<Sitter> sitters_with(const Amounts& stacks);

// "2 small_blind 1, 3 big_blind 2".
std::string posts_of(const Lineup& lineup);

// By default each seat beats the next.
struct Layout {
  std::vector<std::string> holes = {"As Ah", "Ks Kh", "Qs Qh", "Ts Th", "8s 8h", "6s 6h"};
  std::string board = "2c 7d 9h 3s Jd";
};

// A hand whose dealer needs no telling. Seat 1 has the button.
class ScriptedHand {
 public:
  ScriptedHand(const Rules& rules, std::initializer_list<std::int64_t> stacks,
               const Layout& layout = {});
  ScriptedHand(const Rules& rules, const Lineup& lineup, const Layout& layout = {});

  // Plays `script`, such as "call 60 fold check", where a number raises to that. Throws if refused.
  ScriptedHand& play(std::string_view script);
  ScriptedHand& check_down();
  std::optional<Violation> refusal_of(std::string_view action) const;

  // "seat 2: call 5, raise 20-100", "seat 3: check" or "over".
  std::string turn() const;
  // "2 shows, 3 mucks".
  const std::string& showdown() const { return showdown_; }
  Amounts stacks() const;
  Amounts pots() const;

  const Lineup& lineup() const { return lineup_; }
  const Hand* operator->() const { return &hand_; }

 private:
  void run_dealer();

  Lineup lineup_;
  Deal cards_;
  Hand hand_;
  std::string showdown_;
};

}  // namespace fairdeal
