#pragma once

#include <array>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include <fmt/core.h>

namespace fairdeal::sim {

// The four promises of docs/architecture.md, and that play goes on.
enum class Promise { durable, secret, conserved, checkable, progress };

constexpr auto names_of(Promise) {
  return std::to_array<std::string_view>(
      {"durable", "secret", "conserved", "checkable", "progress"});
}

struct BrokenPromise : std::runtime_error {
  BrokenPromise(Promise broken, const std::string& how) : runtime_error(how), promise(broken) {}

  Promise promise;
};

template <class... Args>
void require(bool kept, Promise promise, fmt::format_string<Args...> how, Args&&... args) {
  if (!kept) throw BrokenPromise(promise, fmt::format(how, std::forward<Args>(args)...));
}

}  // namespace fairdeal::sim
