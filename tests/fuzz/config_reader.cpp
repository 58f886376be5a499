#include <sstream>
#include <stdexcept>

#include "proto/json_reader.h"
#include "proto/text_file.h"
#include "server/config/config.h"
#include "tests/fuzz/readers.h"

namespace fairdeal {
namespace {

// A config may name any path, and none is opened.
std::string pretend_file(const std::filesystem::path& path) {
  if (path.extension() == ".pem") {
    return "-----BEGIN PUBLIC KEY-----\n"
           "MCowBQYDK2VwAyEAIZ5HOlrOE0o+sVc6KacydaG3riMxm6lGFovoyUy0MnM=\n"
           "-----END PUBLIC KEY-----\n";
  }
  if (path.extension() == ".token") return path.stem().string() + std::string(32, 'x');
  throw std::runtime_error("no such file");
}

bool read_config_text(std::string_view text) {
  try {
    const Config config = read_config(text, "fairdeal.toml", pretend_file);
    INVARIANT(changes_that_need_a_restart(config, config).empty());
    for (const TableSettings& table : config.room.tables) {
      INVARIANT(!find_flaw(table.rules));
      INVARIANT(read_json<TableSettings>(to_json(table)) == table);
    }
    return true;
  } catch (const BadConfig& bad) {
    INVARIANT(is_safe_on_a_terminal(bad.what()));
    return false;
  }
}

// The shipped example with each of its commented settings switched on, and as it is.
std::vector<std::string> config_samples() {
  const std::string example = read_text_file(EXAMPLE_CONFIG, 1 << 20);
  std::string settings;
  std::istringstream lines(example);
  for (std::string line; std::getline(lines, line);) {
    const bool setting = line.starts_with("# [") || line.find(" = ") == line.find(' ', 2);
    if (line.starts_with("# ") && line.size() > 2 && setting) line.erase(0, 2);
    if (!line.starts_with('#')) settings += line + '\n';
  }
  return {example, settings, R"(table = [{id = "a", mode = "csprng", game = "flhe", ante = 1}])"};
}

}  // namespace

const FuzzedReader config_reader{read_config_text, config_samples};

}  // namespace fairdeal
