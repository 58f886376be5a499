#include <memory>
#include <ranges>
#include <stdexcept>

#include <fmt/core.h>

#include "cli/audit/row_source.h"
#include "cli/command.h"
#include "cli/options.h"
#include "proto/export.h"
#include "proto/row.h"
#include "server/config/secret.h"
#include "server/net/http_client.h"
#include "storage/store.h"

namespace fairdeal {
namespace {

constexpr int export_page_hands = 500;

struct ExportOptions {
  std::string format;
  std::string source;
  std::string token_file;
  std::string ca_file;
  std::string data;
  std::string key_file;
  std::string player;
  std::string table;
};

class Exporter {
 public:
  explicit Exporter(const ExportOptions& options)
      : options_(options), format_(*named<ExportFormat>(options.format)) {}

  void run() const {
    if (!options_.player.empty()) return write_stored_player();
    if (!options_.table.empty()) return write_stored_table();
    if (!options_.data.empty()) throw std::runtime_error("--data needs --player or --table");
    if (options_.source.empty()) throw std::runtime_error("give a file, a URL or --data");
    if (!options_.token_file.empty()) return write_own_hands();
    write_public_history();
  }

 private:
  void write_public_history() const {
    bool is_empty = true;
    const auto write = [&](std::string_view text, std::int64_t line) {
      is_empty = false;
      try {
        const JsonDocument json(text);
        const std::string row = json_text(json.root().as<Row>());
        fmt::print("{}", export_hand(format_, row, json.root()["body"].as<Record>(), {}, {}));
      } catch (const std::runtime_error& error) {
        if (line == 0) throw;
        throw std::runtime_error(fmt::format("{}:{}: {}", options_.source, line, error.what()));
      }
    };
    each_row(options_.source, write, options_.ca_file);
    if (is_empty) throw std::runtime_error(options_.source + " is empty");
  }

  void write_own_hands() const {
    const std::optional<Url> url = Url::parse(options_.source);
    if (!url || url->path.find("/v1/") != std::string::npos) {
      throw std::runtime_error("--token-file needs the room's URL, as http://HOST:PORT");
    }
    const std::string base = url->path.substr(0, url->path.find_last_not_of('/') + 1);
    const std::string newest_page =
        fmt::format("{}/v1/me/export?format={}&limit={}", base, options_.format, export_page_hands);
    HttpClient client({.url = *url, .ca_file = options_.ca_file});
    HttpCall call{.target = newest_page,
                  .headers = {{"Authorization", "Bearer " + read_token_file(options_.token_file)}}};
    std::vector<std::string> pages;
    while (true) {
      HttpResponse answer = client.send(call);
      if (answer.status != 200) {
        throw std::runtime_error(
            fmt::format("{} answered with status {}{}", url->origin(), answer.status,
                        answer.status == 401 ? ": the token is not valid" : ""));
      }
      pages.push_back(std::move(answer.body));
      const auto next = find_field(answer.headers, "Fairdeal-Next");
      if (!next) break;
      call.target = newest_page + "&before=" + percent_encoded(*next);
    }
    for (const std::string& page : std::views::reverse(pages)) fmt::print("{}", page);
  }

  void write_stored_table() const {
    const Archive archive({.directory = options_.data});
    const std::optional<StoredTable> table = archive.tables().by_id(options_.table);
    if (!table) throw std::runtime_error("no table has the id " + options_.table);
    each_stored_row(archive, table->number,
                    [&](const StoredRow& row) { write_stored(archive, row, nullptr); });
  }

  // The store pages from the newest hand, so a first pass finds where each page starts.
  void write_stored_player() const {
    const Archive archive({options_.data, key_file_of(options_.data, options_.key_file)});
    const std::optional<StoredPlayer> player = archive.players().by_reference(options_.player);
    if (!player)
      throw std::runtime_error("there is no player " + options_.player +
                               "; give an id, or sub:SUBJECT");
    const auto page = [&](Cursor before) {
      return archive.history().hands_of(player->id, before, export_page_hands);
    };
    const Paged<PlayedHand> latest = page(newest);
    std::vector<Cursor> older;
    for (auto next = latest.next; next; next = page(*next).next) older.push_back(*next);
    const auto write = [&](const Paged<PlayedHand>& hands) {
      for (const PlayedHand& hand : std::views::reverse(hands.items)) {
        write_stored(archive, hand.row, &hand);
      }
    };
    for (const Cursor before : std::views::reverse(older)) write(page(before));
    write(latest);
  }

  void write_stored(const Archive& archive, const StoredRow& row, const PlayedHand* own) const {
    const Record record = record_in(row.text);
    std::optional<Hero> hero;
    PlayerNames names;
    if (const auto* hand = std::get_if<HandRecord>(&record.details)) {
      if (own != nullptr) hero = hero_of(*hand, own->seat, own->deck);
      for (const RecordedPlayer& each : hand->players) {
        if (const auto player = archive.players().by_id(each.player)) {
          names[each.player] = player->name;
        }
      }
    }
    fmt::print("{}", export_hand(format_, row.text, record, hero, names));
  }

  const ExportOptions& options_;
  ExportFormat format_;
};

}  // namespace

void add_export_command(CLI::App& app, Job& job) {
  const auto options = std::make_shared<ExportOptions>();
  CLI::App& command = *app.add_subcommand("export", "Write hand histories for other programs");
  command.add_option("--format", options->format, "stars is PokerStars-compatible text")
      ->required()
      ->check(name_from<ExportFormat>());
  auto* source = command.add_option(
      "SOURCE", options->source,
      "A history file or a table's URL, as a spectator saw it; with --token-file, the room's URL");
  command.add_option("--token-file", options->token_file, "Export this token's hands and cards")
      ->needs(source);
  command.add_option("--ca-file", options->ca_file, "Trust these authorities for https");
  auto* data = command.add_option("--data", options->data, "A data directory, live or stopped");
  data->excludes(source);
  auto* player = command.add_option("--player", options->player,
                                    "The hands and cards of this id, or sub:SUBJECT");
  player->needs(data);
  command.add_option("--table", options->table, "This table's hands, as a spectator saw them")
      ->needs(data)
      ->excludes(player);
  command.add_option("--key-file", options->key_file, "The data's key, if it is kept elsewhere")
      ->needs(player);
  when_chosen(command, job, [options] {
    Exporter(*options).run();
    return ExitStatus::success;
  });
}

}  // namespace fairdeal
