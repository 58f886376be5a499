#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "proto/time.h"
#include "server/room/histogram.h"
#include "server/room/messages.h"

namespace fairdeal {

class Room;

struct GameThreadStats {
  Histogram commit;  // Room::commit, for batches that held a request or a task
  Histogram action;  // from an `act` entering the queue to the release of its frames
  std::int64_t queue_depth = 0;
};

// The one thread that touches the room and its store. It takes all that waits, applies it, commits
// once, and only then lets anything out. Any thread may call it.
class GameThread {
 public:
  using Completion = std::function<void()>;
  using Task = std::function<Completion(Room&, Time)>;

  static constexpr std::size_t max_waiting_requests = 8'192;
  static constexpr std::size_t max_waiting_tasks = 1'024;

  explicit GameThread(Room& room) : room_(room) {}
  ~GameThread() { stop(); }

  // Both run on the game thread. Any exception, such as StorageError, ends it with nothing of that
  // batch released, and `failed` gets the message; it must not call stop().
  void start(std::function<void(Released)> release, std::function<void(std::string)> failed);

  // Always takes the batch. False means that the queue is now full: read no more until `resume` is
  // called, on the game thread.
  bool submit(std::vector<Inbound> batch, std::function<void()> resume);

  // Runs `task` in the next batch and, after the commit, the completion that it returns, if any.
  // False, and the task is dropped, if too many wait or the thread has ended.
  bool post(Task task);

  GameThreadStats stats() const;

  // Finishes the batch in hand, drops what still waits and joins. Call it before destroying
  // whatever `release` or a `resume` uses.
  void stop();

 private:
  struct Arrival {
    std::vector<Inbound> inbound;
    std::chrono::steady_clock::time_point at;
    std::int64_t actions = 0;
  };

  struct Batch {
    std::vector<Arrival> arrivals;
    std::vector<Task> tasks;
    std::vector<std::function<void()>> resumes;
    std::size_t requests = 0;
  };

  void run(const std::function<void(Released)>& release);
  std::optional<Batch> take(std::optional<Millis> patience);
  std::vector<Completion> apply(Batch& batch, Time now);
  void measure(const Batch& batch, std::chrono::steady_clock::time_point commit_began);
  void refuse_more();

  Room& room_;
  mutable std::mutex mutex_;  // guards the next three
  Batch waiting_;
  GameThreadStats stats_;
  bool ended_ = false;
  std::condition_variable wake_;
  std::thread thread_;
};

}  // namespace fairdeal
