#include "proto/text_file.h"

#include <array>
#include <cerrno>
#include <fstream>
#include <stdexcept>
#include <system_error>

#include <fmt/core.h>

namespace fairdeal {

std::string read_text_file(const std::filesystem::path& file, std::size_t max_bytes) {
  std::ifstream in(file, std::ios::binary);
  std::string text;
  std::array<char, 65'536> block{};
  while (in && text.size() <= max_bytes) {
    in.read(block.data(), block.size());
    text.append(block.data(), static_cast<std::size_t>(in.gcount()));
  }
  if (text.size() > max_bytes) {
    throw std::runtime_error(fmt::format("{} is longer than {} bytes", file.string(), max_bytes));
  }
  if (!in.eof()) throw std::system_error(errno, std::generic_category(), file.string());
  return text;
}

}  // namespace fairdeal
