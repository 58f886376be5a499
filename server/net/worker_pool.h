#pragma once

#include <condition_variable>
#include <cstddef>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace fairdeal {

// Low-priority threads for slow work, such as reading history, that must not delay a table.
class WorkerPool {
 public:
  // `worker` counts from 0, so each thread can have a database connection of its own. An exception
  // is logged and ends only that job.
  using Job = std::function<void(std::size_t worker)>;

  explicit WorkerPool(std::size_t threads = 2, std::size_t max_waiting = 64);
  ~WorkerPool() { stop(); }

  std::size_t size() const { return threads_.size(); }
  // False at once, and the job is dropped, if too many wait or the pool has stopped.
  bool post(Job job);
  // Finishes the running jobs, drops the waiting ones and joins.
  void stop();

 private:
  void work(std::size_t worker);
  Job take();

  const std::size_t max_waiting_;
  std::mutex mutex_;  // guards the next two
  std::deque<Job> waiting_;
  bool stopped_ = false;
  std::condition_variable wake_;
  std::vector<std::thread> threads_;
};

}  // namespace fairdeal
