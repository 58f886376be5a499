#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "proto/json_reader.h"

namespace fairdeal {

// A TOML file seen as JSON, so that one set of readers serves the file and the admin API. It
// remembers the line of each key.
class ConfigFile {
 public:
  // Throws BadConfig if `text` is not TOML. `name` is for messages.
  ConfigFile(std::string_view text, std::string name);
  ~ConfigFile();

  JsonValue root() const;

  // Throws BadConfig with the line of `key`, a path such as "table[2].mode", or of the nearest
  // section around it if the key is missing.
  [[noreturn]] void blame(std::string_view key, std::string_view message) const;

 private:
  struct Trees;
  std::string name_;
  std::unique_ptr<Trees> trees_;
};

}  // namespace fairdeal
