#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>

#include "server/net/allowance.h"
#include "server/net/server.h"

namespace fairdeal::net {

// The limits and counts that a server's threads share.
class Gate {
 public:
  // A connection's place in the counts, for as long as it lives.
  class Pass {
   public:
    explicit Pass(Gate& gate);
    Pass(const Pass&) = delete;
    Pass& operator=(const Pass&) = delete;
    ~Pass();

    // Counts it against `address` too, or refuses it.
    void claim(const std::string& address);
    // Notes how much it has yet to read. False if its address has left too much unread already.
    bool may_hold(std::size_t backlog);
    // A refused connection may stay only to be told why.
    std::optional<NetRefusal> refusal() const { return refusal_; }
    // Whether so many are being told that this one must be closed at once.
    bool is_one_too_many() const;
    // Whether its address is connecting too fast to be worth a TLS handshake.
    bool is_hasty() const { return hasty_; }

   private:
    void refuse(NetRefusal refusal);

    Gate& gate_;
    std::string address_;
    std::optional<NetRefusal> refusal_;
    std::size_t backlog_ = 0;
    bool hasty_ = false;
  };

  Gate(const NetLimits& limits, std::int64_t descriptors);

  std::int64_t capacity() const { return capacity_; }
  bool allows_http_request(const std::string& address, Instant now);

  void count(NetRefusal refusal);
  NetCounts counts() const;

  std::atomic<std::int64_t> http_requests = 0;
  std::atomic<std::int64_t> frames_in = 0;
  std::atomic<std::int64_t> frames_out = 0;

 private:
  struct Client {
    int connections = 0;
    std::size_t backlog = 0;
    Allowance arrivals;
    Allowance http;
  };

  Client& client_at(const std::string& address);

  const NetLimits limits_;
  const std::int64_t capacity_;
  const std::int64_t max_refused_;
  mutable std::mutex mutex_;  // guards the rest
  NetCounts counts_;
  std::int64_t refused_ = 0;
  std::unordered_map<std::string, Client> clients_;
  std::size_t sweep_at_ = 0;
};

}  // namespace fairdeal::net
