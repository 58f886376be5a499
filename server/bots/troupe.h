#pragma once

#include <array>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <unordered_map>

#include "proto/json_reader.h"
#include "server/bots/strategy.h"
#include "server/bots/tally.h"
#include "server/net/event_loop.h"

namespace fairdeal::bots {

struct Habits {
  Millis think{0};         // on average
  int trials = 200;        // deals imagined for each decision
  bool adds_seeds = true;  // and asks for rotations
  bool checks_deals = true;
};

// What the bots on one thread have in common. None learns another's cards from it.
struct Troupe {
  struct Table {
    std::int64_t last_hand = 0;
    bool watched = false;
    std::map<std::int64_t, net::Instant> acted_at;  // by turn, while a spectator is timing them
  };

  std::shared_ptr<Table> table(const std::string& id) {
    return tables.try_emplace(id, std::make_shared<Table>()).first->second;
  }

  // Most frames go to a whole table alike, so the last few are kept parsed. Throws BadJson.
  JsonValue parse(std::string_view frame);

  net::EventLoop& loop;
  Habits habits;
  Random random;
  std::function<void(const std::string&)> on_trouble = [](const std::string&) {};
  // The server did something that an honest one never does.
  std::function<void(const std::string&)> on_flaw = [](const std::string&) {};
  std::function<void()> on_hand = [] {};
  Tally tally;
  std::unordered_map<std::string, std::shared_ptr<Table>> tables;
  std::array<std::pair<std::string, std::unique_ptr<JsonDocument>>, 256> parsed;
};

inline JsonValue Troupe::parse(std::string_view frame) {
  auto& [text, document] = parsed[std::hash<std::string_view>()(frame) % parsed.size()];
  if (!document || text != frame) {
    document = std::make_unique<JsonDocument>(frame);
    text = frame;
  }
  return document->root();
}

}  // namespace fairdeal::bots
