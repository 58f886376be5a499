#include "proto/printable.h"

#include <ctime>

#include <fmt/chrono.h>

namespace fairdeal {

std::string printable(std::string_view text) {
  std::string safe;
  for (const char byte : text) {
    if (byte >= ' ' && byte <= '~') {
      safe += byte;
    } else {
      safe += fmt::format("\\x{:02x}", static_cast<unsigned char>(byte));
    }
  }
  return safe;
}

// system_clock::to_time_t goes through nanoseconds, which end in 2262.
std::tm utc_calendar(Time time) {
  return fmt::gmtime(std::time_t{time.time_since_epoch().count() / 1'000});
}

std::string iso_time(Time time) {
  return fmt::format("{:%FT%T}.{:03}Z", utc_calendar(time),
                     time.time_since_epoch().count() % 1'000);
}

std::string on_one_line(std::string_view text) {
  std::string line;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (line.ends_with('\xC2') && byte < 0xA0) {
      line.back() = '?';  // U+0080 to U+009F
    } else {
      line += byte < 0x20 || byte == 0x7F ? '?' : c;
    }
  }
  return line;
}

}  // namespace fairdeal
