#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace fairdeal {

inline constexpr std::size_t min_secret_bytes = 32;

// The secret in a file's text, without the blank space and byte order mark that an editor may add.
// Nothing unless that leaves one line of enough printable ASCII.
std::optional<std::string> secret_in(std::string_view text);

// For a command line. Throws a std::runtime_error that names the file.
std::string read_token_file(const std::string& file);

}  // namespace fairdeal
