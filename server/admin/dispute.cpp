#include <algorithm>

#include "engine/deal.h"
#include "fairness/shuffle.h"
#include "proto/row.h"
#include "server/admin/routes.h"
#include "storage/store.h"

namespace fairdeal::admin {
namespace {

bool agrees_with_public_cards(const Deal& dealt, const HandRecord& hand) {
  for (std::size_t i = 0; i < hand.players.size(); ++i) {
    const HoleCards& shown = hand.players[i].cards;
    if (!shown.empty() && !std::ranges::is_permutation(shown, dealt.holes[i])) return false;
  }
  return std::ranges::equal(hand.board, std::span(dealt.board).first(hand.board.size()));
}

void write_opened_deck(JsonObject& json, const std::string& id, const HandRecord& hand,
                       const Deck& deck) {
  const Deal dealt = deal(deck, hand.players.size(), hand.table_rules.rules.game.hole_cards);
  const std::optional<std::string>& recorded_hash = hand.fairness.deck_hash;
  const bool hash_agrees = !recorded_hash || *recorded_hash == deck_hash(id, deck);
  std::size_t place = 0;
  json.field("hand_id", id)
      .field("mode", hand.fairness.mode)
      .field("deck_hash", recorded_hash)
      .field("matches", hash_agrees && agrees_with_public_cards(dealt, hand))
      .field("deck", deck)
      .field("board", hand.board)
      .objects("players", hand.players, [&](JsonObject& item, const RecordedPlayer& player) {
        item.field("seat", player.seat)
            .field("player", player.player)
            .field("cards", dealt.holes[place++])
            .field("shown", !player.cards.empty());
      });
}

}  // namespace

// A deck is a keyed hash of its seed, so opening one tells nothing of the period's other hands.
HttpResponse dispute(const AdminCall& call, const Desk& desk) {
  if (call.why().empty()) call.body()["why"].fail("must say why the deck is opened");
  const auto table = desk.store.tables().by_id(call.argument(0));
  if (!table) throw AdminError(404, "no_such_table", "No table has this id.");
  const std::int64_t nonce = whole_number_in(call.argument(1), "nonce", max_json_integer);
  const auto stored = desk.store.history().hand(table->number, nonce);
  const auto deck = stored && stored->row.kind == StoredKind::hand
                        ? desk.store.history().deck(table->number, stored->row.seq)
                        : std::nullopt;
  if (!deck) throw AdminError(404, "no_such_hand", "No finished hand has this number.");

  const Record record = record_in(stored->row.text);
  const std::string id = hand_id_of(table->id, nonce);
  desk.audit(call, id);
  return json_response([&](JsonObject& json) {
    write_opened_deck(json, id, std::get<HandRecord>(record.details), *deck);
  });
}

}  // namespace fairdeal::admin
