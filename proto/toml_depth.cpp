#include "proto/toml_depth.h"

#include <algorithm>

namespace fairdeal {
namespace {

// The place just after the string that opens at `at`.
std::size_t end_of_toml_string(std::string_view text, std::size_t at) {
  const char quote = text[at];
  const std::string_view triple = quote == '"' ? R"(""")" : "'''";
  const std::string_view mark = text.substr(at).starts_with(triple) ? triple : triple.substr(2);
  for (at += mark.size(); at < text.size(); ++at) {
    if (text[at] == '\\' && quote == '"') {
      ++at;
    } else if (text[at] == quote && text.substr(at).starts_with(mark)) {
      // A multi-line string may end in quotes of its own.
      return mark == triple ? text.find_first_not_of(quote, at) : at + 1;
    }
  }
  return text.size();
}

}  // namespace

std::optional<std::size_t> line_of_deep_toml_key(std::string_view text) {
  std::size_t parts = 1;
  for (std::size_t at = 0; at < text.size();) {
    const char c = text[at];
    if (c == '\n' || c == ',' || c == '=') parts = 1;
    if (c == '.' && ++parts > max_toml_key_parts) {
      return 1 + static_cast<std::size_t>(std::ranges::count(text.substr(0, at), '\n'));
    }
    if (c == '"' || c == '\'') {
      at = end_of_toml_string(text, at);
    } else {
      at = c == '#' ? text.find('\n', at) : at + 1;
    }
  }
  return std::nullopt;
}

}  // namespace fairdeal
