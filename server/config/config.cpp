#include "server/config/config.h"

#include <algorithm>
#include <chrono>
#include <map>
#include <set>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "server/config/config_file.h"
#include "server/config/secret.h"
#include "server/net/url.h"

namespace fairdeal {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_sign_in_keys = 8;
constexpr Millis longest_wait = std::chrono::days{30};

template <class T>
struct ConfigKey {
  std::string_view name;
  T& target;
};

template <class T>
ConfigKey<T> key(std::string_view name, T& target) {
  return {name, target};
}

// The values that need more than their type to be read.
struct SecretFile {
  std::string& secret;
};
struct PublicUrl {
  std::string& url;
};
struct Origins {
  std::vector<std::string>& origins;
};

class ConfigReader {
 public:
  ConfigReader(fs::path folder, const ReadFile& read_file)
      : folder_(std::move(folder)), read_file_(read_file) {}

  Config read(const JsonValue& root) const {
    root.refuse_other_keys(
        {"server", "tls", "sign_in", "admin", "log", "guests", "room", "limits", "table"});
    Config config;
    read_server(root["server"], config);
    if (root["tls"].present()) config.server.tls = read_tls(root["tls"]);
    if (root["sign_in"].present()) config.sign_in = read_sign_in(root["sign_in"]);
    if (root["admin"].present()) config.admin = read_admin(root["admin"]);
    section(root["log"], key("level", config.log.level), key("format", config.log.format));
    read_room(root, config.room);
    read_limits(root["limits"], config.server.limits, config.room);
    if (root["table"].present()) config.room.tables = read_tables(root["table"]);
    return config;
  }

 private:
  void read_server(const JsonValue& json, Config& config) const {
    PublicUrl public_url{config.public_url};
    Origins origins{config.server.origins};
    section(json, key("listen", config.server.listen), key("data", config.data),
            key("key_file", config.key_file), key("public_url", public_url),
            key("threads", config.server.threads), key("origins", origins),
            key("trusted_proxies", config.server.trusted_proxies),
            key("allow_cleartext", config.allow_cleartext));
    // A proxy may pass on another Host than the one in the page's address.
    if (const auto url = Url::parse(public_url.url)) origins.origins.push_back(url->origin());
    if (config.server.threads > 0) json["threads"].integer(0, max_network_threads);
  }

  TlsFiles read_tls(const JsonValue& json) const {
    TlsFiles files;
    section(json, key("certificate", files.certificate), key("key", files.key));
    content_of(json["certificate"]);
    content_of(json["key"]);
    return files;
  }

  SignInSettings read_sign_in(const JsonValue& json) const {
    SignInSettings sign_in;
    section(json, key("audience", sign_in.audience), key("issuer", sign_in.issuer),
            key("key", sign_in.keys));
    if (json["audience"].text().empty()) json["audience"].fail("must not be empty");
    if (json["key"].items(max_sign_in_keys).empty()) json["key"].fail("must not be empty");
    return sign_in;
  }

  AdminSettings read_admin(const JsonValue& json) const {
    AdminSettings admin;
    SecretFile full{admin.tokens.full};
    SecretFile metrics{admin.tokens.metrics};
    section(json, key("listen", admin.listen), key("token_file", full),
            key("metrics_token_file", metrics));
    if (admin.listen && full.secret.empty() && metrics.secret.empty()) {
      json["listen"].fail("needs `token_file` or `metrics_token_file` beside it");
    }
    if (!full.secret.empty() && full.secret == metrics.secret) {
      json["metrics_token_file"].fail("must not hold the token of `token_file`");
    }
    return admin;
  }

  void read_room(const JsonValue& root, RoomSettings& room) const {
    section(root["guests"], key("enabled", room.guests), key("chips", room.guest_chips));
    section(root["room"], key("chat", room.chat), key("reconnect_grace_ms", room.reconnect_grace),
            key("private_tables", room.private_tables),
            key("private_table_idle_ms", room.private_table_idle));
  }

  void read_limits(const JsonValue& json, NetLimits& net, RoomSettings& room) const {
    section(json, key("connections", net.connections),
            key("connections_per_address", net.connections_per_address),
            key("requests_per_second", net.requests_per_second),
            key("frame_bytes", net.frame_bytes), key("header_bytes", net.header_bytes),
            key("body_bytes", net.body_bytes), key("outgoing_bytes", net.outgoing_bytes),
            key("slow_reader_ms", net.slow_reader), key("handshake_ms", net.handshake),
            key("idle_ms", net.idle), key("guests_per_minute", room.guests_per_minute),
            key("tables_per_connection", room.tables_per_connection),
            key("private_tables", room.max_private_tables),
            key("private_tables_per_host", room.private_tables_per_host),
            key("house_bots", room.max_house_bots));
  }

  static std::vector<TableSettings> read_tables(const JsonValue& json) {
    if (!json.tree().is_array()) json.fail("must be written [[table]], with double brackets");
    std::vector<TableSettings> tables;
    std::set<std::string> ids;
    std::map<std::string, int> scales;
    for (const JsonValue& item : json.items()) {
      if (!item.tree().is_object()) item.fail("must be a [[table]] section");
      auto table = read_table_settings(item.tree());
      if (!table) {
        throw BadJson(fmt::format("table[{}].{}", tables.size(), table.error().key),
                      table.error().message);
      }
      if (!ids.insert(table->id).second) item["id"].fail("is the id of an earlier table");
      const int scale = scales.try_emplace(table->currency, table->scale).first->second;
      if (scale != table->scale) {
        item["scale"].fail(
            fmt::format("must be {}, as at an earlier table in {}", scale, table->currency));
      }
      tables.push_back(std::move(*table));
    }
    return tables;
  }

  // Unknown keys come first, as a misspelt key explains a missing one.
  template <class... T>
  void section(const JsonValue& json, ConfigKey<T>... keys) const {
    if (!json.present()) return;
    if (!json.tree().is_object()) json.fail("must be a section, in single brackets");
    json.refuse_other_keys({keys.name...});
    ((json[keys.name].present() ? read(json[keys.name], keys.target) : void()), ...);
  }

  template <class T>
  void read(const JsonValue& json, T& target) const {
    target = json.as<T>();
  }

  template <class T>
  void read(const JsonValue& json, std::optional<T>& target) const {
    read(json, target.emplace());
  }

  template <class T>
  void read(const JsonValue& json, std::vector<T>& target) const {
    for (const JsonValue& item : json.items()) read(item, target.emplace_back());
  }

  void read(const JsonValue& json, Millis& target) const {
    target = Millis{json.integer(0, longest_wait.count())};
  }

  void read(const JsonValue& json, fs::path& target) const {
    const std::string& text = json.text();
    if (text.empty() || text.find('\0') != std::string::npos) json.fail("must be a path");
    target = folder_ / text;
  }

  void read(const JsonValue& json, Endpoint& target) const {
    const auto endpoint = Endpoint::parse(json.text());
    if (!endpoint) json.fail("must be HOST:PORT, such as 127.0.0.1:8080 or [::]:443");
    target = *endpoint;
  }

  void read(const JsonValue& json, IpNetwork& target) const {
    const auto network = IpNetwork::parse(json.text());
    if (!network) json.fail("must be an address or a network, such as 127.0.0.1 or 10.0.0.0/8");
    target = *network;
  }

  void read(const JsonValue& json, PublicUrl& target) const {
    const Url url = web_url(json);
    target.url = url.origin() + url.path;
    if (target.url.ends_with('/')) target.url.pop_back();
  }

  void read(const JsonValue& json, Origins& target) const {
    for (const JsonValue& item : json.items()) {
      if (item.text() == "*") {
        target.origins.emplace_back("*");
        continue;
      }
      const Url url = web_url(item);
      if (url.path.size() > 1) item.fail("must have no path");
      target.origins.push_back(url.origin());
    }
  }

  void read(const JsonValue& json, SecretFile& target) const {
    auto secret = secret_in(content_of(json));
    if (!secret) {
      json.fail(
          fmt::format("must name a file with one line of at least {} characters, such as "
                      "`openssl rand -hex 32` prints",
                      min_secret_bytes));
    }
    target.secret = std::move(*secret);
  }

  void read(const JsonValue& json, SignInKey& target) const {
    fs::path file;
    section(json, key("algorithm", target.algorithm), key("file", file));
    if (json["algorithm"].as<SignInAlgorithm>() == SignInAlgorithm::hs256) {
      SecretFile secret{target.material};
      return read(json["file"], secret);
    }
    const auto public_key = ed25519_key_in(content_of(json["file"]));
    if (!public_key) json["file"].fail("must name a PEM file with an Ed25519 public key");
    target.material = *public_key;
  }

  static Url web_url(const JsonValue& json) {
    const auto url = Url::parse(json.text());
    if (!url || !json.text().starts_with("http") || !url->query.empty()) {
      json.fail("must be a URL such as https://poker.example.com");
    }
    return *url;
  }

  std::string content_of(const JsonValue& json) const {
    fs::path file;
    read(json, file);
    try {
      return read_file_(file);
    } catch (const std::exception& error) {
      json.fail(fmt::format("names a file that cannot be used: {}", error.what()));
    }
  }

  fs::path folder_;
  const ReadFile& read_file_;
};

}  // namespace

Config read_config(std::string_view text, const fs::path& file, const ReadFile& read_file) {
  const ConfigFile parsed(text, file.string());
  try {
    return ConfigReader(file.parent_path(), read_file).read(parsed.root());
  } catch (const BadJson& error) {
    parsed.blame(error.key(), error.what());
  }
}

}  // namespace fairdeal
