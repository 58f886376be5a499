#include <cerrno>
#include <cstdio>
#include <exception>
#include <string>
#include <system_error>
#include <vector>

#include <fmt/core.h>

#include "cli/command.h"

namespace fairdeal {
namespace {

// Last first, as CLI11 takes them. It would give `--seed=` the next argument as its value.
std::vector<std::string> arguments_of(int argc, char** argv) {
  std::vector<std::string> arguments;
  for (int i = argc - 1; i > 0; --i) {
    std::string argument = argv[i];
    if (argument.starts_with("--") && argument.find('=') == argument.size() - 1) {
      argument.pop_back();
      arguments.emplace_back();
    }
    arguments.push_back(argument);
  }
  return arguments;
}

ExitStatus run_command_line(int argc, char** argv) {
  CLI::App app("A poker server whose every deal can be checked.", "fairdeal");
  app.set_version_flag("--version", "fairdeal " FAIRDEAL_VERSION);
  app.require_subcommand(1);
  Job job;
  add_serve_command(app, job);
  add_admin_command(app, job);
  add_verify_command(app, job);
  add_shuffle_command(app, job);
  add_lab_command(app, job);
  add_bots_command(app, job);
  add_replay_command(app, job);
  add_export_command(app, job);

  try {
    app.parse(arguments_of(argc, argv));
    const ExitStatus status = job();
    if (std::fflush(stdout) != 0) {
      throw std::system_error(errno, std::generic_category(), "cannot write the output");
    }
    return status;
  } catch (const CLI::ParseError& error) {
    // CLI11 would say only that a subcommand is required.
    const std::vector<std::string> unknown = app.remaining(true);
    if (error.what() == std::string_view(CLI::RequiredError::Subcommand(1).what()) &&
        !unknown.empty()) {
      fmt::print(stderr, "fairdeal: {} is not a command; --help lists them\n", unknown.front());
      return ExitStatus::bad_input;
    }
    return app.exit(error) == 0 ? ExitStatus::success : ExitStatus::bad_input;
  } catch (const std::exception& error) {
    fmt::print(stderr, "fairdeal: {}\n", error.what());
    return ExitStatus::bad_input;
  }
}

}  // namespace
}  // namespace fairdeal

int main(int argc, char** argv) { return static_cast<int>(fairdeal::run_command_line(argc, argv)); }
