#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace fairdeal {

inline constexpr std::size_t max_toml_key_parts = 16;

// The line, from 1, of the first dotted key with more parts than that. Ask before toml::parse,
// which limits the nesting of values but overflows the stack on a long enough key.
std::optional<std::size_t> line_of_deep_toml_key(std::string_view text);

}  // namespace fairdeal
