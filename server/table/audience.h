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
  // Also keeps the event for those who arrive before the hand ends.
  void tell_of_hand(Event event);
  void forget_hand();
  // Adds the open hand's events, as far as `viewer` may see them.
  void retell_hand(const Viewer& viewer, JsonArray& events) const;

 private:
  Outbox& outbox_;
  std::vector<Viewer*> viewers_;
  std::vector<Event> hand_;
};

}  // namespace fairdeal
