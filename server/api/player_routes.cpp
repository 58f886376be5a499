#include <ranges>

#include "proto/export.h"
#include "proto/row.h"
#include "server/api/routes.h"

namespace fairdeal {
namespace {

constexpr int usual_own_page = 100;
constexpr int max_own_page = 500;

Cursor cursor_in(const HttpRequest& request) {
  const std::optional<std::string_view> before = request.parameter("before");
  return before ? parameter_number("before", *before, 0) : newest;
}

std::optional<std::string> cursor_text(std::optional<Cursor> cursor) {
  return cursor ? std::optional(std::to_string(*cursor)) : std::nullopt;
}

// A page of a player's hands. Of each deck, only their own cards get this far.
struct OwnHands {
  struct Hand {
    std::string row;
    Record record;
    Hero hero;
  };

  OwnHands(const Archive& archive, const HttpRequest& request, const std::string& player) {
    Paged<PlayedHand> page = archive.history().hands_of(
        player, cursor_in(request), page_limit(request, usual_own_page, max_own_page));
    next = cursor_text(page.next);
    for (PlayedHand& played : page.items) {
      Record record = record_in(played.row.text);
      const auto& hand = std::get<HandRecord>(record.details);
      const Hero hero = hero_of(hand, played.seat, played.deck);
      for (const RecordedPlayer& rival : hand.players) {
        const auto [name, added] = names.try_emplace(rival.player);
        if (added) name->second = archive.players().by_id(rival.player).value().name;
      }
      hands.push_back({std::move(played.row.text), std::move(record), hero});
    }
  }

  std::vector<Hand> hands;  // newest first
  PlayerNames names;
  std::optional<std::string> next;
};

}  // namespace

HttpResponse own_hands(const Archive& archive, const HttpRequest& request,
                       const std::string& player) {
  const OwnHands page(archive, request, player);
  return {.body = json_text([&](JsonObject& json) {
            json.objects("hands", page.hands, [](JsonObject& item, const OwnHands::Hand& hand) {
              item.field("record", RawJson{hand.row}).field("seat", hand.hero.seat);
              item.field("cards", hand.hero.cards);
            });
            json.field("names", page.names).field("next", page.next);
          })};
}

HttpResponse own_export(const Archive& archive, const HttpRequest& request,
                        const std::string& player) {
  const auto format = named<ExportFormat>(request.parameter("format").value_or(""));
  if (!format) return http_error(400, "bad_request", "`format` must be jsonl, phh, stars or ohh.");
  const OwnHands page(archive, request, player);
  HttpResponse response{.content_type = "text/plain; charset=utf-8"};
  for (const OwnHands::Hand& hand : std::views::reverse(page.hands)) {
    response.body += export_hand(*format, hand.row, hand.record, hand.hero, page.names);
  }
  if (page.next) response.headers.emplace_back("Fairdeal-Next", *page.next);
  return response;
}

HttpResponse own_statement(const Archive& archive, const HttpRequest& request,
                           const std::string& player) {
  const Paged<LedgerEntry> page = archive.ledger().statement(
      player, cursor_in(request), page_limit(request, usual_own_page, max_own_page));
  return {.body = json_text([&](JsonObject& json) {
            json.objects("entries", page.items, [](JsonObject& item, const LedgerEntry& entry) {
              const Transfer& transfer = entry.transfer;
              item.field("id", entry.id).field("time", transfer.time).field("kind", transfer.kind);
              item.field("currency", transfer.currency).field("amount", entry.wallet_change());
              item.field("balance", entry.balance).field_if_set("table", entry.table_id);
            });
            json.field("next", cursor_text(page.next));
          })};
}

}  // namespace fairdeal
