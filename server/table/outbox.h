#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "server/table/roster.h"

namespace fairdeal {

class Audience;

// One connection, as tables see it.
struct Viewer {
  std::uint64_t connection = 0;
  std::string address;
  PlayerRef player;  // null until `hello`
  std::vector<Audience*> watching;
  Pace lookups;         // of requests that are costly to answer
  std::string unsent;   // this batch's messages, each after a comma
  bool queued = false;  // in the outbox
  bool ending = false;  // the connection closes after this batch
};

// Holds messages back until their batch is committed, and makes one frame for each connection.
class Outbox {
 public:
  // Where the next message for `viewer` would go, so that a reply can come before its events.
  static std::size_t place(const Viewer& viewer) { return viewer.unsent.size(); }

  void send(Viewer& viewer, std::string_view message);
  void send_at(std::size_t place, Viewer& viewer, std::string_view message);
  void end(Viewer& viewer);

  std::size_t size() const { return queued_.size(); }

  // Calls `take(viewer, frame)` for each viewer with something to hear. They must all still exist.
  template <class Take>
  void drain(const Take& take) {
    for (Viewer* viewer : queued_) {
      std::string frame = std::exchange(viewer->unsent, {});
      if (!frame.empty()) frame.append("]").front() = '[';
      viewer->queued = false;
      take(*viewer, std::move(frame));
    }
    queued_.clear();
  }

 private:
  void enqueue(Viewer& viewer);

  std::vector<Viewer*> queued_;
};

}  // namespace fairdeal
