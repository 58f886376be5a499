#include <algorithm>
#include <chrono>
#include <memory>
#include <stdexcept>
#include <thread>

#include <fmt/core.h>
#include <unistd.h>

#include "cli/audit/audit.h"
#include "cli/command.h"
#include "cli/options.h"
#include "fairness/seeds.h"

namespace fairdeal {
namespace {

struct VerifyOptions {
  std::string source;
  std::string data;
  AuditRequest request;
  bool json = false;
};

// One line of the terminal, redrawn as rows are read and wiped at the end.
class ProgressLine {
 public:
  ~ProgressLine() {
    if (drawn_) fmt::print(stderr, "\r\x1b[K");
  }

  void show(std::int64_t rows, std::optional<double> share) {
    if (Clock::now() < due_) return;
    due_ = Clock::now() + interval;
    drawn_ = true;
    fmt::print(stderr, "\rChecking row {}{}\x1b[K", rows,
               share ? fmt::format(" ({:.0f}%)", 100 * *share) : "");
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::milliseconds interval{200};

  Clock::time_point due_ = Clock::now() + interval;
  bool drawn_ = false;
};

AuditReport audit_with_progress(VerifyOptions options) {
  ProgressLine line;
  if (isatty(STDERR_FILENO) != 0) {
    options.request.progress = [&](auto rows, auto share) { line.show(rows, share); };
  }
  return options.data.empty() ? audit_history(options.source, options.request)
                              : audit_data(options.data, options.request);
}

ExitStatus run_verify(const VerifyOptions& options) {
  if (options.source.empty() && options.data.empty()) {
    throw std::invalid_argument("Say what to verify: a file, a table's URL or --data DIR.");
  }
  const AuditReport report = audit_with_progress(options);
  fmt::print("{}", options.json ? report_json(report) : report_text(report));
  return report.passed() ? ExitStatus::success : ExitStatus::check_failed;
}

std::string read_server_key(std::string& text) {
  text = CLI::detail::to_lower(CLI::detail::trim_copy(text));
  return is_hash(text) ? "" : "a server key is 64 hex digits";
}

}  // namespace

void add_verify_command(CLI::App& app, Job& job) {
  constexpr int most_jobs = 256;
  auto options = std::make_shared<VerifyOptions>();
  AuditRequest& request = options->request;
  request.jobs = std::max(1U, std::thread::hardware_concurrency());

  CLI::App& verify = *app.add_subcommand("verify", "Audit a history, trusting nothing in it");
  CLI::Option* history = verify.add_option("history", options->source,
                                           "A file (- is standard input), or a table's URL");
  history->type_name("FILE|URL");
  verify.add_option("--data", options->data, "A data directory or a backup, with its ledger")
      ->excludes(history)
      ->type_name("DIR");
  verify.add_option("--key", request.server_key, "The public key that must have signed every row")
      ->transform(CLI::Validator(read_server_key, ""))
      ->type_name("HEX");
  verify.add_option("--receipt", request.receipt_files, "Rows that a player kept; may be repeated")
      ->allow_extra_args(false)
      ->type_name("FILE");
  verify.add_option("--ca-file", request.ca_file, "Certificates to trust in place of the system's")
      ->type_name("FILE");
  verify.add_option("--jobs", request.jobs, "Threads to use; one for each core unless given")
      ->transform(whole_number(1, most_jobs));
  verify.add_flag("--json", options->json, "Print the report as one JSON object");
  verify.footer(
      "Exits 0 if every check passes, 1 if one fails, and 2 if the input cannot be read.\n"
      "Example: fairdeal verify http://127.0.0.1:8080/v1/tables/main");
  when_chosen(verify, job, [options] { return run_verify(*options); });
}

}  // namespace fairdeal
