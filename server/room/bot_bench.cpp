#include "server/room/bot_bench.h"

#include <algorithm>

#include "server/table/table_requests.h"

namespace fairdeal {

BotBench::BotBench(House& house, const RoomSettings& settings, Time now)
    : house_(house), settings_(settings) {
  for (const StoredPlayer& stored : house_.store.players().house_bots()) {
    const PlayerRef& bot = bots_.emplace_back(house_.roster.adopt(stored));
    if (!bot->tables.empty()) call(*bot, now);
  }
}

Answer<Reply> BotBench::seat_one(Table& table, Time now) {
  const PlayerRef bot = free_bot(now);
  if (!bot) return Refused{ErrorCode::limit_reached, "Every house bot is playing."};

  constexpr int usual_big_blinds = 100;
  const TableSettings& stakes = table.state().settings;
  const Chips buy_in =
      std::clamp(stakes.rules.big_blind * usual_big_blinds, stakes.min_buy_in, stakes.max_buy_in);
  const Chips lacking =
      std::max(buy_in, settings_.guest_chips) - house_.store.ledger().wallet(bot->id, play_money);
  if (lacking > no_chips) house_.mint(*bot, TransferKind::refill, lacking, now);

  Answer<Reply> answer = TableRequests(table, bot, "", now)(op::Sit{buy_in});
  if (answer) call(*bot, now);
  return answer;
}

PlayerRef BotBench::free_bot(Time now) {
  const auto free = std::ranges::find_if(
      bots_, [](const PlayerRef& bot) { return bot->tables.empty() && !bot->banned; });
  if (free != bots_.end()) return *free;
  if (settings_.max_house_bots != 0 && std::ssize(bots_) >= settings_.max_house_bots)
    return nullptr;
  const StoredPlayer bot{.name = "Bot " + std::to_string(bots_.size() + 1),
                         .kind = PlayerKind::house_bot,
                         .bot = true,
                         .created = now};
  return bots_.emplace_back(house_.roster.adopt(house_.store.players().add(bot, house_.entropy)));
}

// Only a token's hash is stored, so each call needs a new one.
void BotBench::call(const Player& bot, Time now) {
  house_.store.players().revoke_tokens(bot.id);
  tokens_.push_back(house_.store.players().issue_token(bot.id, now, house_.entropy));
}

}  // namespace fairdeal
