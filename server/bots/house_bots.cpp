#include "server/bots/house_bots.h"

#include <thread>

#include <pthread.h>
#include <spdlog/spdlog.h>

#include "server/bots/bot.h"

namespace fairdeal {
namespace {

// The server's own ids never come near it.
constexpr ConnectionId first_house_id = ConnectionId{1} << 63;

// A seed from the house would add nothing that its own does not, and could be used to steer.
constexpr bots::Habits house_habits{
    .think = Millis(900), .adds_seeds = false, .checks_deals = false};

}  // namespace

class HouseBots::Crew {
 public:
  explicit Crew(Submit submit) : submit_(std::move(submit)) {
    troupe_.on_flaw = [](const std::string& flaw) { spdlog::error("house bot: {}", flaw); };
    thread_ = std::thread([this] {
      pthread_setname_np(pthread_self(), "house bots");
      loop_.run();
    });
  }

  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;

  ~Crew() {
    loop_.stop();
    thread_.join();
  }

  void post(Released share) {
    loop_.post([this, share = std::move(share)] {
      for (const std::string& token : share.bot_tokens) hire(token);
      for (const Outbound& outbound : share.frames) deliver(outbound);
    });
  }

 private:
  // Bots only answer what they are sent, so they need not be held back when the queue is full.
  void send(Inbound inbound) { submit_({std::move(inbound)}, nullptr); }

  void hire(const std::string& token) {
    const ConnectionId id = next_id_++;
    const bots::BotPlan plan{.role = bots::Role::house, .token = token};
    send({id, Connected{}});
    bots_.try_emplace(id, troupe_, plan).first->second.on_connected([this, id](auto frame) {
      send({id, parse_request(frame)});
    });
  }

  void deliver(const Outbound& outbound) {
    const auto found = bots_.find(outbound.connection);
    if (found == bots_.end()) return;
    if (!outbound.frame.empty()) found->second.on_frame(outbound.frame);
    if (!outbound.close && !found->second.is_finished()) return;
    bots_.erase(found);
    std::erase_if(troupe_.tables, [](const auto& entry) { return entry.second.use_count() == 1; });
    send({outbound.connection, Disconnected{}});
  }

  const Submit submit_;
  net::EventLoop loop_;
  bots::Troupe troupe_{loop_, house_habits, bots::Random(std::random_device()())};
  std::map<ConnectionId, bots::Bot> bots_;
  ConnectionId next_id_ = first_house_id;
  std::thread thread_;
};

HouseBots::HouseBots(Submit submit) : crew_(std::make_unique<Crew>(std::move(submit))) {}

HouseBots::~HouseBots() = default;

void HouseBots::take_from(Released& released) {
  Released share{.bot_tokens = std::exchange(released.bot_tokens, {})};
  const auto is_ours = [](const Outbound& outbound) {
    return outbound.connection >= first_house_id;
  };
  for (Outbound& outbound : released.frames) {
    if (is_ours(outbound)) {
      share.frames.push_back({outbound.connection, std::move(outbound.frame), outbound.close});
    }
  }
  std::erase_if(released.frames, is_ours);
  if (!share.frames.empty() || !share.bot_tokens.empty()) crew_->post(std::move(share));
}

}  // namespace fairdeal
