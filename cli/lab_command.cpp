#include <cerrno>
#include <csignal>
#include <cstdio>
#include <fstream>
#include <limits>
#include <memory>
#include <system_error>

#include <unistd.h>

#include "cli/command.h"
#include "cli/lab/controls.h"
#include "cli/lab/report.h"
#include "cli/options.h"

namespace fairdeal {
namespace {

constexpr std::int64_t max_lab_decks = 1'000'000'000'000;
constexpr std::int64_t endless_bytes = std::numeric_limits<std::int64_t>::max();

struct LabOptions {
  std::string mode;
  std::string control;
  std::int64_t decks = 200'000;
  std::int64_t bytes = endless_bytes;
  std::string report;
};

// False once the reader has had enough and closed the pipe, which is no error.
bool write_output(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) == bytes.size() &&
      std::fflush(stdout) == 0) {
    return true;
  }
  if (errno == EPIPE) return false;
  throw std::system_error(errno, std::generic_category(), "cannot write the output");
}

DeckSource chosen_decks(const LabOptions& options, Entropy& entropy) {
  if (const auto control = named<Control>(options.control)) return control_decks(*control, entropy);
  if (const auto mode = named<Mode>(options.mode)) return dealt_decks(*mode, entropy);
  throw std::invalid_argument("choose what to shuffle with --mode or --control");
}

ExitStatus write_decks(const LabOptions& options) {
  std::signal(SIGPIPE, SIG_IGN);
  SystemEntropy entropy;
  const DeckSource next_deck = chosen_decks(options, entropy);
  std::string lines;
  for (std::int64_t left = options.decks; left > 0; --left) {
    lines.append(to_text(next_deck(), ",")).push_back('\n');
    if (lines.size() < 1 << 15 && left > 1) continue;
    if (!write_output(lines)) break;
    lines.clear();
  }
  return ExitStatus::success;
}

ExitStatus write_bytes(const LabOptions& options) {
  if (options.bytes == endless_bytes && isatty(STDOUT_FILENO) != 0) {
    throw std::invalid_argument("these are raw bytes without end: send them to a pipe");
  }
  std::signal(SIGPIPE, SIG_IGN);
  SystemEntropy entropy;
  const ByteSource next_bytes =
      raw_bytes(named<Mode>(options.mode).value_or(Mode::csprng), entropy);
  for (auto left = static_cast<std::size_t>(options.bytes); left > 0;) {
    const std::string bytes = next_bytes();
    const std::string_view wanted = std::string_view(bytes).substr(0, left);
    if (!write_output(wanted)) break;
    left -= wanted.size();
  }
  return ExitStatus::success;
}

void write_report(const std::string& path, std::string_view page, std::ios::openmode how) {
  if (std::ofstream file(path, how); !(file << page << std::flush)) {
    throw std::system_error(errno, std::generic_category(), "cannot write " + path);
  }
}

ExitStatus test_decks(const LabOptions& options) {
  SystemEntropy entropy;
  const DeckSource next_deck = chosen_decks(options, entropy);
  // A bad path should be refused now, not after an hour of dealing.
  if (!options.report.empty()) write_report(options.report, "", std::ios::app);

  LabRun run{
      .subject = options.control.empty() ? "mode " + options.mode : "control " + options.control,
      .version = FAIRDEAL_VERSION,
      .tally = tally_decks(next_deck, options.decks)};
  run.judgement = judge_decks(run.tally);
  write_output(text_report(run));
  if (!options.report.empty()) write_report(options.report, html_report(run), std::ios::trunc);
  return run.judgement.passed() ? ExitStatus::success : ExitStatus::check_failed;
}

void add_deck_options(CLI::App& command, LabOptions& options, std::int64_t fewest) {
  command.add_option("--mode", options.mode, "Deal as a table in this mode does")
      ->check(name_from<Mode>());
  command.add_option("--control", options.control, "Use this broken shuffle instead of the mode's")
      ->check(name_from<Control>());
  command.add_option("--count", options.decks, "How many decks")
      ->transform(whole_number(fewest, max_lab_decks))
      ->capture_default_str();
}

}  // namespace

void add_lab_command(CLI::App& app, Job& job) {
  const auto options = std::make_shared<LabOptions>();
  CLI::App& lab = *app.add_subcommand("lab", "Test the shuffle, or feed it to a lab's own tools");
  lab.require_subcommand(1);

  CLI::App& decks =
      *lab.add_subcommand("decks", "Write one deck a line, its cards joined by commas");
  add_deck_options(decks, *options, 0);
  when_chosen(decks, job, [options] { return write_decks(*options); });

  CLI::App& bytes = *lab.add_subcommand("bytes", "Stream the generator's raw output");
  bytes.add_option("--mode", options->mode, "Write the bytes that this mode shuffles with")
      ->check(name_from<Mode>())
      ->default_str("csprng");
  bytes.add_option("--count", options->bytes, "Stop after so many bytes")
      ->transform(whole_number(0, endless_bytes));
  bytes.footer("Example: fairdeal lab bytes | dieharder -g 200 -a");
  when_chosen(bytes, job, [options] { return write_bytes(*options); });

  CLI::App& test = *lab.add_subcommand("test", "Run six statistical tests on fresh decks");
  add_deck_options(test, *options, min_lab_decks);
  test.add_option("--report", options->report, "Also write an HTML report with a heat map")
      ->type_name("FILE");
  test.footer(
      "Exits 1 if a test fails. At 99% confidence, so does a perfect shuffle once in 100 runs.");
  when_chosen(test, job, [options] { return test_decks(*options); });
}

}  // namespace fairdeal
