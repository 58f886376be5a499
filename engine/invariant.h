#pragma once

namespace fairdeal {

[[noreturn]] void invariant_failed(const char* condition, const char* file, int line);

}  // namespace fairdeal

// Stops the process, in release builds too. Nothing that a client sends may trip one.
#define INVARIANT(...) \
  ((__VA_ARGS__) ? void() : ::fairdeal::invariant_failed(#__VA_ARGS__, __FILE__, __LINE__))
