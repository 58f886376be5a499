#include "server/table/audience.h"

#include <algorithm>

namespace fairdeal {
namespace {

// The one rule on who sees what.
bool may_see(const Viewer& viewer, const Event& event) {
  return event.owner == nullptr || event.owner == viewer.player.get();
}

}  // namespace

Audience::~Audience() {
  for (Viewer* viewer : viewers_) std::erase(viewer->watching, this);
}

bool Audience::includes(const Viewer& viewer) const {
  return std::ranges::find(viewer.watching, this) != viewer.watching.end();
}

void Audience::add(Viewer& viewer) {
  if (includes(viewer)) return;
  viewer.watching.push_back(this);
  viewers_.push_back(&viewer);
}

void Audience::remove(Viewer& viewer) {
  if (std::erase(viewer.watching, this) > 0) std::erase(viewers_, &viewer);
}

void Audience::tell(const Event& event) {
  for (Viewer* viewer : viewers_) {
    if (may_see(*viewer, event)) outbox_.send(*viewer, event.text);
  }
}

void Audience::tell_absent(const Event& event, const Player& player) {
  for (Viewer* viewer : player.viewers) {
    if (!includes(*viewer) && may_see(*viewer, event)) outbox_.send(*viewer, event.text);
  }
}

void Audience::retell(const Event& event, const Viewer& viewer, JsonArray& events) {
  if (may_see(viewer, event)) events.add(RawJson{event.text});
}

}  // namespace fairdeal
