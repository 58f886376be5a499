#pragma once

#include <functional>

#include <CLI/CLI.hpp>

namespace fairdeal {

enum class ExitStatus { success = 0, check_failed = 1, bad_input = 2 };

// What the chosen subcommand will do once the command line is parsed. An exception that escapes it
// is printed, and counts as bad input.
using Job = std::function<ExitStatus()>;

// Makes `run` the job when `command` is the one chosen.
inline void when_chosen(CLI::App& command, Job& job, Job run) {
  command.callback([&job, run = std::move(run)] { job = run; });
}

void add_serve_command(CLI::App& app, Job& job);
void add_admin_command(CLI::App& app, Job& job);
void add_verify_command(CLI::App& app, Job& job);
void add_shuffle_command(CLI::App& app, Job& job);
void add_lab_command(CLI::App& app, Job& job);
void add_bots_command(CLI::App& app, Job& job);
void add_replay_command(CLI::App& app, Job& job);
void add_export_command(CLI::App& app, Job& job);

}  // namespace fairdeal
