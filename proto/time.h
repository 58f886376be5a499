#pragma once

#include <chrono>

namespace fairdeal {

using Millis = std::chrono::milliseconds;
using Time = std::chrono::sys_time<Millis>;

inline Time system_time() { return std::chrono::floor<Millis>(std::chrono::system_clock::now()); }

}  // namespace fairdeal
