#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace fairdeal {

// An enum has names when `names_of(Enum{})` lists them in the order of its values.
template <class Enum>
concept Named = requires { names_of(Enum{}); };

template <Named Enum>
constexpr std::string_view name_of(Enum value) {
  return names_of(value)[static_cast<std::size_t>(value)];
}

template <Named Enum>
constexpr std::optional<Enum> named(std::string_view name) {
  constexpr auto names = names_of(Enum{});
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names[i] == name) return static_cast<Enum>(i);
  }
  return std::nullopt;
}

}  // namespace fairdeal
