#pragma once

#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <string_view>

namespace fairdeal {

// Empty for a missing file.
inline std::string bytes_of(const std::filesystem::path& file) {
  std::ostringstream bytes;
  bytes << std::ifstream(file, std::ios::binary).rdbuf();
  return std::move(bytes).str();
}

inline void write_bytes(const std::filesystem::path& file, std::string_view bytes) {
  std::ofstream(file, std::ios::binary) << bytes;
}

inline bool any_file_holds(const std::filesystem::path& directory, std::string_view text) {
  for (const auto& file : std::filesystem::directory_iterator(directory)) {
    if (bytes_of(file).find(text) != std::string::npos) return true;
  }
  return false;
}

}  // namespace fairdeal
