#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <CLI/CLI.hpp>

#include "engine/names.h"
#include "proto/text.h"

namespace fairdeal {

// For Option::transform. Left to itself, CLI11 would read 010 as eight.
inline CLI::Validator whole_number(std::int64_t least, std::int64_t most) {
  const auto read = [least, most](std::string& text) -> std::string {
    const auto number = number_in<std::int64_t>(trimmed(text));
    if (!number || *number < least || *number > most) {
      return "'" + text + "' is not a whole number from " + std::to_string(least) + " to " +
             std::to_string(most);
    }
    text = std::to_string(*number);
    return {};
  };
  return {read, ""};
}

// For Option::check: the text is one of the enum's names.
template <Named Enum>
CLI::Validator name_from() {
  constexpr auto names = names_of(Enum{});
  return CLI::IsMember(std::vector<std::string>(names.begin(), names.end()));
}

}  // namespace fairdeal
