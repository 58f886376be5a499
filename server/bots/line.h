#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "proto/json_writer.h"
#include "server/bots/troupe.h"

namespace fairdeal::bots {

// The fields of a reply, which was `ok` if `code` is empty.
struct Reply {
  std::string_view code;
  JsonValue json;

  bool ok() const { return code.empty(); }
};

// A bot's requests over whatever carries them. Losing the connection cancels all that is pending.
class Line {
 public:
  using Send = std::function<void(std::string_view frame)>;
  using Fields = std::function<void(JsonObject&)>;
  using OnReply = std::function<void(const Reply&)>;

  explicit Line(Troupe& troupe) : troupe_(troupe) {}

  void open(Send send);
  void close();

  // A request that came too fast is sent again. `table` may be empty.
  void ask(std::string_view op, std::string_view table, const Fields& fields = nullptr,
           OnReply on_reply = nullptr);
  void on_reply(const JsonValue& json, bool ok);
  bool awaits_reply() const { return !pending_.empty(); }
  void later(Millis wait, std::function<void()> step);

 private:
  struct Pending {
    std::string frame;
    OnReply on_reply;
    Millis pause{25};
  };

  Troupe& troupe_;
  std::shared_ptr<Send> send_;  // a new one for each connection
  std::map<std::int64_t, Pending> pending_;
  std::int64_t last_id_ = 0;
};

}  // namespace fairdeal::bots
