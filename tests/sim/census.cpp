#include "tests/sim/census.h"

#include <algorithm>
#include <set>

#include "tests/sim/message.h"
#include "tests/sim/promise.h"

namespace fairdeal::sim {
namespace {

constexpr ConnectionId first_census_connection = ConnectionId{1} << 40;

std::string without_clocks(std::string_view message) {
  std::string text(message);
  for (const std::string_view key :
       {R"(,"deadline":)", R"(,"closes_at":)", R"(,"time_bank_ms":)"}) {
    for (auto at = text.find(key); at != std::string::npos; at = text.find(key, at)) {
      text.erase(at, text.find_first_of(",}", at + key.size()) - at);
    }
  }
  return text;
}

// A restart may list a player's tables in another order.
std::set<std::string> news_in(std::string_view frame) {
  std::set<std::string> news;
  for (const std::string_view message : objects_in(frame)) {
    news.insert(without_clocks(message.substr(0, message.find(R"(,"tables":)"))));
  }
  return news;
}

}  // namespace

Census::Census(Room& room, const std::vector<op::Hello>& players, Time now) {
  const ConnectionId spectator = first_census_connection;
  ConnectionId last = spectator;
  room.receive({spectator, Connected{}}, now);
  for (const TableStatus& table : room.tables()) {
    room.receive({spectator, Request{.table = table.settings.id, .op = op::Watch{}}}, now);
  }
  for (const op::Hello& hello : players) {
    room.receive({++last, Connected{}}, now);
    room.receive({last, Request{.id = 1, .op = hello}}, now);
  }
  for (Outbound& out : room.commit().frames) {
    require(out.connection >= spectator, Promise::progress, "looking caused {}", out.frame);
    frames_[out.connection] = std::move(out.frame);
  }
  for (ConnectionId each = spectator; each <= last; ++each)
    room.receive({each, Disconnected{}}, now);
}

void Census::check_same(const Census& later) const {
  for (const auto& [connection, frame] : frames_) {
    const std::set<std::string> before = news_in(frame);
    const std::set<std::string> after = news_in(later.frames_.at(connection));
    const auto [was, is] = std::ranges::mismatch(before, after);
    require(before == after, Promise::durable, "a restart changed\n{}\ninto\n{}",
            was == before.end() ? "nothing" : *was, is == after.end() ? "nothing" : *is);
  }
}

}  // namespace fairdeal::sim
