#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "server/config/sign_in.h"
#include "server/net/settings.h"
#include "server/room/settings.h"

// Everything that an operator can set, as in docs/configuration.md.
namespace fairdeal {

// An empty token lets nobody in.
struct AdminTokens {
  std::string full;
  std::string metrics;  // reads /metrics and nothing else
};

struct AdminSettings {
  std::optional<Endpoint> listen;  // besides the Unix socket
  AdminTokens tokens;
};

enum class LogLevel { debug, info, warning, error };

constexpr std::array<std::string_view, 4> names_of(LogLevel) {
  return {"debug", "info", "warning", "error"};
}

enum class LogFormat { text, json };

constexpr std::array<std::string_view, 2> names_of(LogFormat) { return {"text", "json"}; }

struct LogSettings {
  LogLevel level = LogLevel::info;
  LogFormat format = LogFormat::text;
};

struct Config {
  ServerSettings server;
  std::filesystem::path data = "data";
  std::filesystem::path key_file;  // empty means the one in `data`
  std::string public_url;          // without a final slash; empty means where the daemon listens
  bool allow_cleartext = false;
  RoomSettings room;
  SignInSettings sign_in;
  AdminSettings admin;
  LogSettings log;
};

// Its message names the cause, after "FILE:LINE: " where a line is at fault.
struct BadConfig : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Gives a file's text, or throws an exception that says why not.
using ReadFile = std::function<std::string(const std::filesystem::path&)>;

// Reads `text` as the content of `file`, and gets the secrets that it names from `read_file` alone.
// Throws BadConfig.
Config read_config(std::string_view text, const std::filesystem::path& file,
                   const ReadFile& read_file);

// The flags of `serve`, which take the place of the file's keys.
struct ConfigSource {
  std::filesystem::path file;  // empty means a few play-money tables
  std::filesystem::path data;
  std::optional<Endpoint> listen;
  bool allow_cleartext = false;
};

// A configuration that the daemon may run on, with its secrets and certificate checked. Throws
// BadConfig or NetError.
Config load_config(const ConfigSource& source);

// The keys that differ, among those that only a start applies.
std::vector<std::string_view> changes_that_need_a_restart(const Config& before,
                                                          const Config& after);

}  // namespace fairdeal
