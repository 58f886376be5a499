#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "engine/action.h"
#include "engine/chips.h"
#include "engine/result.h"
#include "engine/seat.h"
#include "proto/refusal.h"
#include "proto/time.h"

namespace fairdeal {

// Who the operator's site says that a player is.
struct Identity {
  std::string subject;
  std::string name;  // may be empty
};

// Who a JWT names, or a sentence on why it is refused that is safe to show. That is empty for a
// token that is no JWT.
using JwtVerdict = Result<Identity, std::string>;

struct SeedOffer {
  std::string commitment;
  std::string value;
  bool hashed = false;  // `value` is a seed_hash
};

// One type for each op of docs/protocol.md.
namespace op {

struct Hello {
  std::string name;
  std::string token;
  bool bot = false;
  // The network thread sets one of these when `token` is a JWT.
  std::optional<Identity> identity;
  std::string flaw;
};
struct Ping {};
struct Tables {
  std::string after;
  std::optional<std::int64_t> limit;
};
struct Refill {};
struct CreateTable {
  std::string settings;  // a JSON object with the keys that a host may choose
};
struct Watch {};
struct Unwatch {};
struct Receipt {
  std::int64_t seq = 0;
  std::string hash;
  std::string signature;
};
struct Sit {
  Chips buy_in;
  std::optional<Seat> seat;
  bool wait_for_big_blind = false;
  std::optional<SeedOffer> seed;
};
struct Leave {};
struct SitOut {
  bool next_big_blind = false;
};
struct SitIn {
  bool wait_for_big_blind = false;
};
struct TopUp {
  Chips to;
};
struct Prefer {
  std::optional<Chips> auto_top_up;
  std::optional<bool> straddle;
};
struct Act {
  std::int64_t turn = 0;
  Action action;
};
struct Show {
  std::optional<std::int64_t> nonce;
};
struct Seed {
  SeedOffer offer;
};
struct Rotate {};
struct JoinWaitingList {};
struct LeaveWaitingList {};
struct Chat {
  std::string text;
};
struct AddBot {};
struct Pause {
  bool paused = true;
};
struct Remove {
  Seat seat;
};
struct Standings {};
struct CloseTable {};

}  // namespace op

struct Request {
  // A frame that is refused on arrival still travels as a request, so that replies keep their
  // order.
  using Op = std::variant<Refused, op::Hello, op::Ping, op::Tables, op::Refill, op::CreateTable,
                          op::Watch, op::Unwatch, op::Receipt, op::Sit, op::Leave, op::SitOut,
                          op::SitIn, op::TopUp, op::Prefer, op::Act, op::Show, op::Seed, op::Rotate,
                          op::JoinWaitingList, op::LeaveWaitingList, op::Chat, op::AddBot,
                          op::Pause, op::Remove, op::Standings, op::CloseTable>;

  std::optional<std::int64_t> id;
  std::string table;
  std::string invite;
  Op op;
};

// Never throws: what is not a valid request comes back as Refused, with its id if it had one.
Request parse_request(std::string_view frame);

inline constexpr std::size_t max_name_characters = 32;

// Whether valid UTF-8 `text` is fit to show to others: 1 to `most` characters, not blank, and free
// of control and direction-changing characters.
bool is_presentable(std::string_view text, std::size_t most);

}  // namespace fairdeal
