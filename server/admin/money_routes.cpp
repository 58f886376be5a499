#include <map>
#include <string>

#include <fmt/core.h>

#include "server/admin/routes.h"
#include "server/room/room.h"
#include "storage/store.h"

namespace fairdeal::admin {
namespace {

constexpr std::size_t max_key_characters = 128;
constexpr int default_rake_days = 30;

Transfer transfer_in(const AdminCall& call, const Desk& desk, TransferKind kind) {
  const JsonValue body = call.body();
  const StoredPlayer player = find_player(desk.store.players(), call.argument());
  Transfer transfer{.kind = kind,
                    .player = player.id,
                    .currency = body["currency"].text(),
                    .amount = Chips{body["amount"].integer(1)},
                    .time = desk.now,
                    .key = body["key"].text()};
  if (!is_currency(transfer.currency))
    body["currency"].fail("must be 1 to 16 of a-z, 0-9, _ and -");
  if (!is_presentable(transfer.key, max_key_characters)) {
    body["key"].fail("must be one line of 1 to 128 characters");
  }
  if (player.kind != PlayerKind::account && transfer.currency != play_money) {
    throw AdminError(403, "forbidden", "Guests and house bots hold only play money.");
  }
  return transfer;
}

[[noreturn]] void refuse_transfer(TransferRefusal refusal) {
  if (refusal == TransferRefusal::key_conflict) {
    throw AdminError(409, "key_conflict", "This key was used for a different transfer.");
  }
  if (refusal == TransferRefusal::insufficient_funds) {
    throw AdminError(409, "insufficient_funds",
                     "The wallet holds less than that. Chips on a table do not count.");
  }
  throw AdminError(409, "bad_amount", "The currency would hold more than 2^53 - 1 chips in all.");
}

HttpResponse move_chips(const AdminCall& call, const Desk& desk, TransferKind kind) {
  const Transfer transfer = transfer_in(call, desk, kind);
  const auto done = desk.store.ledger().transfer(transfer);
  if (!done) refuse_transfer(done.error());
  if (!done->repeated) {
    desk.room.player_changed(transfer.player, desk.now);
    desk.audit(call, fmt::format("{} {} {}, key {}", transfer.player, transfer.amount.value,
                                 transfer.currency, transfer.key));
  }
  return json_response([&](JsonObject& json) {
    json.field("entry", done->entry)
        .field("player", transfer.player)
        .field("currency", transfer.currency)
        .field("amount", transfer.amount)
        .field("balance", done->balance)
        .field("repeated", done->repeated);
  });
}

}  // namespace

HttpResponse credit(const AdminCall& call, const Desk& desk) {
  return move_chips(call, desk, TransferKind::credit);
}

HttpResponse debit(const AdminCall& call, const Desk& desk) {
  return move_chips(call, desk, TransferKind::debit);
}

HttpResponse statement(const AdminCall& call, const Study& study) {
  const StoredPlayer player = find_player(study.archive.players(), call.argument());
  const auto page = study.archive.ledger().statement(player.id, call.before(), call.limit());
  return page_response("entries", page, [](JsonObject& json, const LedgerEntry& entry) {
    json.field("id", entry.id)
        .field("time", entry.transfer.time)
        .field("kind", entry.transfer.kind)
        .field("currency", entry.transfer.currency)
        .field("amount", entry.wallet_change())
        .field("balance", entry.balance)
        .field_if_set("table", entry.table_id)
        .field_if_set("key", entry.transfer.key);
  });
}

HttpResponse rake(const AdminCall& call, const Study& study) {
  const Period period = call.period(default_rake_days);
  const std::vector<RakeDay> days = study.archive.ledger().rake(period.from, period.to);
  std::map<std::string, Chips> totals;
  for (const RakeDay& day : days) totals[day.currency] += day.rake;
  return json_response([&](JsonObject& json) {
    json.field("from", period.from).field("to", period.to).field("totals", totals);
    json.objects("days", days, [](JsonObject& item, const RakeDay& day) {
      item.field("day", day.day)
          .field("table", day.table_id)
          .field("currency", day.currency)
          .field("hands", day.hands)
          .field("rake", day.rake);
    });
  });
}

}  // namespace fairdeal::admin
