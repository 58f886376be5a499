#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "proto/json_reader.h"

namespace fairdeal::sim {

// One bit for each card.
using CardSet = std::uint64_t;

CardSet set_of(std::span<const Card> cards);
// Every word that spells a card, whatever field or sentence it stands in.
CardSet cards_in(std::string_view text);

// The texts of the objects in the JSON array that `text` starts with.
std::vector<std::string_view> objects_in(std::string_view text);

// One message from the room. It views the text of its frame.
struct Message {
  explicit Message(std::string_view whole);

  JsonValue operator[](std::string_view key) const { return document.root()[key]; }

  std::string_view text;
  JsonDocument document;
  std::string type;
  std::string table;
  std::string_view row;                  // the chain row that it carries, if any
  std::vector<std::string_view> events;  // of a snapshot
  CardSet cards = 0;                     // outside those two
};

// The messages of one commit. Most go to several viewers, and each is read only once.
class Messages {
 public:
  // In order, with a snapshot's events right after it. `frame` must outlive this.
  std::vector<const Message*> in_frame(std::string_view frame);

  const std::unordered_map<std::string_view, Message>& distinct() const { return read_; }

 private:
  const Message& read(std::string_view text);

  std::unordered_map<std::string_view, Message> read_;
};

}  // namespace fairdeal::sim
