#include "server/net/framer.h"

#include <algorithm>
#include <array>
#include <random>

#include <gtest/gtest.h>

namespace fairdeal::net {
namespace {

using Event = Framer::Event;

constexpr int last_frame = 0x80;
constexpr int text_frame = 0x1;
constexpr int ping_frame = last_frame | 0x9;

// As a client sends it, with a mask of zeros.
std::string client_frame(int first_byte, std::string_view payload) {
  std::string frame(1, static_cast<char>(first_byte));
  const int length_bytes = payload.size() < 126 ? 0 : payload.size() < 65'536 ? 2 : 8;
  const std::size_t code = length_bytes == 0 ? payload.size() : length_bytes == 2 ? 126 : 127;
  frame += static_cast<char>(0x80 | code);
  for (int byte = length_bytes - 1; byte >= 0; --byte) {
    frame += static_cast<char>(payload.size() >> (8 * byte));
  }
  return frame.append(4, '\0').append(payload);
}

std::vector<std::string> read_all(Framer& framer, std::string_view bytes, std::string& output) {
  std::vector<std::string> messages;
  while (framer.read(bytes, output) == Event::text) messages.emplace_back(framer.message());
  EXPECT_TRUE(bytes.empty());
  return messages;
}

// One client's traffic, and what has been made of it so far.
struct Peer {
  explicit Peer(std::mt19937& random, bool fragments) {
    constexpr std::array<std::size_t, 9> sizes{0, 1, 6, 70, 125, 126, 2'000, 65'535, 65'536};
    for (int count = 0; count < 12; ++count) {
      sent.emplace_back(sizes[random() % sizes.size()], static_cast<char>('a' + random() % 26));
      const std::string_view text = sent.back();
      const std::size_t cut = random() % (text.size() + 1);
      if (fragments && random() % 4 == 0) {
        bytes += client_frame(text_frame, text.substr(0, cut)) + client_frame(ping_frame, "p") +
                 client_frame(last_frame, text.substr(cut));
      } else {
        bytes += client_frame(last_frame | text_frame, text);
      }
      if (random() % 3 == 0) bytes += client_frame(ping_frame, "");
    }
  }

  std::vector<std::string> sent;
  std::vector<std::string> received;
  std::string bytes;
  std::unique_ptr<Framer> reader;
};

TEST(Framer, ClientsWhoShareBlankFramersNeverGetEachOthersBytes) {
  for (unsigned seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    std::array peers{Peer(random, false), Peer(random, false), Peer(random, true)};
    std::unique_ptr<Framer> spare;
    std::string output;
    while (std::ranges::any_of(peers, [](const Peer& peer) { return !peer.bytes.empty(); })) {
      Peer& peer = peers[random() % peers.size()];
      if (!peer.reader) peer.reader = spare ? std::exchange(spare, nullptr) : Framer::opened(0);
      const std::size_t size = random() % 8 == 0 ? random() % 9'000 : random() % 9;
      for (auto& text : read_all(*peer.reader, peer.bytes.substr(0, size), output)) {
        peer.received.push_back(std::move(text));
      }
      peer.bytes.erase(0, size);
      if (peer.reader->is_blank()) spare = std::move(peer.reader);
    }
    for (const Peer& peer : peers) EXPECT_TRUE(peer.received == peer.sent);
    EXPECT_EQ(peers[0].reader, nullptr) << "whole frames should leave nothing to keep";
  }
}

TEST(Framer, IsNotBlankWithAnyPartOfAFrameInside) {
  const std::string whole = client_frame(last_frame | text_frame, "hello");
  for (std::size_t size = 1; size < whole.size(); ++size) {
    const auto framer = Framer::opened(0);
    std::string output;
    EXPECT_EQ(read_all(*framer, whole + whole.substr(0, size), output).size(), 1);
    EXPECT_FALSE(framer->is_blank());
  }
}

TEST(Framer, AnswersAPing) {
  const auto framer = Framer::opened(0);
  std::string output;
  EXPECT_TRUE(read_all(*framer, client_frame(ping_frame, "hi"), output).empty());
  EXPECT_EQ(output, "\x8a\x02hi");
  EXPECT_EQ(framer->take_extra_frames(), 1);
  EXPECT_TRUE(framer->is_blank());
}

TEST(Framer, CountsEachFragmentOnce) {
  const auto framer = Framer::opened(0);
  std::string output;
  std::string fragments;
  for (int i = 0; i < 50; ++i) fragments += client_frame(0, "") + client_frame(0, "ab");
  read_all(*framer, client_frame(text_frame, "") + fragments, output);
  EXPECT_EQ(framer->take_extra_frames(), 101);
  read_all(*framer, fragments, output);
  EXPECT_EQ(framer->take_extra_frames(), 100);
  EXPECT_EQ(read_all(*framer, client_frame(last_frame, ""), output).size(), 1);
  EXPECT_EQ(framer->take_extra_frames(), 0);
}

Event first_event(std::string_view bytes, std::size_t limit) {
  std::string output;
  return Framer::opened(limit)->read(bytes, output);
}

TEST(Framer, CountsFragmentsTowardTheLimit) {
  const std::string start = client_frame(text_frame, "12345");
  EXPECT_EQ(first_event(start + client_frame(last_frame, "67890"), 10), Event::text);
  EXPECT_EQ(first_event(start + client_frame(last_frame, "678901"), 10), Event::too_large);
}

TEST(Framer, RefusesBadUtf8AndUnmaskedFrames) {
  EXPECT_EQ(first_event(client_frame(last_frame | text_frame, "\xff"), 0), Event::malformed);
  EXPECT_EQ(first_event("\x81\x02hi", 0), Event::malformed);
}

}  // namespace
}  // namespace fairdeal::net
