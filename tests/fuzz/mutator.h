#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "tests/support/random_hands.h"

namespace fairdeal {

// Seeded changes to JSON or TOML text.
class Mutator {
 public:
  explicit Mutator(std::vector<std::string> samples, std::uint64_t seed = 1)
      : samples_(std::move(samples)), dice_(seed) {}

  std::string next() { return changed(pick(samples_)); }

  std::string changed(std::string text) {
    for (std::int64_t changes = dice_.roll(1, 3); changes > 0; --changes) change(text);
    return text;
  }

 private:
  std::size_t below(std::size_t end) { return dice_.roll(0, static_cast<std::int64_t>(end) - 1); }

  template <class List>
  const List::value_type& pick(const List& list) {
    return list[below(list.size())];
  }

  // Most changes keep the syntax, so that they reach the checks behind the parser.
  void change(std::string& text) {
    constexpr std::string_view digits = "0123456789";
    constexpr auto numbers =
        std::to_array<std::string_view>({"0", "1", "2", "5", "11", "-1", "1.5", "1e999",
                                         "9007199254740991", "9223372036854775807"});
    constexpr auto pieces = std::to_array<std::string_view>(
        {"\"", "[", "{", "]", "}", ",", "\n", "\\u0000", "\\u001b", "\\ud800", "\xff", "null"});
    const std::size_t at = below(text.size() + 1);
    const std::size_t number = std::min(text.find_first_of(digits, at), text.size());
    const std::string& other = pick(samples_);
    switch (dice_.roll(0, 7)) {
      case 0:
        text.erase(at, below(40));
        break;
      case 1:
        text.insert(at, pick(pieces));
        break;
      case 2:
        text.insert(at, other, below(other.size()), 60);
        break;
      case 3:
        text.replace(at, 1, 1, static_cast<char>(below(256)));
        break;
      case 4: {
        const std::size_t comma = std::min(text.find_first_of(",\n", at), text.size());
        text.erase(comma, text.find_first_of(",\n", comma + 1) - comma);
        break;
      }
      default:
        text.replace(number, text.find_first_not_of(digits, number) - number, pick(numbers));
    }
  }

  std::vector<std::string> samples_;
  Dice dice_;
};

}  // namespace fairdeal
