#pragma once

#include <memory>
#include <vector>

#include "server/net/http.h"
#include "storage/archive.h"

namespace fairdeal {

class GameThread;
class SignIn;
class WorkerPool;

// The HTTP routes of the game port, as in docs/protocol.md. Only the lobby touches the game thread.
// Stop `game` and `workers` before destroying it.
class PublicApi {
 public:
  PublicApi(GameThread& game, WorkerPool& workers, ArchiveOptions archive, const SignIn& sign_in);

  // An HttpHandler.
  void handle(HttpRequest request, Respond respond);

 private:
  void list_tables(const HttpRequest& request, Respond respond);
  HttpResponse read_archive(const HttpRequest& request, std::size_t worker);

  GameThread& game_;
  WorkerPool& workers_;
  ArchiveOptions options_;
  const SignIn& sign_in_;
  std::vector<std::unique_ptr<Archive>> archives_;  // one for each worker, opened on first use
};

}  // namespace fairdeal
