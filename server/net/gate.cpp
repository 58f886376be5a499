#include "server/net/gate.h"

namespace fairdeal::net {
namespace {

constexpr std::size_t backlogs_per_address = 8;

// An address's rates follow the configured limits up, but never so low that a page could not load.
Rate address_rate(int limit) {
  const double rate = limit == 0 ? 0 : std::max(4.0 * limit, 200.0);
  return {rate, rate};
}

// Descriptors that clients may not take, so that the database and the operator always have some.
std::int64_t reserved(std::int64_t descriptors) {
  return std::min<std::int64_t>(descriptors / 2, 256);
}

std::int64_t capacity_of(const NetLimits& limits, std::int64_t descriptors) {
  const std::int64_t most = descriptors - reserved(descriptors);
  return limits.connections > 0 ? std::min<std::int64_t>(limits.connections, most) : most;
}

}  // namespace

Gate::Pass::Pass(Gate& gate) : gate_(gate) {
  const std::lock_guard lock(gate_.mutex_);
  ++gate_.counts_.accepted;
  if (++gate_.counts_.connections > gate_.capacity_) refuse(NetRefusal::connections);
}

Gate::Pass::~Pass() {
  const std::lock_guard lock(gate_.mutex_);
  --(refusal_ ? gate_.refused_ : gate_.counts_.connections);
  if (address_.empty()) return;
  Client& client = gate_.clients_[address_];
  --client.connections;
  client.backlog -= backlog_;
}

void Gate::Pass::claim(const std::string& address) {
  const int most = gate_.limits_.connections_per_address;
  if (most == 0 || !address_.empty()) return;
  const std::lock_guard lock(gate_.mutex_);
  Client& client = gate_.client_at(address);
  hasty_ = !client.arrivals.take(address_rate(most), Clock::now());
  if (refusal_) return;
  if (hasty_ || client.connections >= most) return refuse(NetRefusal::connections_per_address);
  ++client.connections;
  address_ = address;
}

bool Gate::Pass::may_hold(std::size_t backlog) {
  const auto most = backlogs_per_address * static_cast<std::size_t>(gate_.limits_.outgoing_bytes);
  if (backlog == backlog_ || address_.empty() || most == 0) return true;
  const std::lock_guard lock(gate_.mutex_);
  Client& client = gate_.clients_[address_];
  const std::size_t others = client.backlog - backlog_;
  const bool refused = backlog > backlog_ && others > most;
  backlog_ = refused ? 0 : backlog;
  client.backlog = others + backlog_;
  return !refused;
}

bool Gate::Pass::is_one_too_many() const {
  const std::lock_guard lock(gate_.mutex_);
  return refusal_ && gate_.refused_ > gate_.max_refused_;
}

void Gate::Pass::refuse(NetRefusal refusal) {
  refusal_ = refusal;
  --gate_.counts_.connections;
  ++gate_.refused_;
  ++gate_.counts_.refusals[static_cast<std::size_t>(refusal)];
}

Gate::Gate(const NetLimits& limits, std::int64_t descriptors)
    : limits_(limits),
      capacity_(capacity_of(limits, descriptors)),
      max_refused_(reserved(descriptors) / 4) {}

bool Gate::allows_http_request(const std::string& address, Instant now) {
  if (limits_.requests_per_second == 0) return true;
  const std::lock_guard lock(mutex_);
  return client_at(address).http.take(address_rate(limits_.requests_per_second), now);
}

void Gate::count(NetRefusal refusal) {
  const std::lock_guard lock(mutex_);
  ++counts_.refusals[static_cast<std::size_t>(refusal)];
}

NetCounts Gate::counts() const {
  const std::lock_guard lock(mutex_);
  NetCounts counts = counts_;
  counts.http_requests = http_requests;
  counts.frames_in = frames_in;
  counts.frames_out = frames_out;
  return counts;
}

// Each time the map has doubled, it forgets those who have gone and owe nothing.
Gate::Client& Gate::client_at(const std::string& address) {
  if (clients_.size() >= sweep_at_) {
    std::erase_if(clients_, [now = Clock::now()](const auto& entry) {
      const Client& client = entry.second;
      return client.connections == 0 && client.arrivals.is_full(now) && client.http.is_full(now);
    });
    sweep_at_ = 2 * clients_.size() + 1'024;
  }
  return clients_[address];
}

}  // namespace fairdeal::net
