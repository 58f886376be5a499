#include "cli/admin_client/commands.h"

namespace fairdeal {
namespace {

using Kind = AdminArgument::Kind;
using Commands = std::vector<AdminCommand>;

constexpr AdminArgument table_argument{"table", Kind::segment, "The table's id"};
constexpr AdminArgument player_argument{"player", Kind::segment, "A player's id, or sub:SUBJECT"};
constexpr AdminArgument limit_option{"--limit", Kind::number, "At most so many; 100 unless given",
                                     false};

Commands room_commands() {
  return {
      {"status", "Show the room at a glance", "GET", "/v1/status"},
      {"drain", "Start no new hand, and wait for the open ones to end", "POST", "/v1/drain"},
      {"undrain", "Deal again after a drain", "POST", "/v1/drain"},
      {"announce",
       "Show a message to everyone who is connected",
       "POST",
       "/v1/announcements",
       {{"text", Kind::text, "One line"}}},
      {"metrics", "Print the Prometheus metrics", "GET", "/metrics"},
  };
}

Commands table_commands() {
  const AdminArgument settings{"settings", Kind::settings, "KEY=VALUE, with the keys of [[table]]"};
  const AdminArgument id{"id", Kind::settings, "The new table's id"};
  const AdminArgument nonce{"nonce", Kind::segment, "The hand's number at that table"};
  const std::vector<std::string_view> seats{"seat", "player", "name", "stack", "sitting_out"};
  return {
      {"tables",
       "List the open tables",
       "GET",
       "/v1/tables",
       {},
       "tables",
       {"id", "name", "game", "small_blind", "big_blind", "currency", "mode", "seated", "seats",
        "private", "state"},
       "after"},
      {"table",
       "Show a table's settings and players",
       "GET",
       "/v1/tables/*",
       {table_argument},
       "players",
       seats},
      {"open",
       "Open a table: open high mode=sealed small_blind=5 big_blind=10",
       "POST",
       "/v1/tables",
       {id, settings}},
      {"change",
       "Change a table after its open hand: change high action_ms=15000",
       "PATCH",
       "/v1/tables/*",
       {table_argument, settings}},
      {"pause", "Start no new hand at a table", "POST", "/v1/tables/*/pause", {table_argument}},
      {"resume", "Deal again at a paused table", "POST", "/v1/tables/*/resume", {table_argument}},
      {"close",
       "Close a table for good after its open hand, and cash everyone out",
       "POST",
       "/v1/tables/*/close",
       {table_argument}},
      {"dispute",
       "Open a finished hand's deck and check it against its hash; needs --why",
       "POST",
       "/v1/tables/*/hands/*/dispute",
       {table_argument, nonce},
       "players",
       {"seat", "player", "cards", "shown"}},
  };
}

Commands player_commands() {
  const std::vector<AdminArgument> player{player_argument};
  return {
      {"players",
       "Find players, newest first",
       "GET",
       "/v1/players",
       {{"search", Kind::text, "An id, a subject or part of a name", false}, limit_option},
       "players",
       {"player", "name", "kind", "subject", "created", "muted", "banned"}},
      {"player", "Show a player and their balances", "GET", "/v1/players/*", player},
      {"add",
       "Make an account, and print its sign-in link",
       "POST",
       "/v1/players",
       {{"name", Kind::text, "The name at the table", false},
        {"--subject", Kind::text, "The `sub` of your site's JWT, in place of a link", false}}},
      {"link", "Print a new sign-in link, which replaces the old one", "POST", "/v1/players/*/link",
       player},
      {"revoke", "End a player's sign-in link or guest token, and kick them", "POST",
       "/v1/players/*/revoke", player},
      {"kick", "Unseat and disconnect a player", "POST", "/v1/players/*/kick", player},
      {"mute", "Keep a player from chatting", "POST", "/v1/players/*/mute", player},
      {"unmute", "Let a player chat again", "POST", "/v1/players/*/unmute", player},
      {"ban", "Kick a player and keep them from signing in", "POST", "/v1/players/*/ban", player},
      {"unban", "Lift a ban", "POST", "/v1/players/*/unban", player},
      {"erase", "Erase a player's name for good", "POST", "/v1/players/*/erase", player},
  };
}

Commands money_commands() {
  const std::vector<AdminArgument> transfer{
      player_argument,
      {"amount", Kind::number, "Whole chips: 1250 for 12.50 at a scale of 2"},
      {"currency", Kind::text, "As at the tables, such as play or eur"},
      {"--key", Kind::text, "Names this transfer, so that a retry pays once"}};
  return {
      {"credit", "Add chips to a player's wallet", "POST", "/v1/players/*/credit", transfer},
      {"debit", "Take chips from a player's wallet", "POST", "/v1/players/*/debit", transfer},
      {"statement",
       "List every movement of a player's wallet, newest first",
       "GET",
       "/v1/players/*/statement",
       {player_argument},
       "entries",
       {"id", "time", "kind", "currency", "amount", "balance", "table", "key"},
       "before"},
  };
}

Commands record_commands() {
  const AdminArgument from{"--from", Kind::text, "The first day, as 2027-01-31, in UTC", false};
  const AdminArgument to{"--to", Kind::text, "The last day; today unless given", false};
  return {
      {"rake",
       "Report the rake by day and table; 30 days unless given",
       "GET",
       "/v1/reports/rake",
       {from, to},
       "days",
       {"day", "table", "currency", "hands", "rake"}},
      {"collusion",
       "Report pairs who may play as a team; 7 days unless given",
       "GET",
       "/v1/reports/collusion",
       {from, to, limit_option},
       "pairs",
       {"from", "from_name", "to", "to_name", "signs", "hands", "big_blinds", "surrenders",
        "meetings", "by_chance"}},
      {"audit",
       "List the audit log, newest first",
       "GET",
       "/v1/audit",
       {},
       "entries",
       {"seq", "time", "who", "what", "detail", "why"},
       "before"},
      {"check-audit", "Check the audit log's chain of hashes", "GET", "/v1/audit/check"},
      {"backup",
       "Copy the data while tables play, and check the copy",
       "POST",
       "/v1/backups",
       {{"directory", Kind::directory, "A new or empty directory"}}},
      {"restore",
       "Make --data, a new or empty directory, from a backup",
       "",
       "",
       {{"backup", Kind::directory, "What `backup` wrote"},
        {"--key-file", Kind::directory, "The key file of the room that was backed up"}}},
  };
}

}  // namespace

const Commands& admin_commands() {
  static const Commands all = [] {
    Commands commands;
    for (const auto group :
         {room_commands, table_commands, player_commands, money_commands, record_commands}) {
      for (AdminCommand& command : group()) commands.push_back(std::move(command));
    }
    return commands;
  }();
  return all;
}

}  // namespace fairdeal
