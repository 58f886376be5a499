#include "proto/export.h"
#include "proto/phh_account.h"
#include "tests/fuzz/readers.h"
#include "tests/support/history_maker.h"

namespace fairdeal {
namespace {

bool play_entry(const PhhEntry& entry) {
  if (!entry.hand) return false;
  const Replay played = replay(*entry.hand);
  INVARIANT(is_safe_on_a_terminal(account_of(*entry.hand, played)));
  if (!played.end) return false;
  Chips left = played.end->rake;
  for (const SeatStack& player : played.end->stacks) left += player.stack;
  for (const Entry& player : entry.hand->opening.entries) left -= player.stack;
  INVARIANT(left == no_chips);
  return !find_difference(*entry.hand, *played.end);
}

bool read_phh(std::string_view text) {
  bool all_played = true;
  try {
    each_phh_hand(text, [&](const PhhEntry& entry) { all_played &= play_entry(entry); });
  } catch (const BadPhh& bad) {
    INVARIANT(is_safe_on_a_terminal(bad.what()));
    return false;
  }
  return all_played;
}

std::vector<std::string> phh_samples() {
  std::vector<std::string> samples{R"(variant = "NT"
ante_trimming_status = true
antes = [0, 3, 0]
blinds_or_straddles = [1, 2, 4]
min_bet = 2
starting_stacks = [50, inf, 120.0]
players = ["Ann", "Bo", "Cy"]
actions = ["d dh p1 AsAh", "d dh p2 ????", "d dh p3 KsKh", "p1 cbr 50 # all-in", "p2 f", "p3 cc",
  "p1 sm -", "p3 sm KsKh", "d db 2c7d9h", "d db 3s", "d db 4d"]
)"};
  for (const Game& game : games) {
    HistoryMaker table(Mode::csprng, samples.size());
    table.table_rules.rules.game = game;
    for (const Record& record : table.play(4).records) {
      const std::string hand = export_hand(ExportFormat::phh, "", record, std::nullopt, {});
      if (!hand.empty()) samples.push_back(hand);
    }
  }
  samples.push_back(samples[1] + samples[2]);
  return samples;
}

}  // namespace

const FuzzedReader phh_reader{read_phh, phh_samples};

}  // namespace fairdeal
