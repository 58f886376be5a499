#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "proto/request.h"

// What passes between the network threads and the game thread.
namespace fairdeal {

// Chosen by whoever carries the connection, and never used twice.
using ConnectionId = std::uint64_t;

struct Connected {
  std::string address;  // the same for all that limits treat as one client; empty for a house bot
};

struct Disconnected {};

// A connection sends Connected first and Disconnected last.
struct Inbound {
  ConnectionId connection = 0;
  std::variant<Connected, Request, Disconnected> what;
};

struct Outbound {
  ConnectionId connection = 0;
  std::string frame;   // a JSON array; empty only with `close`
  bool close = false;  // end the connection after the frame
};

// What one commit made durable, and so may now leave.
struct Released {
  std::vector<Outbound> frames;  // at most one for each connection
  // Each names a house bot that the room has seated. It signs in, plays where `hello` says that it
  // sits, and disconnects once its seat is gone.
  std::vector<std::string> bot_tokens;
};

}  // namespace fairdeal
