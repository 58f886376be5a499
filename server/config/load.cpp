#include <algorithm>

#include <fmt/core.h>

#include "proto/text_file.h"
#include "server/config/config.h"

namespace fairdeal {
namespace {

constexpr std::size_t max_config_bytes = 16 << 20;

constexpr std::string_view play_money_tables = R"(
[[table]]
id = "main"
name = "Hold'em"
game = "nlhe"
seats = 6
small_blind = 1
big_blind = 2
min_buy_in = 40
max_buy_in = 200
mode = "table-seed"
house_bots = true

[[table]]
id = "sealed"
name = "Sealed Hold'em"
mode = "sealed"
house_bots = true

[[table]]
id = "omaha"
name = "Omaha"
game = "plo"
mode = "per-hand"
house_bots = true

[[table]]
id = "limit"
name = "Limit Hold'em"
game = "flhe"
mode = "table-seed"
house_bots = true
)";

std::string read_config_file(const std::filesystem::path& file) {
  return read_text_file(file, max_config_bytes);
}

void refuse_cleartext(const Config& config) {
  if (config.server.tls || config.allow_cleartext) return;
  const Endpoint& listen = config.server.listen;
  if (!listen.is_loopback() && config.server.trusted_proxies.empty()) {
    throw BadConfig(fmt::format(
        "On {}, hole cards would cross the network in the clear. Set [tls] or, behind a TLS proxy, "
        "`trusted_proxies`. On a network that you trust, pass --allow-cleartext or set "
        "`allow_cleartext = true` under [server].",
        listen.text()));
  }
  if (config.admin.listen && !config.admin.listen->is_loopback()) {
    throw BadConfig(fmt::format(
        "On {}, the admin token would cross the network in the clear. Set [tls] or, on a network "
        "that you trust, `allow_cleartext = true` under [server].",
        config.admin.listen->text()));
  }
}

}  // namespace

Config load_config(const ConfigSource& source) {
  const std::string text =
      source.file.empty() ? std::string(play_money_tables) : read_config_file(source.file);
  Config config = read_config(text, source.file, read_config_file);
  config.room.tables_are_defaults = source.file.empty();
  if (!source.data.empty()) config.data = source.data;
  if (source.listen) config.server.listen = *source.listen;
  config.allow_cleartext |= source.allow_cleartext;
  refuse_cleartext(config);
  if (config.server.tls) check_tls_files(*config.server.tls);
  return config;
}

std::vector<std::string_view> changes_that_need_a_restart(const Config& before,
                                                          const Config& after) {
  const auto same_network = [](const IpNetwork& a, const IpNetwork& b) {
    return a.address == b.address && a.prefix_bits == b.prefix_bits;
  };
  const ServerSettings& was = before.server;
  const ServerSettings& is = after.server;
  const std::pair<std::string_view, bool> keys[] = {
      {"server.listen", was.listen == is.listen},
      {"server.data", before.data == after.data},
      {"server.key_file", before.key_file == after.key_file},
      {"server.public_url", before.public_url == after.public_url},
      {"server.threads", was.threads == is.threads},
      {"server.origins", was.origins == is.origins},
      {"server.trusted_proxies",
       std::ranges::equal(was.trusted_proxies, is.trusted_proxies, same_network)},
      {"[tls]", was.tls.has_value() == is.tls.has_value()},
      {"the network's [limits]", was.limits == is.limits},
      {"admin.listen", before.admin.listen == after.admin.listen},
      {"log.format", before.log.format == after.log.format},
  };
  std::vector<std::string_view> changed;
  for (const auto& [key, same] : keys) {
    if (!same) changed.push_back(key);
  }
  return changed;
}

}  // namespace fairdeal
