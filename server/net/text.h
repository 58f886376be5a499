#pragma once

#include <algorithm>
#include <cctype>
#include <string_view>
#include <vector>

#include "proto/text.h"

// The small grammar that HTTP headers and addresses share.
namespace fairdeal::net {

inline bool same_letters(std::string_view a, std::string_view b) {
  const auto lower = [](unsigned char letter) { return std::tolower(letter); };
  return std::ranges::equal(a, b, {}, lower, lower);
}

inline std::vector<std::string_view> list_items(std::string_view list, char separator = ',') {
  std::vector<std::string_view> items;
  while (!list.empty()) {
    const std::string_view item = list.substr(0, list.find(separator));
    items.push_back(trimmed(item));
    list.remove_prefix(std::min(item.size() + 1, list.size()));
  }
  return items;
}

}  // namespace fairdeal::net
