#include <cstdio>
#include <exception>

#include <fmt/core.h>

#include "cli/command.h"

namespace fairdeal {
namespace {

ExitStatus run_command_line(int argc, char** argv) {
  CLI::App app("A poker server whose every deal can be checked.", "fairdeal");
  app.set_version_flag("--version", "fairdeal " FAIRDEAL_VERSION);
  app.require_subcommand(1);
  Job job;
  add_shuffle_command(app, job);
  add_lab_command(app, job);

  try {
    app.parse(argc, argv);
    return job();
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? ExitStatus::success : ExitStatus::bad_input;
  } catch (const std::exception& error) {
    fmt::print(stderr, "fairdeal: {}\n", error.what());
    return ExitStatus::bad_input;
  }
}

}  // namespace
}  // namespace fairdeal

int main(int argc, char** argv) { return static_cast<int>(fairdeal::run_command_line(argc, argv)); }
