#include <algorithm>
#include <random>

#include <fmt/core.h>

#include "cli/command.h"
#include "cli/options.h"
#include "proto/json_writer.h"
#include "proto/printable.h"
#include "server/bots/lobby.h"
#include "server/bots/swarm.h"
#include "server/net/server.h"

namespace fairdeal {
namespace {

struct BotsOptions {
  std::string url = "http://127.0.0.1:8080";
  std::string ca_file;
  std::vector<std::string> table_ids;
  std::string invite;
  std::optional<int> tables;
  std::optional<int> players;
  int tables_per_bot = 1;
  int spectators = 0;
  std::optional<int> think_ms;
  std::optional<int> seconds;
  std::int64_t hands = 0;
  bool load = false;
  int warmup = 2;
  int reconnect_every = 0;
  std::optional<std::int64_t> seed;
  bool json = false;
};

Destination room_at(const BotsOptions& options) {
  const bool has_scheme = options.url.find("://") != std::string::npos;
  std::optional<Url> url = Url::parse(has_scheme ? options.url : "http://" + options.url);
  if (!url) throw std::invalid_argument("the address must be like http://127.0.0.1:8080");
  for (const std::string_view end : {"/", "/v1/ws"}) {
    if (url->path.ends_with(end)) url->path.resize(url->path.size() - end.size());
  }
  return {.url = *url, .ca_file = options.ca_file};
}

std::vector<bots::ListedTable> named_tables(const BotsOptions& options,
                                            const std::vector<bots::ListedTable>& lobby) {
  constexpr int seats_assumed_free = 3;  // at a private table, which no lobby lists
  std::vector<bots::ListedTable> tables;
  for (const std::string& id : options.table_ids) {
    const auto listed = std::ranges::find(lobby, id, &bots::ListedTable::id);
    if (listed == lobby.end() && options.invite.empty()) {
      throw std::invalid_argument("the lobby has no play-money table " + id);
    }
    if (std::ranges::count(tables, id, &bots::ListedTable::id) > 0) continue;
    tables.push_back({id, listed == lobby.end() ? seats_assumed_free : listed->free_seats});
  }
  return tables;
}

std::vector<bots::ListedTable> first_tables(const BotsOptions& options,
                                            std::vector<bots::ListedTable> lobby) {
  if (lobby.empty()) throw std::invalid_argument("the lobby has no play-money table");
  const auto main = std::ranges::find(lobby, "main", &bots::ListedTable::id);
  if (main != lobby.end()) std::rotate(lobby.begin(), main, main + 1);
  const auto wanted = options.tables.value_or(options.load ? std::ssize(lobby) : 1);
  if (wanted > std::ssize(lobby)) {
    throw std::invalid_argument(
        fmt::format("the lobby has only {} play-money tables", lobby.size()));
  }
  lobby.resize(static_cast<std::size_t>(wanted));
  return lobby;
}

std::vector<bots::TableToFill> tables_to_fill(const BotsOptions& options, const Destination& room) {
  const std::vector<bots::ListedTable> lobby = bots::read_lobby(room);
  std::vector<bots::TableToFill> tables;
  for (const auto& table :
       options.table_ids.empty() ? first_tables(options, lobby) : named_tables(options, lobby)) {
    const int usual = options.load ? table.free_seats : table.free_seats - 1;
    tables.push_back({table.id, options.players.value_or(std::max(usual, 1))});
  }
  return tables;
}

bots::SwarmPlan swarm_plan(const BotsOptions& options) {
  using Seconds = std::chrono::seconds;
  const bool load = options.load;
  const Destination room = room_at(options);
  return {.destination = room,
          .tables = tables_to_fill(options, room),
          .invite = options.invite,
          .tables_per_bot = options.tables_per_bot,
          .spectators = options.spectators,
          .habits = {.think = Millis(options.think_ms.value_or(load || options.hands ? 0 : 900)),
                     .trials = load ? 12 : 200,
                     .checks_deals = !load},
          .seed = static_cast<std::uint64_t>(options.seed.value_or(std::random_device()())),
          .warm_up = load ? std::optional<Millis>(Seconds(options.warmup)) : std::nullopt,
          .duration = Seconds(options.seconds.value_or(load && options.hands == 0 ? 10 : 0)),
          .hands = options.hands,
          .reconnect_every = Seconds(options.reconnect_every),
          .on_trouble = [](const std::string& text) {
            fmt::print(stderr, "fairdeal: {}\n", printable(text));
          }};
}

constexpr auto shown_percentiles = std::to_array<std::pair<std::string_view, double>>(
    {{"p50", 0.5}, {"p90", 0.9}, {"p99", 0.99}, {"p999", 0.999}, {"max", 1.0}});

auto latencies_in(const bots::Tally& tally) {
  return std::to_array<std::pair<std::string_view, const bots::Latencies*>>(
      {{"action", &tally.actions},
       {"spectator", &tally.spectators},
       {"reconnect", &tally.reconnects}});
}

double per_second(double amount, const bots::SwarmReport& report) {
  return amount / std::max(report.seconds, 0.001);
}

void print_bots_json(const bots::SwarmReport& report) {
  const bots::Tally& tally = report.tally;
  fmt::print("{}\n", json_text([&](JsonObject& json) {
               const auto decimal = [](JsonObject& object, std::string_view key, double number) {
                 object.field(key, RawJson{fmt::format("{:.3f}", number)});
               };
               json.field("connections", report.connections).field("hands", tally.hands);
               decimal(json, "seconds", report.seconds);
               decimal(json, "hands_per_second",
                       per_second(static_cast<double>(tally.hands), report));
               decimal(json, "bots_cpu_share", per_second(report.cpu_seconds, report));
               json.field("deals_proved", tally.deals_proved).field("rotations", tally.rotations);
               json.field("refusals", tally.refusals).field("flaw", report.flaw);
               for (const auto& kind : latencies_in(tally)) {
                 json.field(fmt::format("{}_ms", kind.first), [&](JsonObject& object) {
                   object.field("count", kind.second->count());
                   for (const auto& [name, share] : shown_percentiles) {
                     decimal(object, name, kind.second->percentile(share));
                   }
                 });
               }
             }));
}

void print_bots_text(const bots::SwarmReport& report, bool load) {
  const bots::Tally& tally = report.tally;
  fmt::print("{} hands in {:.1f} s over {} connections: {:.1f} hands a second\n", tally.hands,
             report.seconds, report.connections,
             per_second(static_cast<double>(tally.hands), report));
  if (!load) fmt::print("deals proved, counting each bot's: {}\n", tally.deals_proved);
  for (const auto& [kind, latencies] : latencies_in(tally)) {
    if (latencies->count() == 0) continue;
    fmt::print("{} ms:", kind);
    for (const auto& [name, share] : shown_percentiles) {
      fmt::print(" {} {:.2f},", name, latencies->percentile(share));
    }
    fmt::print(" of {}\n", latencies->count());
  }
  for (const auto& [code, count] : tally.refusals) {
    fmt::print("refused with {}: {}\n", printable(code), count);
  }
  if (load && per_second(report.cpu_seconds, report) > 0.85) {
    fmt::print("The bots used all of their core, so the server may do more than this shows.\n");
  }
}

ExitStatus run_bots(const BotsOptions& options) {
  raise_descriptor_limit();
  const bots::SwarmReport report = bots::run_swarm(swarm_plan(options));
  options.json ? print_bots_json(report) : print_bots_text(report, options.load);
  if (report.flaw) {
    fmt::print(stderr, "fairdeal: a check failed: {}\n", printable(*report.flaw));
    return ExitStatus::check_failed;
  }
  if (report.lost_server) throw NetError("the server has been out of reach for a minute");
  if (report.ran_out_of_tables && report.tally.hands < std::max<std::int64_t>(options.hands, 1)) {
    throw NetError("the bots have no table left to play at");
  }
  return ExitStatus::success;
}

void add_load_options(CLI::App& command, BotsOptions& options) {
  constexpr int day = 86'400;
  CLI::Option* load = command.add_flag(
      "--load", options.load, "Fill every table, act at once, skip the checks and time 10 seconds");
  command.add_option("--warmup", options.warmup, "Seconds of play before --load counts (2)")
      ->transform(whole_number(0, day))
      ->needs(load);
  command.add_option("--tables-per-bot", options.tables_per_bot, "Tables on each connection (1)")
      ->transform(whole_number(1, 1'000));
  command.add_option("--spectators", options.spectators, "Spectators at each table (0)")
      ->transform(whole_number(0, 100'000));
  command
      .add_option("--reconnect-every", options.reconnect_every,
                  "Seconds after which all bots reconnect at once")
      ->transform(whole_number(1, day));
}

}  // namespace

void add_bots_command(CLI::App& app, Job& job) {
  const auto options = std::make_shared<BotsOptions>();
  CLI::App& command =
      *app.add_subcommand("bots", "Play as clients, or measure a server under load");
  command.add_option("url,--url", options->url, "The room's address")->capture_default_str();
  command.add_option("--ca-file", options->ca_file, "Trust the certificates in this PEM file");
  CLI::Option* table =
      command.add_option("--table", options->table_ids, "A table to play at; may be repeated")
          ->allow_extra_args(false);
  command.add_option("--invite", options->invite, "A private table's invite")->needs(table);
  command.add_option("--tables", options->tables, "Play at this many tables, main first (1)")
      ->transform(whole_number(1, 1'000'000))
      ->excludes(table);
  command.add_option("--players", options->players, "Bots at each table (free seats less one)")
      ->transform(whole_number(0, max_seats));
  command.add_option("--think-ms", options->think_ms, "Mean time to act (900, or 0 with --hands)")
      ->transform(whole_number(0, 600'000));
  command.add_option("--hands", options->hands, "Stop after this many hands in all")
      ->transform(whole_number(1, max_chips.value));
  command.add_option("--seconds", options->seconds, "Stop after this long")
      ->transform(whole_number(1, 1'000'000'000));
  command.add_option("--seed", options->seed, "Fixes the bots' dice, but not the seeds they send")
      ->transform(whole_number(0, max_chips.value));
  command.add_flag("--json", options->json, "Print the report as JSON");
  add_load_options(command, *options);
  when_chosen(command, job, [options] { return run_bots(*options); });
}

}  // namespace fairdeal
