#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

struct sqlite3;
struct sqlite3_stmt;

namespace fairdeal {

// An ordered map from a name and a number to bytes. Past a few megabytes it spills to a temporary
// file, which is what keeps an audit's memory flat however much it must remember.
class ScratchMap {
 public:
  struct Item {
    std::int64_t number = 0;
    std::string value;
  };

  ScratchMap();

  // False, and no change, if the key is taken.
  bool add(std::string_view name, std::int64_t number, std::string_view value = {});
  // The first item under `name` whose number is `least` or more.
  std::optional<Item> first(std::string_view name, std::int64_t least = 0);
  void clear();

 private:
  using Query = std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>;

  Query prepare(const char* sql);
  bool step(const Query& query);

  std::unique_ptr<sqlite3, int (*)(sqlite3*)> database_;
  Query add_;
  Query first_;
  Query clear_;
};

}  // namespace fairdeal
