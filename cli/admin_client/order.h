#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "cli/admin_client/commands.h"

namespace fairdeal {

// One `fairdeal admin` command line.
struct AdminOrder {
  const AdminCommand* command = nullptr;
  std::map<std::string_view, std::vector<std::string>> arguments;  // by AdminArgument::name

  std::string data = "data";
  std::string url;  // in place of `data`
  std::string token_file;
  std::string ca_file;
  std::string why;
  bool json = false;
  bool csv = false;
  std::int64_t most_rows = 0;  // of a list with pages; 0 is all
  bool keep_key_outside = false;
};

// Prints the answer. False if the daemon refused or a check failed; throws on bad usage, or if no
// answer came.
bool carry_out(const AdminOrder& order);

}  // namespace fairdeal
