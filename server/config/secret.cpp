#include "server/config/secret.h"

#include <algorithm>
#include <stdexcept>

#include "proto/text.h"
#include "proto/text_file.h"

namespace fairdeal {

std::optional<std::string> secret_in(std::string_view text) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  text = trimmed(text);
  const bool printable = std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; });
  if (!printable || text.size() < min_secret_bytes) return std::nullopt;
  return std::string(text);
}

std::string read_token_file(const std::string& file) {
  constexpr std::size_t max_token_file_bytes = 64 << 10;
  const auto token = secret_in(read_text_file(file, max_token_file_bytes));
  if (!token) throw std::runtime_error(file + " must hold one token on one line.");
  return *token;
}

}  // namespace fairdeal
