#include "server/table/outbox.h"

namespace fairdeal {

void Outbox::send(Viewer& viewer, std::string_view message) {
  enqueue(viewer);
  viewer.unsent.append(",").append(message);
}

void Outbox::send_at(std::size_t place, Viewer& viewer, std::string_view message) {
  enqueue(viewer);
  viewer.unsent.insert(place, message).insert(place, ",");
}

void Outbox::end(Viewer& viewer) {
  enqueue(viewer);
  viewer.ending = true;
}

void Outbox::enqueue(Viewer& viewer) {
  // An action, a street and a turn, which is most frames.
  constexpr std::size_t usual_frame = 400;
  if (std::exchange(viewer.queued, true)) return;
  viewer.unsent.reserve(usual_frame);
  queued_.push_back(&viewer);
}

}  // namespace fairdeal
