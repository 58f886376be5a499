#include "proto/json_writer.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "fairness/hash.h"

namespace fairdeal {
namespace {

bool needs_escape(char byte) {
  return static_cast<unsigned char>(byte) < 0x20 || byte == '"' || byte == '\\';
}

void write_escape(std::string& out, char byte) {
  constexpr std::string_view bytes = "\"\\\b\f\n\r\t";
  constexpr std::string_view letters = "\"\\bfnrt";
  out += '\\';
  if (const auto at = bytes.find(byte); at != std::string_view::npos) {
    out += letters[at];
  } else {
    out.append("u00").append(to_hex(std::string_view(&byte, 1)));
  }
}

}  // namespace

void write_json_string(std::string& out, std::string_view text) {
  out += '"';
  while (true) {
    const auto* special = std::ranges::find_if(text, [](char byte) { return needs_escape(byte); });
    out += std::string_view(text.begin(), special);
    if (special == text.end()) break;
    write_escape(out, *special);
    text = {special + 1, text.end()};
  }
  out += '"';
}

void write_json_integer(std::string& out, std::int64_t number) {
  std::array<char, 20> digits;
  out += std::string_view(digits.begin(), std::to_chars(digits.begin(), digits.end(), number).ptr);
}

void JsonObject::write_key(std::string_view key) {
  if (!empty_) out_ += ',';
  empty_ = false;
  out_ += '"';
  out_ += key;
  out_ += '"';
  out_ += ':';
}

void JsonObject::write_escaped_key(std::string_view key) {
  if (!empty_) out_ += ',';
  empty_ = false;
  write_json_string(out_, key);
  out_ += ':';
}

}  // namespace fairdeal
