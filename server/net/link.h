#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

#include "server/net/event_loop.h"

namespace fairdeal::net {

// The protocol that is spoken over a link. No call comes from inside one of Link's own.
class Speaker {
 public:
  virtual ~Speaker() = default;

  virtual void on_bytes(std::string_view bytes) = 0;
  // Asked when input waits. After false, nothing is read until Link::resume.
  virtual bool wants_bytes() { return true; }
  // Output that flush() could not write at once has now been written.
  virtual void on_drained() {}
  virtual void on_alarm() = 0;
  // The last call, whoever closed the link.
  virtual void on_closed(const std::string& reason) = 0;
};

// An open socket, with or without TLS, that never blocks and holds no buffer while it is quiet. It
// belongs to one loop, owns its speaker, and lives until the speaker has heard on_closed.
class Link {
 public:
  struct Output {
    int socket = -1;
    std::string_view bytes;
  };

  virtual ~Link() = default;

  // Takes the place of any earlier speaker.
  virtual void attach(std::shared_ptr<Speaker> speaker) = 0;
  virtual void resume() = 0;

  // Append to it, then flush: all that was gathered leaves in one write.
  virtual std::string& output() = 0;
  virtual void flush() = 0;
  // For sending by other means: the output counts as sent, but for the last `bytes` that are put
  // back. Nothing may be appended in between.
  virtual Output take_output() = 0;
  virtual void put_back(std::size_t bytes) = 0;
  // Bytes that the peer has been too slow to take.
  virtual std::size_t backlog() const = 0;

  // Calls on_alarm at `time`, or sooner if an earlier alarm is set, so that a deadline can move on
  // with every message at no cost. The speaker checks its deadlines, and sets the next alarm.
  virtual void wake_by(Instant time) = 0;

  // Sends the output, then closes once the peer has had a moment to read it, or at `deadline`. The
  // speaker hears only on_closed.
  virtual void finish(Instant deadline) = 0;
  virtual void close(std::string reason) = 0;
};

// How long a peer gets to read our last words.
inline constexpr Millis linger{2'000};

}  // namespace fairdeal::net
