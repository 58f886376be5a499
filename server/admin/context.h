#pragma once

#include <atomic>
#include <string>

#include "proto/time.h"
#include "storage/archive.h"

namespace fairdeal {

class Entropy;
class GameThread;
class Server;
class Store;

// The parts of the daemon that the admin API works on.
struct AdminContext {
  GameThread& game;
  Store& store;  // for the game thread alone
  Entropy& entropy;
  const Server& server;  // of the game port
  ArchiveOptions archive;
  std::string public_url;
  Time started;
  const std::atomic<bool>& reload_failed;
};

}  // namespace fairdeal
