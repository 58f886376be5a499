#include "tests/sim/message.h"

#include <cctype>

namespace fairdeal::sim {
namespace {

// The object or array that `text` starts with. No text in a simulation holds a bracket.
std::string_view bracketed(std::string_view text) {
  std::size_t size = 0;
  int depth = 0;
  do {
    const int bracket = text[size++] | 0x20;  // makes [ and ] into { and }
    depth += static_cast<int>(bracket == '{') - static_cast<int>(bracket == '}');
  } while (depth > 0);
  return text.substr(0, size);
}

std::string_view after(std::string_view text, std::string_view key) {
  const std::size_t at = text.find(key);
  return at == std::string_view::npos ? "" : bracketed(text.substr(at + key.size()));
}

}  // namespace

CardSet set_of(std::span<const Card> cards) {
  CardSet set = 0;
  for (const Card card : cards) set |= CardSet{1} << card.index;
  return set;
}

CardSet cards_in(std::string_view text) {
  CardSet set = 0;
  std::size_t word = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (std::isalnum(static_cast<unsigned char>(text[at])) != 0) continue;
    if (at - word == 2) {
      if (const auto card = parse_card(text.substr(word, 2))) set |= CardSet{1} << card->index;
    }
    word = at + 1;
  }
  return set;
}

std::vector<std::string_view> objects_in(std::string_view text) {
  std::vector<std::string_view> objects;
  for (std::size_t at = 1; at < text.size() && text[at] == '{'; at += objects.back().size() + 1) {
    objects.push_back(bracketed(text.substr(at)));
  }
  return objects;
}

Message::Message(std::string_view whole)
    : text(whole),
      document(whole),
      type((*this)["type"].text()),
      table((*this)["table"].maybe<std::string>().value_or("")),
      row(after(whole, type == "snapshot" ? R"("head":)" : R"("record":)")) {
  const std::string_view retold = type == "snapshot" ? after(whole, R"("events":)") : "";
  events = objects_in(retold);
  std::string rest(whole);
  for (const std::string_view part : {row, retold}) {
    if (!part.empty()) rest.erase(rest.find(part), part.size());
  }
  cards = cards_in(rest);
}

std::vector<const Message*> Messages::in_frame(std::string_view frame) {
  std::vector<const Message*> messages;
  for (const std::string_view text : objects_in(frame)) {
    const Message& message = read(text);
    messages.push_back(&message);
    for (const std::string_view event : message.events) messages.push_back(&read(event));
  }
  return messages;
}

const Message& Messages::read(std::string_view text) {
  return read_.try_emplace(text, text).first->second;
}

}  // namespace fairdeal::sim
