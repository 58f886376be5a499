#pragma once

#include "server/config/config.h"

namespace fairdeal {

// Runs the room until SIGTERM or SIGINT, and reads `source` again on SIGHUP. False if it had to
// stop by itself, as after a failed commit. Throws if it cannot start.
bool serve(const ConfigSource& source);

}  // namespace fairdeal
