#pragma once

#include <atomic>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "proto/json_reader.h"
#include "proto/json_writer.h"
#include "proto/refusal.h"
#include "server/admin/context.h"
#include "server/net/http.h"

// What a route of the admin API is given. A route refuses by throwing AdminError or BadJson, and
// does so before it changes anything.
namespace fairdeal {

class AdminCall;
class Room;

struct AdminError : std::runtime_error {
  AdminError(int http_status, std::string_view error_code, const std::string& message)
      : std::runtime_error(message), status(http_status), code(error_code) {}

  int status;
  std::string_view code;
};

// The room as the game thread holds it. The answer leaves once the changes are durable.
struct Desk {
  const AdminContext& context;
  Room& room;
  Store& store;
  Time now;

  // Appends to the audit log, under the route's name.
  void audit(const AdminCall& call, std::string detail) const;
};

// What is committed, on a thread that may take its time.
struct Study {
  const AdminContext& context;
  const Archive& archive;
  const std::atomic<bool>& stopping;
};

struct AdminRoute {
  std::string_view name;  // in the audit log and the OpenAPI document
  std::string_view method;
  std::string_view path;  // "*" stands for any one segment
  // The keys that its query or its body may have. Every body may have "why" too.
  std::vector<std::string_view> keys;
  // One of the two is set.
  HttpResponse (*at_desk)(const AdminCall&, const Desk&) = nullptr;
  HttpResponse (*in_study)(const AdminCall&, const Study&) = nullptr;
};

// Whole days in UTC.
struct Period {
  Time from;
  Time to;  // the last millisecond
};

class AdminCall {
 public:
  // Finds the route, and checks what all routes have in common.
  explicit AdminCall(HttpRequest request);

  const AdminRoute& route() const { return *route_; }
  // What stood for the path's `index`th "*".
  const std::string& argument(std::size_t index = 0) const { return arguments_.at(index); }
  JsonValue body() const { return body_.root(); }
  const std::string& who() const { return who_; }
  const std::string& why() const { return why_; }

  // From the query.
  std::string_view text(std::string_view key) const;
  std::int64_t number(std::string_view key, std::int64_t fallback, std::int64_t most) const;
  int limit() const;
  Cursor before() const { return number("before", newest, newest); }
  // Without `from`, it is the `days` that end with `to`, or today.
  Period period(int days) const;

 private:
  void find_route();
  void check_keys() const;

  HttpRequest request_;
  const AdminRoute* route_ = nullptr;
  std::vector<std::string> arguments_;
  JsonDocument body_;
  std::string who_;
  std::string why_;
};

// Throws unless `text` is a whole number from 1 to `most`.
std::int64_t whole_number_in(std::string_view text, std::string_view name, std::int64_t most);

// Throws the room's refusal, if it is one.
void require(const Answer<>& answer);

StoredPlayer find_player(const PlayerStore& players, std::string_view reference);

template <class T>
HttpResponse json_response(const T& value) {
  return {.body = json_text(value)};
}

// A page under `key`, with the cursor of the next.
template <class T, class Fill>
HttpResponse page_response(std::string_view key, const Paged<T>& page, const Fill& fill) {
  return json_response([&](JsonObject& json) {
    json.objects(key, page.items, fill);
    if (page.next) json.field("next", std::to_string(*page.next));
  });
}

}  // namespace fairdeal
