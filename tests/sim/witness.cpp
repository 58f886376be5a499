#include "tests/sim/witness.h"

#include <algorithm>
#include <functional>

#include "cli/audit/row_source.h"
#include "fairness/hash.h"
#include "proto/row.h"
#include "tests/sim/promise.h"

namespace fairdeal::sim {
namespace {

std::size_t print_of(std::string_view row) { return std::hash<std::string_view>{}(row); }

const SeedOffer* offer_in(const Request& request) {
  if (const auto* seed = std::get_if<op::Seed>(&request.op)) return &seed->offer;
  const auto* sit = std::get_if<op::Sit>(&request.op);
  return sit != nullptr && sit->seed ? &*sit->seed : nullptr;
}

}  // namespace

void Witness::hear_request(ConnectionId connection, const Request& request) {
  Listener& listener = listeners_[connection];
  if (const auto* show = std::get_if<op::Show>(&request.op)) {
    story_of(request.table, show->nonce.value()).ask_to_show(listener.player);
  }
  // Leaving discards a seed, and whoever sits down again has left.
  const bool sits = std::holds_alternative<op::Sit>(request.op);
  if (sits) tables_[request.table].seeds.erase(listener.player);
  if (sits || offer_in(request) != nullptr) listener.unanswered[request.id.value()] = request;
}

void Witness::hear(ConnectionId connection, const Message& message) {
  Listener& listener = listeners_[connection];
  if (message.table.empty() || message.type == "ok") {
    require(message.cards == 0, Promise::secret, "a card left in {}", message.text);
    if (message.type == "ok" || message.type == "error") hear_reply(listener, message);
    return;
  }
  if (!message.row.empty()) hear_row(message);
  hear_event(listener.player, listener.places[message.table], message);
}

Story& Witness::story_of(const std::string& table, std::int64_t nonce) {
  std::map<std::int64_t, Story>& stories = tables_[table].stories;
  const auto found = stories.find(nonce);
  if (found != stories.end()) return found->second;
  return stories.emplace(nonce, hand_id_of(table, nonce)).first->second;
}

void Witness::hear_reply(Listener& listener, const Message& reply) {
  if (reply["token"].present()) {
    listener.player = reply["player"].text();
    // A house bot sends no `sit`, but has a new token whenever it is seated.
    const std::string& token = reply["token"].text();
    if (std::exchange(tokens_[listener.player], token) != token) {
      for (auto& [id, news] : tables_) news.seeds.erase(listener.player);
    }
  }
  const auto answered = listener.unanswered.extract(reply["id"].value_or(std::int64_t{-1}));
  if (!answered || reply.type == "error") return;
  const Request& request = answered.mapped();
  auto& seeds = tables_[request.table].seeds[listener.player];
  if (std::holds_alternative<op::Sit>(request.op)) seeds.clear();
  if (const SeedOffer* offer = offer_in(request)) {
    seeds.emplace(offer->commitment, offer->hashed ? offer->value : sha256(offer->value));
  }
}

void Witness::hear_row(const Message& message) {
  const auto seq = message[message.type == "snapshot" ? "head" : "record"]["seq"].integer();
  const std::size_t print = print_of(message.row);
  require(tables_[message.table].rows.emplace(seq, print).first->second == print, Promise::durable,
          "row {} of {} was told in two ways", seq, message.table);
}

void Witness::hear_event(const std::string& player, Place& place, const Message& event) {
  const std::string& type = event.type;
  if (type == "snapshot" || type == "hand_end") {
    place.in_hand = false;
  } else if (!place.in_hand && (type == "seeds_locked" || type == "hand_start")) {
    place = {(type == "hand_start" ? event["nonce"] : event["lock"]["nonce"]).integer(), 0, true};
  }
  if (type == "show" && !place.in_hand) {
    story_of(event.table, event["nonce"].integer()).show_after_the_end(event);
  } else if (type == "action" || type == "board" || type == "show" || type == "hand_start" ||
             type == "seeds_locked") {
    require(place.in_hand, Promise::progress, "{} came outside a hand", event.text);
    story_of(event.table, place.nonce).tell(place.events++, event);
  } else if (event.cards != 0) {
    require(place.in_hand, Promise::secret, "a card left in {}", event.text);
    story_of(event.table, place.nonce).whisper(player, event.cards);
  }
}

void Witness::check_heads(const TableStore& tables, const HistoryStore& history) const {
  for (const auto& [id, news] : tables_) {
    if (news.rows.empty()) continue;
    const auto& [seq, print] = *news.rows.rbegin();
    const std::optional<StoredTable> table = tables.by_id(id);
    const std::optional<StoredRow> row = table ? history.row(table->number, seq) : std::nullopt;
    require(row && print_of(row->text) == print, Promise::durable, "row {} of {} was lost", seq,
            id);
  }
}

void Witness::check_history(const Archive& archive, Tally& tally) {
  check_heads(archive.tables(), archive.history());
  each_table(archive, [&](const StoredTable& table) {
    each_stored_row(archive, table.number,
                    [&](const StoredRow& row) { check_row(archive, table.id, row, tally); });
  });
  for (const auto& [id, news] : tables_) {
    require(std::ranges::all_of(news.stories, &Story::is_untold,
                                &decltype(news.stories)::value_type::second),
            Promise::durable, "a hand that was told of {} has no row", id);
  }
}

void Witness::check_row(const Archive& archive, const std::string& table, const StoredRow& row,
                        Tally& tally) {
  TableNews& news = tables_[table];
  const auto told = news.rows.find(row.seq);
  require(told == news.rows.end() || told->second == print_of(row.text), Promise::durable,
          "row {} of {} is not as it was told", row.seq, table);
  if (row.kind != StoredKind::hand) {
    require(cards_in(row.text) == 0, Promise::secret, "a card left in {}", row.text);
    return;
  }
  const Record record = record_in(row.text);
  const auto& hand = std::get<HandRecord>(record.details);
  story_of(table, hand.nonce)
      .check(hand, archive.history().deck(row.table, row.seq).value(), cards_in(row.text));
  news.stories.erase(hand.nonce);
  check_seeds(table, hand);
  ++tally[fmt::format("hands: {} {}", hand.table_rules.rules.game.id, name_of(hand.fairness.mode))];
}

void Witness::check_seeds(const std::string& table, const HandRecord& hand) {
  const HandProof& proof = hand.fairness;
  if (!proof.player_seeds) return;
  std::vector<SeedHash> hashes = proof.seed_hashes.value_or(std::vector<SeedHash>{});
  for (const auto& [seat, seed] : *proof.player_seeds) hashes.push_back({seat, sha256(seed)});
  for (const RecordedPlayer& player : hand.players) {
    const auto accepted = tables_[table].seeds[player.player].extract(proof.seed_hash.value());
    if (!accepted) continue;
    const auto used = std::ranges::count(hashes, SeedHash{player.seat, accepted.mapped()});
    require(used > 0, Promise::checkable, "{} left out the accepted seed of seat {}",
            hand_id_of(table, hand.nonce), player.seat.number);
  }
}

}  // namespace fairdeal::sim
