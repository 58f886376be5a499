#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

namespace fairdeal {

// All of a file, or of a pipe. Throws a std::runtime_error that names the file and the cause if it
// cannot be read or is longer than `max_bytes`.
std::string read_text_file(const std::filesystem::path& file, std::size_t max_bytes);

}  // namespace fairdeal
