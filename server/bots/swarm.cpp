#include "server/bots/swarm.h"

#include <ctime>
#include <deque>
#include <set>

#include "server/bots/bot.h"
#include "server/net/websocket_client.h"

namespace fairdeal::bots {
namespace {

using net::Clock;
using net::Instant;

// Within the usual backlog of a listener.
constexpr int max_handshakes = 1'000;
constexpr std::size_t max_troubles = 20;
constexpr Millis first_pause{50};
constexpr Millis longest_pause{2'000};
constexpr Millis between_reviews{50};
constexpr Millis time_to_leave{3'000};
constexpr Millis server_patience{60'000};

// Each group of `tables_per_bot` tables is played by the same bots.
std::vector<BotPlan> cast(const SwarmPlan& plan) {
  std::vector<BotPlan> bots;
  std::size_t group = 0;
  for (int index = 0; const TableToFill& table : plan.tables) {
    if (index++ % plan.tables_per_bot == 0) group = bots.size();
    for (std::size_t place = group; place < group + static_cast<std::size_t>(table.players);
         ++place) {
      if (place == bots.size()) {
        bots.push_back({.name = "Bot " + std::to_string(place + 1), .invite = plan.invite});
      }
      bots[place].tables.push_back(table.id);
    }
  }
  for (const TableToFill& table : plan.tables) {
    bots.insert(bots.end(), static_cast<std::size_t>(plan.spectators),
                {.role = Role::spectator, .tables = {table.id}, .invite = plan.invite});
  }
  return bots;
}

class Swarm {
 public:
  explicit Swarm(const SwarmPlan& plan)
      : plan_(plan),
        dialer_(loop_, plan.destination),
        troupe_{loop_, plan.habits, Random(plan.seed)} {
    troupe_.on_trouble = [this](const std::string& text) { complain(text); };
    troupe_.on_flaw = [this](const std::string& flaw) {
      if (!report_.flaw) report_.flaw = flaw;
      wind_up();
    };
    troupe_.on_hand = [this] {
      if (stage_ == Stage::counting && troupe_.tally.hands == plan_.hands) wind_up();
    };
    for (BotPlan& bot : cast(plan)) waiting_.push_back(&members_.emplace_back(troupe_, bot));
  }

  SwarmReport run() {
    loop_.on_interrupt([this] { wind_up(); });
    reset_counts();
    if (!plan_.warm_up) start_counting();
    dial_waiting();
    review();
    loop_.run();
    report_.tally.deals_proved = troupe_.tally.deals_proved;  // the last are proved on leaving
    return report_;
  }

 private:
  enum class Stage { seating, warming_up, counting, leaving };

  struct Member {
    Member(Troupe& troupe, BotPlan plan) : bot(troupe, std::move(plan)) {}

    Bot bot;
    std::shared_ptr<net::WebSocketClient> socket;
    bool open = false;
    std::optional<Instant> dropped_at;
    Millis pause{0};
  };

  void complain(const std::string& text) {
    if (troubles_.size() < max_troubles && troubles_.insert(text).second) plan_.on_trouble(text);
  }

  void dial_waiting() {
    for (; !waiting_.empty() && handshakes_ < max_handshakes; waiting_.pop_front()) {
      Member& member = *waiting_.front();
      ++handshakes_;
      member.socket = net::WebSocketClient::connect(
          dialer_, {[this, &member] { on_opened(member); },
                    [this, &member](std::string_view frame) { on_frame(member, frame); },
                    [this, &member](const std::string& reason) { on_closed(member, reason); }});
    }
  }

  void on_opened(Member& member) {
    member.open = true;
    --handshakes_;
    dial_waiting();
    member.bot.on_connected([&member](std::string_view frame) { member.socket->send(frame); });
  }

  void on_frame(Member& member, std::string_view frame) {
    member.pause = first_pause;
    member.bot.on_frame(frame);
    if (member.dropped_at && member.bot.is_settled()) {
      troupe_.tally.reconnects.add(Clock::now() - *std::exchange(member.dropped_at, std::nullopt));
    }
  }

  void on_closed(Member& member, const std::string& reason) {
    const bool was_settled = member.bot.is_settled();
    if (!std::exchange(member.open, false)) --handshakes_;
    if (stage_ == Stage::leaving || member.bot.is_finished()) return dial_waiting();
    member.bot.on_disconnected();
    if (was_settled && !member.dropped_at) member.dropped_at = Clock::now();
    if (member.pause > Millis(0) || !was_settled) complain("connecting again: " + reason);
    loop_.after(member.pause, [this, &member] {
      waiting_.push_back(&member);
      dial_waiting();
    });
    member.pause = std::clamp(member.pause * 2, first_pause, longest_pause);
  }

  void drop_everyone() {
    if (stage_ != Stage::counting) return;
    for (Member& member : members_) {
      if (!member.open || !member.bot.is_settled()) continue;
      member.pause = Millis(0);
      member.dropped_at = Clock::now();
      member.socket->close();
    }
    loop_.after(plan_.reconnect_every, [this] { drop_everyone(); });
  }

  template <class Test>
  bool everyone(const Test& test) const {
    return std::ranges::all_of(members_, test);
  }

  void review() {
    if (!everyone([](const Member& member) { return !member.open; })) reached_at_ = Clock::now();
    if (stage_ == Stage::leaving) {
      if (everyone([](const Member& one) { return !one.open || one.bot.is_finished(); })) {
        loop_.stop();
      }
    } else if (everyone([](const Member& member) { return member.bot.is_finished(); })) {
      report_.ran_out_of_tables = true;
      wind_up();
    } else if (Clock::now() > reached_at_ + server_patience) {
      report_.lost_server = true;
      wind_up();
    } else if (stage_ == Stage::seating &&
               everyone([](const Member& member) { return member.bot.is_settled(); })) {
      stage_ = Stage::warming_up;
      loop_.after(*plan_.warm_up, [this] { start_counting(); });
    }
    loop_.after(between_reviews, [this] { review(); });
  }

  void reset_counts() {
    troupe_.tally = {};
    started_at_ = Clock::now();
    cpu_at_start_ = std::clock();
  }

  void start_counting() {
    if (stage_ == Stage::leaving) return;
    stage_ = Stage::counting;
    reset_counts();
    if (plan_.duration > Millis(0)) loop_.after(plan_.duration, [this] { wind_up(); });
    if (plan_.reconnect_every > Millis(0)) {
      loop_.after(plan_.reconnect_every, [this] { drop_everyone(); });
    }
  }

  // The bots leave in a later step, so that each first reads the rest of the frame in hand.
  void wind_up() {
    if (std::exchange(stage_, Stage::leaving) == Stage::leaving) return;
    report_.tally = troupe_.tally;
    report_.connections = std::ranges::count(members_, true, &Member::open);
    report_.seconds = std::chrono::duration<double>(Clock::now() - started_at_).count();
    report_.cpu_seconds = static_cast<double>(std::clock() - cpu_at_start_) / CLOCKS_PER_SEC;
    loop_.post([this] {
      for (Member& member : members_) member.bot.leave();
    });
    loop_.after(time_to_leave, [this] { loop_.stop(); });
  }

  const SwarmPlan& plan_;
  net::EventLoop loop_;
  net::Dialer dialer_;
  Troupe troupe_;
  std::deque<Member> members_;
  std::deque<Member*> waiting_;  // to connect
  int handshakes_ = 0;
  Stage stage_ = Stage::seating;
  Instant reached_at_ = Clock::now();
  Instant started_at_;
  std::clock_t cpu_at_start_ = 0;
  std::set<std::string> troubles_;
  SwarmReport report_;
};

}  // namespace

SwarmReport run_swarm(const SwarmPlan& plan) { return Swarm(plan).run(); }

}  // namespace fairdeal::bots
