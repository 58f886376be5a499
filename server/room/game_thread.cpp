#include "server/room/game_thread.h"

#include <utility>

#include <pthread.h>

#include "server/room/room.h"

namespace fairdeal {
namespace {

using Stopwatch = std::chrono::steady_clock;

// The room's timers go by the wall clock, which may be stepped while we wait.
constexpr Millis longest_sleep{1'000};

bool is_action(const Inbound& inbound) {
  const auto* request = std::get_if<Request>(&inbound.what);
  return request != nullptr && std::holds_alternative<op::Act>(request->op);
}

}  // namespace

void GameThread::start(std::function<void(Released)> release,
                       std::function<void(std::string)> failed) {
  thread_ = std::thread([this, release = std::move(release), failed = std::move(failed)] {
    pthread_setname_np(pthread_self(), "game");
    try {
      run(release);
    } catch (const std::exception& error) {
      refuse_more();
      failed(error.what());
    }
  });
}

bool GameThread::submit(std::vector<Inbound> batch, std::function<void()> resume) {
  const std::int64_t actions = std::ranges::count_if(batch, is_action);
  Arrival arrival{std::move(batch), Stopwatch::now(), actions};
  bool has_room = false;
  {
    const std::lock_guard lock(mutex_);
    if (ended_) return false;
    waiting_.requests += arrival.inbound.size();
    waiting_.arrivals.push_back(std::move(arrival));
    has_room = waiting_.requests < max_waiting_requests;
    if (!has_room && resume) waiting_.resumes.push_back(std::move(resume));
  }
  wake_.notify_one();
  return has_room;
}

bool GameThread::post(Task task) {
  {
    const std::lock_guard lock(mutex_);
    if (ended_ || waiting_.tasks.size() >= max_waiting_tasks) return false;
    waiting_.tasks.push_back(std::move(task));
  }
  wake_.notify_one();
  return true;
}

GameThreadStats GameThread::stats() const {
  const std::lock_guard lock(mutex_);
  GameThreadStats stats = stats_;
  stats.queue_depth = static_cast<std::int64_t>(waiting_.requests + waiting_.tasks.size());
  return stats;
}

void GameThread::stop() {
  refuse_more();
  if (thread_.joinable()) thread_.join();
}

// The first batch does not wait, as the room has its start-up to commit.
void GameThread::run(const std::function<void(Released)>& release) {
  std::optional<Millis> patience = Millis(0);
  while (std::optional<Batch> batch = take(patience)) {
    for (const auto& resume : batch->resumes) resume();
    const std::vector<Completion> completions = apply(*batch, system_time());
    const auto commit_began = Stopwatch::now();
    Released released = room_.commit();
    measure(*batch, commit_began);
    release(std::move(released));
    for (const Completion& completion : completions) completion();

    patience.reset();
    if (const auto wake = room_.next_wake()) patience = *wake - system_time();
  }
}

std::optional<GameThread::Batch> GameThread::take(std::optional<Millis> patience) {
  const auto has_work = [this] {
    return ended_ || !waiting_.arrivals.empty() || !waiting_.tasks.empty();
  };
  std::unique_lock lock(mutex_);
  if (!patience) {
    wake_.wait(lock, has_work);
  } else if (*patience > Millis(0)) {
    wake_.wait_for(lock, std::min(*patience, longest_sleep), has_work);
  }
  if (ended_) return std::nullopt;
  return std::exchange(waiting_, {});
}

// Timers come last, so that a player who acted in time is not timed out by our own delay.
std::vector<GameThread::Completion> GameThread::apply(Batch& batch, Time now) {
  for (Arrival& arrival : batch.arrivals) {
    for (Inbound& inbound : arrival.inbound) room_.receive(std::move(inbound), now);
  }
  std::vector<Completion> completions;
  for (const Task& task : batch.tasks) {
    if (Completion completion = task(room_, now)) completions.push_back(std::move(completion));
  }
  room_.tick(now);
  return completions;
}

void GameThread::measure(const Batch& batch, Stopwatch::time_point commit_began) {
  if (batch.arrivals.empty() && batch.tasks.empty()) return;
  const auto now = Stopwatch::now();
  const std::lock_guard lock(mutex_);
  stats_.commit.add(now - commit_began);
  for (const Arrival& arrival : batch.arrivals)
    stats_.action.add(now - arrival.at, arrival.actions);
}

void GameThread::refuse_more() {
  Batch dropped;
  {
    const std::lock_guard lock(mutex_);
    ended_ = true;
    std::swap(dropped, waiting_);
  }
  wake_.notify_one();
}

}  // namespace fairdeal
