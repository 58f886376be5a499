#pragma once

#include <string_view>
#include <vector>

// The commands of `fairdeal admin`, and the call that each makes.
namespace fairdeal {

struct AdminArgument {
  enum class Kind {
    segment,    // the next "*" of the path
    text,       // this and the rest go in the query of a GET, and otherwise in the body
    number,     // a whole number
    settings,   // any number of KEY=VALUE
    directory,  // made absolute
  };

  std::string_view name;  // its key in the API, after "--" unless it is positional
  Kind kind = Kind::text;
  std::string_view help;
  bool required = true;
};

struct AdminCommand {
  std::string_view name;
  std::string_view help;
  std::string_view method;  // empty for one that needs no daemon
  std::string_view path;
  std::vector<AdminArgument> arguments;
  // The answer's array, if it has one, and the keys of its items to show.
  std::string_view list;
  std::vector<std::string_view> columns;
  std::string_view cursor;  // the query key that takes `next`, if the list has pages
};

const std::vector<AdminCommand>& admin_commands();

}  // namespace fairdeal
