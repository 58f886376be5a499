#include <memory>
#include <string>

#include "cli/admin_client/order.h"
#include "cli/command.h"
#include "cli/options.h"
#include "engine/chips.h"

namespace fairdeal {
namespace {

constexpr std::int64_t default_audit_rows = 100;

void add_connection_options(CLI::App& admin, AdminOrder& order) {
  admin.add_option("--data", order.data, "The daemon's data directory, which holds its socket")
      ->type_name("DIR")
      ->envname("FAIRDEAL_DATA")
      ->capture_default_str();
  CLI::Option* url =
      admin.add_option("--url", order.url, "The admin API on TCP, in place of --data")
          ->type_name("URL");
  CLI::Option* token =
      admin.add_option("--token-file", order.token_file, "Holds the token")->type_name("FILE");
  url->needs(token);
  token->needs(url);
  admin.add_option("--ca-file", order.ca_file, "A certificate to trust for an https URL")
      ->type_name("FILE")
      ->needs(url);
}

void add_admin_arguments(CLI::App& app, const AdminCommand& command, AdminOrder& order) {
  for (const AdminArgument& argument : command.arguments) {
    const std::string name(argument.name);
    const std::string help(argument.help);
    std::vector<std::string>& values = order.arguments[argument.name];
    const auto take_one = [&values](const std::string& value) { values = {value}; };
    CLI::Option* option = name == "settings"
                              ? app.add_option(name, values, help)
                              : app.add_option_function<std::string>(name, take_one, help);
    option->required(argument.required)->type_name("");
  }
}

void add_admin_options(CLI::App& app, const AdminCommand& command, AdminOrder& order) {
  if (!command.list.empty()) app.add_flag("--csv", order.csv, "Print the list for a spreadsheet");
  if (!command.cursor.empty()) {
    const bool is_audit = command.name == "audit";
    app.add_option("--limit", order.most_rows, "At most so many; 0 lists all")
        ->transform(whole_number(0, max_chips.value))
        ->default_str(std::to_string(is_audit ? default_audit_rows : 0));
    if (is_audit)
      app.preparse_callback([&order](std::size_t) { order.most_rows = default_audit_rows; });
  }
  if (command.name == "restore") {
    app.add_flag("--keep-key-outside", order.keep_key_outside,
                 "Do not copy the key into the data directory, as `key_file` will name it");
  }
}

}  // namespace

void add_admin_command(CLI::App& app, Job& job) {
  const auto order = std::make_shared<AdminOrder>();
  CLI::App& admin = *app.add_subcommand("admin", "Manage a running room");
  admin.require_subcommand(1)->fallthrough();
  add_connection_options(admin, *order);
  admin.add_option("--why", order->why, "The reason for a change, for the audit log");
  admin.add_flag("--json", order->json, "Print JSON, for scripts");

  for (const AdminCommand& command : admin_commands()) {
    CLI::App& sub = *admin.add_subcommand(std::string(command.name), std::string(command.help));
    add_admin_arguments(sub, command, *order);
    add_admin_options(sub, command, *order);
    sub.footer("It also takes the options of `fairdeal admin`, such as --data, --why and --json.");
    when_chosen(sub, job, [order, &command] {
      order->command = &command;
      return carry_out(*order) ? ExitStatus::success : ExitStatus::check_failed;
    });
  }
}

}  // namespace fairdeal
