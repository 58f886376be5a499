#include "proto/request.h"

#include <algorithm>
#include <array>

#include <boost/locale/encoding_utf.hpp>

#include "fairness/hash.h"
#include "fairness/seeds.h"
#include "proto/json_reader.h"

namespace fairdeal {
namespace {

constexpr std::size_t max_request_depth = 4;
constexpr std::size_t max_chat_characters = 200;
constexpr std::size_t max_id_bytes = 64;

bool is_hidden(char32_t code) {
  return code < 0x20 || (code >= 0x7f && code <= 0x9f) || (code >= 0x2028 && code <= 0x202e) ||
         (code >= 0x2066 && code <= 0x2069);
}

bool is_blank(char32_t code) {
  return code == ' ' || code == 0xa0 || (code >= 0x2000 && code <= 0x200f) || code == 0x2060 ||
         code == 0x3000 || code == 0x3164 || code == 0xfeff;
}

std::string presentable_text(const JsonValue& json, std::size_t most) {
  const std::string& text = json.text();
  if (!is_presentable(text, most)) {
    json.fail("must be 1 to " + std::to_string(most) + " visible characters");
  }
  return text;
}

std::string hex_text(const JsonValue& json, std::size_t digits) {
  if (!is_hex(json.text(), digits)) {
    json.fail("must be " + std::to_string(digits) + " lowercase hex digits");
  }
  return json.text();
}

SeedOffer read_seed_offer(const JsonValue& json) {
  const JsonValue seed = json["seed"];
  const JsonValue hash = json["seed_hash"];
  if (seed.present() && hash.present()) hash.fail("cannot come together with a seed");
  SeedOffer offer{.hashed = hash.present()};
  offer.value = offer.hashed ? hex_text(hash, 64) : seed.text();
  if (!is_player_seed(offer.value, Mode::table_seed)) {
    seed.fail("must be 1 to 64 letters, digits, _ or -");
  }
  offer.commitment = json["commitment"].text();
  return offer;
}

Request::Op read_hello(const JsonValue& json) {
  if (json["token"].present()) return op::Hello{.token = json["token"].text()};
  return op::Hello{.name = presentable_text(json["name"], max_name_characters),
                   .bot = json["bot"].value_or(false)};
}

Request::Op read_tables(const JsonValue& json) {
  op::Tables tables{.after = json["after"].value_or(std::string())};
  if (json["limit"].present()) tables.limit = json["limit"].integer(1);
  return tables;
}

// The table's own reader judges the values. Here the host is held to the keys that are theirs.
Request::Op read_create_table(const JsonValue& json) {
  std::string settings = "{";
  for (const std::string_view key : {"name", "game", "seats", "small_blind", "big_blind", "ante",
                                     "min_buy_in", "max_buy_in", "mode", "action_ms"}) {
    if (!json[key].present()) continue;
    if (settings.size() > 1) settings += ',';
    settings.append("\"").append(key).append("\":").append(json[key].canonical());
  }
  return op::CreateTable{settings + '}'};
}

Request::Op read_receipt(const JsonValue& json) {
  return op::Receipt{json["seq"].integer(1), hex_text(json["hash"], 64),
                     hex_text(json["signature"], 128)};
}

Request::Op read_sit(const JsonValue& json) {
  op::Sit sit{json["buy_in"].as<Chips>(), json["seat"].maybe<Seat>(),
              json["wait_for_big_blind"].value_or(false)};
  if (json["seed"].present() || json["seed_hash"].present()) sit.seed = read_seed_offer(json);
  return sit;
}

Request::Op read_act(const JsonValue& json) {
  op::Act act{json["turn"].integer(), {json["action"].as<ActionKind>()}};
  if (act.action.kind == ActionKind::raise) act.action.to = json["to"].as<Chips>();
  return act;
}

template <class Op>
Request::Op read_nothing(const JsonValue& /*json*/) {
  return Op{};
}

enum class Scope { room, table };

struct OpReader {
  std::string_view name;
  Scope scope;
  Request::Op (*read)(const JsonValue&);
};

constexpr auto op_readers = std::to_array<OpReader>({
    {"act", Scope::table, read_act},
    {"hello", Scope::room, read_hello},
    {"ping", Scope::room, read_nothing<op::Ping>},
    {"tables", Scope::room, read_tables},
    {"refill", Scope::room, read_nothing<op::Refill>},
    {"create_table", Scope::room, read_create_table},
    {"watch", Scope::table, read_nothing<op::Watch>},
    {"unwatch", Scope::table, read_nothing<op::Unwatch>},
    {"receipt", Scope::table, read_receipt},
    {"sit", Scope::table, read_sit},
    {"leave", Scope::table, read_nothing<op::Leave>},
    {"sit_out", Scope::table,
     [](const JsonValue& json) -> Request::Op {
       return op::SitOut{json["next_big_blind"].value_or(false)};
     }},
    {"sit_in", Scope::table,
     [](const JsonValue& json) -> Request::Op {
       return op::SitIn{json["wait_for_big_blind"].value_or(false)};
     }},
    {"top_up", Scope::table,
     [](const JsonValue& json) -> Request::Op { return op::TopUp{json["to"].as<Chips>()}; }},
    {"prefer", Scope::table,
     [](const JsonValue& json) -> Request::Op {
       return op::Prefer{json["auto_top_up"].maybe<Chips>(), json["straddle"].maybe<bool>()};
     }},
    {"show", Scope::table,
     [](const JsonValue& json) -> Request::Op {
       return op::Show{json["nonce"].maybe<std::int64_t>()};
     }},
    {"seed", Scope::table,
     [](const JsonValue& json) -> Request::Op { return op::Seed{read_seed_offer(json)}; }},
    {"rotate", Scope::table, read_nothing<op::Rotate>},
    {"join_waiting_list", Scope::table, read_nothing<op::JoinWaitingList>},
    {"leave_waiting_list", Scope::table, read_nothing<op::LeaveWaitingList>},
    {"chat", Scope::table,
     [](const JsonValue& json) -> Request::Op {
       return op::Chat{presentable_text(json["text"], max_chat_characters)};
     }},
    {"add_bot", Scope::table, read_nothing<op::AddBot>},
    {"pause", Scope::table,
     [](const JsonValue& json) -> Request::Op { return op::Pause{json["paused"].boolean()}; }},
    {"remove", Scope::table,
     [](const JsonValue& json) -> Request::Op { return op::Remove{json["seat"].as<Seat>()}; }},
    {"standings", Scope::table, read_nothing<op::Standings>},
    {"close_table", Scope::table, read_nothing<op::CloseTable>},
});

// For a frame that is not sound JSON, so that its sender is not left waiting for a reply.
std::optional<std::int64_t> find_id(std::string_view frame) {
  constexpr std::string_view key = R"("id")";
  const std::size_t at = frame.find(key);
  if (at == std::string_view::npos) return std::nullopt;
  frame.remove_prefix(std::min(frame.find_first_not_of(": \t\r\n", at + key.size()), frame.size()));
  try {
    const JsonDocument id(frame.substr(0, frame.find_first_of(",}")));
    return id.root().integer(-max_json_integer);
  } catch (const BadJson&) {
    return std::nullopt;
  }
}

// The id comes first, so that a refusal of the rest can carry it.
void read_request(const JsonValue& json, Request& request) {
  if (json["id"].present()) request.id = json["id"].integer(-max_json_integer);
  const auto* reader = std::ranges::find(op_readers, json["op"].text(), &OpReader::name);
  if (reader == op_readers.end()) json["op"].fail("is not one that this server knows");
  if (reader->scope == Scope::table) {
    request.table = json["table"].text(1, max_id_bytes);
    json["invite"].read_into(request.invite);
  }
  request.op = reader->read(json);
}

}  // namespace

Request parse_request(std::string_view frame) {
  Request request;
  std::optional<JsonDocument> document;
  try {
    read_request(document.emplace(frame, max_request_depth).root(), request);
  } catch (const BadJson& fault) {
    if (!document) request.id = find_id(frame);
    request.op = Refused{ErrorCode::bad_request, fault.what()};
  }
  return request;
}

bool is_presentable(std::string_view text, std::size_t most) {
  const std::u32string codes = boost::locale::conv::utf_to_utf<char32_t>(std::string(text));
  return codes.size() <= most && std::ranges::none_of(codes, is_hidden) &&
         !std::ranges::all_of(codes, is_blank);
}

}  // namespace fairdeal
