#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

// The readers of outside text, as libFuzzer and the seeded test drive them.
namespace fairdeal {

struct FuzzedReader {
  // Whether the input was accepted. A refusal must be the reader's own kind of error: any other
  // exception escapes, and a broken property stops the process.
  bool (*read)(std::string_view input);
  // Inputs that it accepts, to start from.
  std::vector<std::string> (*samples)();
};

extern const FuzzedReader request_reader;
extern const FuzzedReader history_reader;
extern const FuzzedReader phh_reader;
extern const FuzzedReader config_reader;

inline bool is_safe_on_a_terminal(std::string_view text) {
  return std::ranges::none_of(text, [](unsigned char byte) { return byte < ' ' && byte != '\n'; });
}

}  // namespace fairdeal
