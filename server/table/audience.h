#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "proto/json_writer.h"
#include "server/table/outbox.h"

namespace fairdeal {

struct Event {
  std::string text;
  const Player* owner = nullptr;  // if set, nobody else may see it
};

// Those who watch one table. Every card leaves through here, live or in a snapshot.
class Audience {
 public:
  explicit Audience(Outbox& outbox) : outbox_(outbox) {}
  Audience(const Audience&) = delete;
  ~Audience();

  bool includes(const Viewer& viewer) const;
  void add(Viewer& viewer);
  void remove(Viewer& viewer);

  void tell(const Event& event);
  // Tells the connections of `player` that do not watch.
  void tell_absent(const Event& event, const Player& player);
  // Adds `event` to a snapshot, if `viewer` may see it.
  static void retell(const Event& event, const Viewer& viewer, JsonArray& events);

 private:
  Outbox& outbox_;
  std::vector<Viewer*> viewers_;
};

}  // namespace fairdeal
