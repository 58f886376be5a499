#include <algorithm>
#include <memory>
#include <stdexcept>

#include <fmt/format.h>

#include "cli/command.h"
#include "cli/options.h"
#include "engine/deal.h"
#include "fairness/hash.h"
#include "fairness/mode.h"
#include "fairness/shuffle.h"

namespace fairdeal {
namespace {

struct ShuffleOptions {
  std::string mode;
  std::string server_seed;
  std::string client_seed;
  std::int64_t nonce = 1;
  std::vector<int> seats{1, 2};
  std::string game{nlhe.id};
  std::string table;
  bool json = false;
};

struct RebuiltHand {
  Deck deck;
  std::vector<int> seats;  // ascending
  Deal deal;
};

RebuiltHand rebuild_hand(const ShuffleOptions& options) {
  const Game game = *find_game(options.game);
  std::vector<int> seats = options.seats;
  std::ranges::sort(seats);
  if (const auto twice = std::ranges::adjacent_find(seats); twice != seats.end()) {
    throw std::invalid_argument(fmt::format("--seats names seat {} twice", *twice));
  }
  if (seats.size() < 2 || std::ssize(seats) > game.most_seats) {
    throw std::invalid_argument(
        fmt::format("--seats must name 2 to {} seats for {}", game.most_seats, game.name));
  }
  const Deck deck = named<Mode>(options.mode) == Mode::table_seed
                        ? table_seed_deck(options.server_seed, options.client_seed, options.nonce)
                        : per_hand_deck(options.server_seed, options.client_seed);
  return {deck, seats, deal(deck, seats.size(), game.hole_cards)};
}

void print_rebuilt_json(const RebuiltHand& hand, const ShuffleOptions& options) {
  const auto list = [](std::span<const Card> cards) {
    return fmt::format(R"(["{}"])", to_text(cards, R"(",")"));
  };
  std::vector<std::string> holes;
  holes.reserve(hand.seats.size());
  for (std::size_t i = 0; i < hand.seats.size(); ++i) {
    holes.push_back(fmt::format(R"("{}":{})", hand.seats[i], list(hand.deal.holes[i])));
  }
  fmt::print(R"({{"deck":{},"holes":{{{}}},"board":{},"burns":{},"seed_hash":"{}")",
             list(hand.deck), fmt::join(holes, ","), list(hand.deal.board), list(hand.deal.burns),
             sha256(options.server_seed));
  if (!options.table.empty()) {
    fmt::print(R"(,"deck_hash":"{}")",
               deck_hash(hand_id_of(options.table, options.nonce), hand.deck));
  }
  fmt::print("}}\n");
}

void print_rebuilt_text(const RebuiltHand& hand, const ShuffleOptions& options) {
  const auto line = [](std::string_view label, std::string_view text) {
    fmt::print("{:<11}{}\n", label, text);
  };
  line("seed hash", sha256(options.server_seed));
  if (!options.table.empty()) {
    line("deck hash", deck_hash(hand_id_of(options.table, options.nonce), hand.deck));
  }
  line("deck", to_text(hand.deck, " "));
  for (std::size_t i = 0; i < hand.seats.size(); ++i) {
    line(fmt::format("seat {}", hand.seats[i]), to_text(hand.deal.holes[i], " "));
  }
  line("board", to_text(hand.deal.board, " "));
  line("burns", to_text(hand.deal.burns, " "));
}

}  // namespace

void add_shuffle_command(CLI::App& app, Job& job) {
  const auto options = std::make_shared<ShuffleOptions>();
  std::vector<std::string> game_ids(games.size());
  std::ranges::transform(games, game_ids.begin(), &Game::id);

  CLI::App& command =
      *app.add_subcommand("shuffle", "Rebuild a deck and its deal from revealed seeds");
  command.add_option("--mode", options->mode, "The table's fairness mode")
      ->required()
      ->check(CLI::IsMember({"table-seed", "per-hand"}));
  command.add_option("--server-seed", options->server_seed, "The seed that a rotation revealed")
      ->required();
  command
      .add_option("--client-seed", options->client_seed,
                  "The table seed; in per-hand, the players' seeds sorted and joined with ':'")
      ->required();
  command.add_option("--nonce", options->nonce, "The hand's number at its table")
      ->transform(whole_number(1, max_chips.value))
      ->capture_default_str();
  command.add_option("--seats", options->seats, "The seats that were dealt in, such as 1,3,6")
      ->delimiter(',')
      ->transform(whole_number(1, max_seats))
      ->default_str("1,2");
  command.add_option("--game", options->game, "Decides how many hole cards a seat gets")
      ->check(CLI::IsMember(game_ids))
      ->capture_default_str();
  command.add_option("--table", options->table, "The table's id, to print the deck hash too");
  command.add_flag("--json", options->json, "Print one JSON object");
  command.footer("The deck is printed from index 0, and dealt from its end.");
  when_chosen(command, job, [options] {
    (options->json ? print_rebuilt_json : print_rebuilt_text)(rebuild_hand(*options), *options);
    return ExitStatus::success;
  });
}

}  // namespace fairdeal
