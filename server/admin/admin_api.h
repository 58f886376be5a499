#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>

#include "server/admin/context.h"
#include "server/config/config.h"
#include "server/net/http.h"
#include "server/net/worker_pool.h"

namespace fairdeal {

class AdminCall;
struct AdminRoute;

// Lets a caller in, finds the route, and runs it on the right thread. Any thread may call it.
class AdminApi {
 public:
  // Whoever can open the socket can read the data, so it asks for no token.
  enum class Door { socket, tcp };

  AdminApi(AdminContext context, AdminTokens tokens);
  // Stop the game thread first.
  ~AdminApi();

  void handle(Door door, HttpRequest request, Respond respond);
  void replace_tokens(AdminTokens tokens);

 private:
  bool admits(const HttpRequest& request) const;
  void note_failed_sign_in(const std::string& address);
  void run_on_game_thread(std::shared_ptr<const AdminCall> call, Respond respond);
  void run_on_worker(std::shared_ptr<const AdminCall> call, Respond respond);

  const AdminContext context_;
  mutable std::mutex mutex_;  // guards the next four
  AdminTokens tokens_;
  Time minute_began_;
  int failures_this_minute_ = 0;
  std::int64_t failures_left_out_ = 0;
  std::atomic<bool> stopping_ = false;
  WorkerPool workers_;  // of its own, so that a long report keeps no player waiting
};

}  // namespace fairdeal
