#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <optional>
#include <vector>

#include <benchmark/benchmark.h>

#include "storage/archive.h"
#include "storage/backup.h"
#include "storage/store.h"
#include "tests/support/random_hands.h"
#include "tests/support/seeded_entropy.h"
#include "tests/support/temp_directory.h"

namespace fairdeal {
namespace {

// Tables of six that store what real ones do, in sizes like theirs.
class StoredTables {
 public:
  static constexpr int actions_per_hand = 12;

  explicit StoredTables(std::int64_t count) {
    reopen();
    for (std::int64_t number = 1; number <= count; ++number) {
      StoredRow head{.table = store->tables().add({.id = std::to_string(number)})};
      for (int seat = 1; seat <= 6; ++seat) {
        store->sittings().begin(player_at(number, seat), head.table, Seat{seat}, "", {});
        head.text += R"({"player":")" + player_at(number, seat) + R"("})";
      }
      head.text.resize(1'900, 'x');
      head.hash.resize(64, 'x');
      heads_.push_back(head);
      turns_.push_back(number % actions_per_hand);
    }
    store->commit();
  }

  static std::string player_at(std::int64_t table, int seat) {
    return std::to_string(table * 10 + seat);
  }

  void reopen() {
    store.reset();
    store.emplace(StoreOptions{directory()}, entropy_);
  }

  std::filesystem::path directory() const { return temp_.path() / "data"; }

  void act(std::size_t index) {
    store->tables().journal(heads_[index].table, {++turns_[index], Seat{1}, {}, {}, {}, now_});
    if (turns_[index] % actions_per_hand == 0) end_hand(index);
  }

  void end_hand(std::size_t index) {
    StoredRow& head = heads_[index];
    const bool rotates = ++head.seq % 101 == 0;
    head.kind = rotates ? StoredKind::rotation : StoredKind::hand;
    head.nonce += rotates ? 0 : 1;
    store->history().append(head, Deck{});
    store->tables().save(head.table, std::string_view(head.text).substr(0, 1'200));
  }

  std::optional<Store> store;

 private:
  TempDirectory temp_;
  SeededEntropy entropy_;
  Time now_ = system_time();
  std::vector<StoredRow> heads_;
  std::vector<std::int64_t> turns_;
};

// One iteration is one batch of actions and its commit.
void storage_commit(benchmark::State& state) {
  using Clock = std::chrono::steady_clock;
  StoredTables tables(state.range(0));
  Dice dice(1);
  std::vector<double> micros;
  for ([[maybe_unused]] auto step : state) {
    const Clock::time_point began = Clock::now();
    for (int i = 0; i < state.range(1); ++i) tables.act(dice.roll(0, state.range(0) - 1));
    tables.store->commit();
    micros.push_back(std::chrono::duration<double, std::micro>(Clock::now() - began).count());
  }
  std::ranges::sort(micros);
  state.counters["p50_us"] = micros[micros.size() / 2];
  state.counters["p99_us"] = micros[micros.size() * 99 / 100];
  state.counters["max_us"] = micros.back();
  state.SetItemsProcessed(state.iterations() * state.range(1));
}
BENCHMARK(storage_commit)
    ->ArgNames({"tables", "batch"})
    ->Args({1, 1})
    ->Args({200, 100})
    ->Args({3'000, 5})
    ->Unit(benchmark::kMicrosecond);

constexpr std::int64_t long_history_tables = 50;

std::int64_t rows_per_table() {
  const char* rows = std::getenv("FAIRDEAL_BENCH_ROWS");
  return (rows != nullptr ? std::stoll(rows) : 100'000) / long_history_tables;
}

StoredTables& long_history() {
  static StoredTables tables(long_history_tables);
  while (!tables.store->history().row({1}, rows_per_table())) {
    for (int i = 0; i < 10 * long_history_tables; ++i) tables.end_hand(i % long_history_tables);
    tables.store->commit();
  }
  return tables;
}

void storage_start(benchmark::State& state) {
  StoredTables& tables = long_history();
  for ([[maybe_unused]] auto step : state) tables.reopen();
}
BENCHMARK(storage_start)->Unit(benchmark::kMillisecond)->Iterations(5);

// `read` gets a random table, and a random place in its chain.
void storage_read(benchmark::State& state, const auto& read) {
  const std::filesystem::path directory = long_history().directory();
  const Archive archive({directory, key_file_of(directory)});
  Dice dice(1);
  for ([[maybe_unused]] auto step : state) {
    const TableNumber table{dice.roll(1, long_history_tables)};
    benchmark::DoNotOptimize(read(archive.history(), table, dice.roll(1, rows_per_table())));
  }
}

void storage_page_of_1000(benchmark::State& state) {
  storage_read(state, [](const HistoryStore& history, TableNumber table, std::int64_t seq) {
    return history.page(table, std::min(seq, rows_per_table() - 1'000), 1'000);
  });
}
BENCHMARK(storage_page_of_1000)->Unit(benchmark::kMillisecond);

void storage_hand_and_rotation(benchmark::State& state) {
  storage_read(state, [](const HistoryStore& history, TableNumber table, std::int64_t seq) {
    return history.hand(table, seq);
  });
}
BENCHMARK(storage_hand_and_rotation)->Unit(benchmark::kMillisecond);

void storage_100_hands_of_a_player(benchmark::State& state) {
  storage_read(state, [](const HistoryStore& history, TableNumber table, std::int64_t seq) {
    return history.hands_of(StoredTables::player_at(table.value, 1), seq * long_history_tables,
                            100);
  });
}
BENCHMARK(storage_100_hands_of_a_player)->Unit(benchmark::kMillisecond);

void storage_backup(benchmark::State& state) {
  const std::filesystem::path directory = long_history().directory();
  const TempDirectory target;
  for ([[maybe_unused]] auto step : state) {
    state.counters["bytes"] = static_cast<double>(make_backup(directory, target.path()));
  }
}
BENCHMARK(storage_backup)->Unit(benchmark::kMillisecond)->Iterations(1);

}  // namespace
}  // namespace fairdeal
