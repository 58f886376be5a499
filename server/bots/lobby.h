#pragma once

#include <string>
#include <vector>

#include "server/net/http_client.h"

namespace fairdeal::bots {

struct ListedTable {
  std::string id;
  int free_seats = 0;
};

// The public tables that take play money, in order of id. Throws NetError.
std::vector<ListedTable> read_lobby(const Destination& room);

}  // namespace fairdeal::bots
