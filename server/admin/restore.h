#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace fairdeal {

struct RestoreOrder {
  std::filesystem::path backup;
  std::filesystem::path data;  // new or empty
  std::filesystem::path key_file;
  bool copy_key = true;  // into `data`, where a daemon without `key_file` looks for it
  std::string who;
  std::string why;
};

// Makes live data from a backup, and returns the ids of the tables that it closed. If it throws,
// `data` is left empty.
std::vector<std::string> restore(const RestoreOrder& order);

}  // namespace fairdeal
