#include <memory>
#include <string>

#include <fmt/core.h>

#include "cli/command.h"
#include "server/daemon.h"
#include "storage/files.h"

namespace fairdeal {
namespace {

struct ServeOptions {
  std::string file;
  std::string data;
  std::string listen;
  bool allow_cleartext = false;
  bool check = false;
};

ExitStatus serve_or_check(const ServeOptions& options) {
  const ConfigSource source{options.file, options.data, Endpoint::parse(options.listen),
                            options.allow_cleartext};
  if (!options.check) return serve(source) ? ExitStatus::success : ExitStatus::check_failed;
  const Config config = load_config(source);
  if (!config.key_file.empty() && is_present(config.key_file)) read_key_file(config.key_file);
  const std::size_t tables = config.room.tables.size();
  fmt::print("The configuration is valid: {} table{} on {}{}.\n", tables, tables == 1 ? "" : "s",
             config.server.listen.text(), config.server.tls ? " with TLS" : "");
  if (tables == 0) fmt::print("It has no [[table]], so it closes any that a config opened.\n");
  return ExitStatus::success;
}

}  // namespace

void add_serve_command(CLI::App& app, Job& job) {
  const auto options = std::make_shared<ServeOptions>();
  // An unset shell variable must not quietly start some other room.
  const auto not_empty = [](const std::string& text) { return text.empty() ? "is empty" : ""; };
  const auto endpoint = [](const std::string& text) {
    return Endpoint::parse(text) ? "" : "must be HOST:PORT, such as 127.0.0.1:8080 or [::]:443";
  };

  CLI::App& command = *app.add_subcommand("serve", "Run the room");
  command.add_option("--config", options->file, "A TOML file; without one, four play-money tables")
      ->type_name("FILE")
      ->check(not_empty);
  command.add_option("--data", options->data, "The data directory; ./data unless configured")
      ->type_name("DIR")
      ->check(not_empty);
  command
      .add_option("--listen", options->listen,
                  "127.0.0.1:8080 unless configured; port 0 takes a free one")
      ->type_name("HOST:PORT")
      ->check(endpoint);
  command.add_flag("--allow-cleartext", options->allow_cleartext,
                   "Listen beyond loopback without TLS, where the network can read hole cards");
  command.add_flag("--check", options->check, "Check the configuration and exit");
  command.footer(
      "SIGHUP reads the configuration and certificates again. SIGTERM stops the daemon, and open\n"
      "hands resume at the next start.");
  when_chosen(command, job, [options] { return serve_or_check(*options); });
}

}  // namespace fairdeal
