#include "server/daemon.h"

#include <atomic>
#include <string>
#include <utility>

#include <spdlog/spdlog.h>

#include "fairness/entropy.h"
#include "server/admin/admin_listeners.h"
#include "server/api/public_api.h"
#include "server/bots/house_bots.h"
#include "server/log.h"
#include "server/net/server.h"
#include "server/net/worker_pool.h"
#include "server/process.h"
#include "server/room/game_thread.h"
#include "server/room/room.h"
#include "storage/store.h"

namespace fairdeal {
namespace {

// The parts of a running room. None calls another until `start`.
class Daemon {
 public:
  Daemon(const Config& config, Log& log)
      : config_(config),
        log_(log),
        store_({.directory = config.data, .key_file = config.key_file}, entropy_),
        sign_in_(config.sign_in),
        room_(config.room, store_, entropy_, system_time()) {}

  ~Daemon() {
    game_.stop();
    server_.stop();
    workers_.stop();
  }

  void start() {
    release(room_.commit());
    if (room_.counts().tables == 0) spdlog::warn("no table is open; add a [[table]] to the config");
    game_.start([this](Released released) { release(std::move(released)); },
                [this](const std::string& cause) { fail(cause); });
    server_.open();
    admin_.open();
    release_free_memory();
  }

  std::string url() const {
    return fmt::format("{}://{}", config_.server.tls ? "https" : "http", server_.endpoint().text());
  }

  const AdminListeners& admin() const { return admin_; }
  bool has_failed() const { return failed_; }

  // From the game thread, so that systemd notices if that is stuck.
  void pet_watchdog() {
    game_.post([](Room&, Time) { return [] { notify_systemd("WATCHDOG=1"); }; });
  }

  void reload(const ConfigSource& source) {
    try {
      auto task = [this, config = load_config(source)](Room& room, Time now) {
        return reconfigure(config, room, now);
      };
      if (!game_.post(std::move(task))) refuse_reload("The room is too busy.");
    } catch (const std::exception& error) {
      refuse_reload(error.what());
    }
  }

 private:
  ArchiveOptions archive_options() const {
    return {.directory = config_.data, .key_file = key_file_of(config_.data, config_.key_file)};
  }

  HouseBots::Submit submitter() {
    return [this](std::vector<Inbound> batch, std::function<void()> resume) {
      return game_.submit(std::move(batch), std::move(resume));
    };
  }

  ServerHooks hooks() {
    return {
        .http = [this](HttpRequest request,
                       Respond respond) { api_.handle(std::move(request), std::move(respond)); },
        .submit = submitter(),
        .identify = [this](std::string_view jwt) { return sign_in_.verify(jwt, system_time()); },
    };
  }

  AdminContext admin_context() {
    return {.game = game_,
            .store = store_,
            .entropy = entropy_,
            .server = server_,
            .archive = archive_options(),
            .public_url = config_.public_url.empty() ? url() : config_.public_url,
            .started = system_time(),
            .reload_failed = reload_failed_};
  }

  void release(Released released) {
    bots_.take_from(released);
    server_.deliver(std::move(released.frames));
  }

  void fail(const std::string& cause) {
    spdlog::critical(
        "stopping: {} No player was told of anything that is not on disk. Start again "
        "once the fault is gone, and open hands resume.",
        cause);
    failed_ = true;
    signal_stop();
  }

  // The room goes first, as it alone may still refuse.
  GameThread::Completion reconfigure(const Config& config, Room& room, Time now) {
    if (const Answer<> answer = room.reconfigure(config.room, now); !answer) {
      refuse_reload(answer.error().message);
      return {};
    }
    store_.audit_log().append({.time = now, .who = "SIGHUP", .what = "reload"});
    return [this, config] { finish_reload(config); };
  }

  void finish_reload(const Config& config) {
    sign_in_.replace(config.sign_in);
    admin_.replace_tokens(config.admin.tokens);
    log_.set_level(config.log.level);
    for (const std::string_view key : changes_that_need_a_restart(config_, config)) {
      spdlog::warn("the change to {} takes effect at the next start", key);
    }
    reload_failed_ = !reload_certificate(config);
    spdlog::info("configuration reloaded");
  }

  // The pair was checked a moment ago, but a renewal may be replacing it just now.
  bool reload_certificate(const Config& config) {
    if (!config_.server.tls || !config.server.tls) return true;
    try {
      server_.reload_tls(*config.server.tls);
      admin_.reload_tls(*config.server.tls);
      return true;
    } catch (const NetError& error) {
      spdlog::error("the old certificate stays: {}", error.what());
      return false;
    }
  }

  void refuse_reload(std::string_view cause) {
    reload_failed_ = true;
    spdlog::error("reload refused, and nothing changed: {}", cause);
  }

  const Config config_;  // as at the start
  Log& log_;
  std::atomic<bool> failed_ = false;
  std::atomic<bool> reload_failed_ = false;
  SystemEntropy entropy_;
  Store store_;
  SignIn sign_in_;
  GameThread game_{room_};
  HouseBots bots_{submitter()};
  WorkerPool workers_;
  PublicApi api_{game_, workers_, archive_options(), sign_in_};
  Server server_{config_.server, hooks()};
  AdminListeners admin_{config_, admin_context()};
  // Last, as it closes tables that the config has dropped: a start that fails must not.
  Room room_;
};

}  // namespace

bool serve(const ConfigSource& source) {
  keep_process_private();
  hold_signals();
  const Config config = load_config(source);
  Log log(config.log);
  Daemon daemon(config, log);
  daemon.start();
  spdlog::info("fairdeal {} keeps its data in {}", FAIRDEAL_VERSION,
               std::filesystem::absolute(config.data).string());
  if (const auto url = daemon.admin().url()) log.print("admin API on " + *url);
  log.print("listening on " + daemon.url());
  notify_systemd("READY=1");

  const std::optional<Millis> watchdog = watchdog_interval();
  for (Signal signal = Signal::none; signal != Signal::stop;
       signal = wait_for_signal(watchdog.value_or(std::chrono::hours{1}))) {
    if (signal == Signal::reload) daemon.reload(source);
    if (watchdog) daemon.pet_watchdog();
  }
  notify_systemd("STOPPING=1");
  if (!daemon.has_failed()) spdlog::info("stopping; open hands resume at the next start");
  return !daemon.has_failed();
}

}  // namespace fairdeal
