// Fills a data directory with hands for benchmarks, through the real room and without sockets.
//
//   fairdeal_fill DIR HANDS [MODE...] > fairdeal.toml
//
// Fifty six-seat tables take the modes in turn. The output is a config that keeps them open.
#include <chrono>
#include <span>

#include <fmt/core.h>

#include "fairness/entropy.h"
#include "fairness/hash.h"
#include "proto/json_reader.h"
#include "server/room/room.h"
#include "storage/store.h"
#include "tests/support/random_hands.h"

namespace fairdeal {
namespace {

constexpr int fill_tables = 50;
constexpr int fill_seats = 6;
constexpr Chips fill_stack{200};

// A spectator at each table tells its players what to do.
class Crowd {
 public:
  Crowd(const RoomSettings& settings, Store& store, Entropy& entropy)
      : tables_(settings.tables), room_(settings, store, entropy, now_) {
    for (int table = 0; table < fill_tables; ++table) {
      for (int seat = 0; seat <= fill_seats; ++seat) {
        const std::string address = fmt::format("10.0.{}.{}", table, seat);
        room_.receive({connection(table, seat), Connected{address}}, now_);
        if (seat == 0) {
          send(table, seat, op::Watch{});
        } else {
          send(table, seat, op::Hello{.name = fmt::format("Bot {}-{}", table, seat), .bot = true});
          sit(table, seat);
        }
      }
    }
  }

  void play(std::int64_t hands) {
    for (;;) {
      const Released released = room_.commit();
      if (room_.counts().hands >= hands) return;
      now_ += Millis{3'000};
      for (const Outbound& out : released.frames) {
        if (out.connection % 10 != 1) continue;
        const JsonDocument frame(out.frame);
        for (const JsonValue& event : frame.root().items()) {
          answer(static_cast<int>(out.connection / 10), event);
        }
      }
      room_.tick(now_);
    }
  }

 private:
  static ConnectionId connection(int table, int seat) { return 10 * table + seat + 1; }

  void send(int table, int seat, Request::Op op) {
    room_.receive(
        {connection(table, seat), Request{.table = tables_[table].id, .op = std::move(op)}}, now_);
  }

  void sit(int table, int seat) {
    send(table, seat, op::Sit{fill_stack, Seat{seat}});
    send(table, seat, op::Prefer{.auto_top_up = fill_stack});
  }

  void answer(int table, const JsonValue& event) {
    const std::string& type = event["type"].text();
    if (type == "turn") {
      Options options{.seat = event["seat"].as<Seat>(), .call = event["call"].as<Chips>()};
      if (const auto least = event["min_raise_to"].maybe<Chips>()) {
        options.raise = {*least, event["max_raise_to"].as<Chips>()};
      }
      send(table, options.seat.number, op::Act{event["turn"].integer(), dice_.action(options)});
    } else if (type == "fairness" && event["accepting"].present()) {
      send_seeds(table, event["accepting"].text(), hashes_seeds_first(tables_[table].mode));
    } else if (type == "seeds_locked") {
      send_seeds(table, event["lock"]["commitment"].text(), false);
    } else if (type == "hand_end" && dice_.one_in(10)) {
      send(table, static_cast<int>(dice_.roll(1, fill_seats)), op::Leave{});
    } else if (type == "seat" && !event["player"].present()) {
      sit(table, event["seat"].as<int>());
    }
  }

  void send_seeds(int table, const std::string& commitment, bool hashed) {
    for (int seat = 1; seat <= fill_seats; ++seat) {
      const std::string seed = sha256(commitment + std::to_string(seat)).substr(0, 32);
      send(table, seat, op::Seed{{commitment, hashed ? sha256(seed) : seed, hashed}});
    }
  }

  Time now_ = std::chrono::time_point_cast<Millis>(std::chrono::system_clock::now()) -
              std::chrono::days{30};
  Dice dice_{1};
  std::vector<TableSettings> tables_;
  Room room_;
};

void fill(const char* directory, std::int64_t hands, std::span<char*> modes) {
  RoomSettings settings{.guest_chips = Chips{100'000'000}, .guests_per_minute = 0};
  for (int table = 0; table < fill_tables; ++table) {
    const char* mode = modes.empty() ? "table-seed" : modes[table % modes.size()];
    settings.tables.push_back(read_json<TableSettings>(fmt::format(
        R"({{"id":"t{}","mode":"{}","rake_basis_points":500,"rake_cap":6,"rejoin_ms":0,)"
        R"("reveal_ms":5000}})",
        table + 1, mode)));
    fmt::print("[[table]]\nid = \"t{}\"\nmode = \"{}\"\n", table + 1, mode);
  }
  SystemEntropy entropy;
  Store store({.directory = directory}, entropy);
  Crowd(settings, store, entropy).play(hands);
}

}  // namespace
}  // namespace fairdeal

int main(int argc, char** argv) {
  if (argc < 3) {
    fmt::print(stderr, "usage: fairdeal_fill DIR HANDS [MODE...] > fairdeal.toml\n");
    return 2;
  }
  fairdeal::fill(argv[1], std::stoll(argv[2]), std::span(argv, argc).subspan(3));
}
