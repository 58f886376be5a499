#include "server/bots/lobby.h"

#include "proto/json_reader.h"

namespace fairdeal::bots {

std::vector<ListedTable> read_lobby(const Destination& room) {
  HttpClient client(room);
  std::vector<ListedTable> tables;
  const auto refuse = [&](const std::string& why) {
    throw NetError(room.url.origin() + room.url.path + " gives no list of tables: " + why);
  };
  try {
    for (std::string after;;) {
      const std::string query = after.empty() ? "" : "?after=" + percent_encoded(after);
      const HttpResponse response = client.send({.target = room.url.path + "/v1/tables" + query});
      if (response.status != 200) refuse("status " + std::to_string(response.status));
      const JsonDocument page(response.body);
      const std::vector<JsonValue> listed = page.root()["tables"].items();
      if (listed.empty() || listed.back()["id"].text() <= after) return tables;
      for (const JsonValue& table : listed) {
        after = table["id"].text();
        if (table["currency"].value_or<std::string>("play") != "play") continue;
        tables.push_back({after, table["seats"].as<int>() - table["seated"].as<int>()});
      }
    }
  } catch (const BadJson& fault) {
    refuse(fault.what());
  }
  return tables;
}

}  // namespace fairdeal::bots
