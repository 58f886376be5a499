#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "server/room/messages.h"

namespace fairdeal {

// Plays the bots that the room has seated, on a thread of its own. Each is an ordinary connection
// that sees only its own frames.
class HouseBots {
 public:
  // GameThread::submit.
  using Submit = std::function<bool(std::vector<Inbound> batch, std::function<void()> resume)>;

  explicit HouseBots(Submit submit);
  ~HouseBots();

  // Takes the bots' tokens and frames out of `released`, and leaves the rest for the server.
  void take_from(Released& released);

 private:
  class Crew;
  std::unique_ptr<Crew> crew_;
};

}  // namespace fairdeal
