#include <memory>

#include <fmt/format.h>

#include "cli/command.h"
#include "proto/json_writer.h"
#include "proto/phh_account.h"
#include "proto/text_file.h"

namespace fairdeal {
namespace {

struct ReplayOptions {
  std::vector<std::string> files;
  bool json = false;
  bool quiet = false;
};

class ReplayRun {
 public:
  explicit ReplayRun(const ReplayOptions& options) : options_(options) {}

  ExitStatus run() {
    bool all_read = true;
    for (const std::string& file : options_.files) all_read = read(file) && all_read;
    if (!options_.json && hands_ > 0) {
      fmt::print(
          "{} {}: {} replayed, {} refused; {} compared with the file's stacks, {} different\n",
          hands_, hands_ == 1 ? "hand" : "hands", hands_ - refused_, refused_, compared_,
          different_);
    }
    if (!all_read) return ExitStatus::bad_input;
    return refused_ + different_ == 0 ? ExitStatus::success : ExitStatus::check_failed;
  }

 private:
  // One unreadable file does not stop the others.
  bool read(const std::string& file) {
    try {
      const std::string text = read_text_file(file == "-" ? "/dev/stdin" : file, max_phh_bytes);
      each_phh_hand(text, [&](const PhhEntry& entry) { report(file, entry); });
      return true;
    } catch (const BadPhh& fault) {
      fmt::print(stderr, "fairdeal: {}: {}\n", file, fault.what());
    } catch (const std::runtime_error& error) {
      fmt::print(stderr, "fairdeal: {}\n", error.what());
    }
    return false;
  }

  void report(const std::string& file, const PhhEntry& entry) {
    const Replay played =
        entry.hand ? replay(*entry.hand) : Replay{{}, ReplayFault{entry.hand.error()}};
    ++hands_;
    if (!played.end) ++refused_;
    if (options_.json) {
      print_json(entry, played);
      return;
    }
    const std::string title =
        entry.key.empty() ? file : fmt::format("{}:{}: hand {:?}", file, entry.line, entry.key);
    const std::optional<std::string> fault = find_fault(entry, played);
    if (options_.quiet) {
      if (fault) fmt::print("{}: {}\n", title, *fault);
      return;
    }
    fmt::print("{}\n{}", title, entry.hand ? account_of(*entry.hand, played) : "");
    if (fault) fmt::print("  {}\n", *fault);
    fmt::print("\n");
  }

  static void print_json(const PhhEntry& entry, const Replay& played) {
    fmt::print("{}\n", json_text([&](JsonObject& json) {
                 if (played.end) {
                   json.field("finishing_stacks", finishing_stacks(*entry.hand, *played.end));
                 } else {
                   json.field("error", played.end.error().reason);
                   json.field("action", played.end.error().action);
                 }
               }));
  }

  std::optional<std::string> find_fault(const PhhEntry& entry, const Replay& played) {
    if (!played.end) {
      const auto& [reason, action] = played.end.error();
      const bool at_action = entry.hand && action < entry.hand->actions.size();
      return at_action ? fmt::format("REFUSED at action {}, {}", action, reason)
                       : "REFUSED: " + reason;
    }
    if (entry.hand->finishing_stacks) ++compared_;
    const auto difference = find_difference(*entry.hand, *played.end);
    if (!difference) return std::nullopt;
    ++different_;
    return "DIFFERENT: " + *difference;
  }

  const ReplayOptions& options_;
  std::size_t hands_ = 0;
  std::size_t refused_ = 0;
  std::size_t compared_ = 0;
  std::size_t different_ = 0;
};

}  // namespace

void add_replay_command(CLI::App& app, Job& job) {
  const auto options = std::make_shared<ReplayOptions>();
  CLI::App& command = *app.add_subcommand("replay", "Play PHH hand histories through the rules");
  command.add_option("FILE", options->files, ".phh or .phhs files, or - for standard input")
      ->required();
  auto* json = command.add_flag("--json", options->json,
                                "Print a line for each hand: its finishing stacks or its error");
  command.add_flag("-q,--quiet", options->quiet, "Print only the faults and the totals")
      ->excludes(json);
  when_chosen(command, job, [options] { return ReplayRun(*options).run(); });
}

}  // namespace fairdeal
