#include "server/process.h"

#include <csignal>
#include <cstdint>

#include <malloc.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <systemd/sd-daemon.h>
#include <unistd.h>

namespace fairdeal {
namespace {

sigset_t held_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : {SIGTERM, SIGINT, SIGHUP}) sigaddset(&signals, signal);
  return signals;
}

}  // namespace

void keep_process_private() {
  umask(S_IRWXG | S_IRWXO);
  // The limit does not bind a core_pattern that pipes to a program; the flag does.
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  prctl(PR_SET_DUMPABLE, 0);
}

void release_free_memory() { malloc_trim(0); }

void hold_signals() {
  const sigset_t signals = held_signals();
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  // A closed pipe or a file size limit then fails one write, which has an error to report.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

Signal wait_for_signal(Millis patience) {
  const sigset_t signals = held_signals();
  const timespec timeout{patience.count() / 1'000, patience.count() % 1'000 * 1'000'000};
  const int signal = sigtimedwait(&signals, nullptr, &timeout);
  if (signal < 0) return Signal::none;
  return signal == SIGHUP ? Signal::reload : Signal::stop;
}

void signal_stop() { kill(getpid(), SIGTERM); }

void notify_systemd(const char* state) { sd_notify(0, state); }

std::optional<Millis> watchdog_interval() {
  std::uint64_t timeout = 0;
  if (sd_watchdog_enabled(0, &timeout) <= 0) return std::nullopt;
  return std::chrono::ceil<Millis>(std::chrono::microseconds(timeout / 3));
}

}  // namespace fairdeal
