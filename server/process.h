#pragma once

#include <optional>

#include "proto/time.h"

// The daemon's dealings with the kernel and with systemd.
namespace fairdeal {

// New files are for this user alone, and no core dump or debugger of the user's sees a live deck.
void keep_process_private();

// The config of thousands of tables leaves much behind, which other threads would never reuse.
void release_free_memory();

enum class Signal { none, stop, reload };

// Call it before any thread starts. From then on, signals arrive only through `wait_for_signal`.
void hold_signals();
Signal wait_for_signal(Millis patience);
// Any thread may call it.
void signal_stop();

// Takes a state as in sd_notify(3). Does nothing outside systemd.
void notify_systemd(const char* state);
// How often to send "WATCHDOG=1", if systemd wants that.
std::optional<Millis> watchdog_interval();

}  // namespace fairdeal
