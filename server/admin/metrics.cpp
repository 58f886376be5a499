#include <chrono>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <string>

#include <fmt/core.h>
#include <unistd.h>

#include "server/admin/routes.h"
#include "server/net/server.h"
#include "server/room/game_thread.h"
#include "server/room/room.h"
#include "storage/store.h"

namespace fairdeal::admin {
namespace {

// Prometheus's text format. All names and labels are ours, so nothing needs escaping.
class Exposition {
 public:
  template <class T>
  void gauge(std::string_view name, T value, std::string_view help) {
    describe(name, "gauge", help);
    text_ += fmt::format("{} {}\n", name, value);
  }

  template <class T>
  void counter(std::string_view name, T value, std::string_view help) {
    describe(name, "counter", help);
    text_ += fmt::format("{} {}\n", name, value);
  }

  void counters(std::string_view name, std::string_view label,
                std::span<const std::string_view> kinds, std::span<const std::int64_t> counts,
                std::string_view help) {
    describe(name, "counter", help);
    for (std::size_t i = 0; i < kinds.size(); ++i) {
      text_ += fmt::format("{}{{{}=\"{}\"}} {}\n", name, label, kinds[i], counts[i]);
    }
  }

  void histogram(std::string_view name, const Histogram& histogram, std::string_view help) {
    describe(name, "histogram", help);
    std::int64_t count = 0;
    for (std::size_t i = 0; i < Histogram::bounds.size(); ++i) {
      count += histogram.counts[i];
      text_ += fmt::format("{}_bucket{{le=\"{}\"}} {}\n", name, Histogram::bounds[i], count);
    }
    text_ += fmt::format("{0}_bucket{{le=\"+Inf\"}} {1}\n{0}_sum {2}\n{0}_count {1}\n", name,
                         count + histogram.counts.back(), histogram.sum);
  }

  void version() {
    describe("fairdeal_build_info", "gauge", "Always 1, with the version as a label.");
    text_ += "fairdeal_build_info{version=\"" FAIRDEAL_VERSION "\"} 1\n";
  }

  const std::string& text() const { return text_; }

 private:
  void describe(std::string_view name, std::string_view type, std::string_view help) {
    text_ += fmt::format("# HELP {0} {2}\n# TYPE {0} {1}\n", name, type, help);
  }

  std::string text_;
};

void expose_room(Exposition& out, const RoomCounts& room) {
  out.counter("fairdeal_hands_total", room.hands, "Hands finished.");
  out.counter("fairdeal_actions_total", room.actions, "Folds, checks, calls and raises.");
  out.counters("fairdeal_refusals_total", "code", names_of(ErrorCode{}), room.refusals,
               "Requests that were answered with an error.");
  out.gauge("fairdeal_tables", room.tables, "Open tables.");
  out.gauge("fairdeal_open_hands", room.open_hands, "Hands in play.");
  out.gauge("fairdeal_seated_players", room.seated, "Occupied seats.");
  out.gauge("fairdeal_rolled_back_tables", room.rolled_back_tables,
            "Tables stopped by a receipt that their chain lacks.");
  out.gauge("fairdeal_draining", int{room.draining}, "1 while no new hand may start.");
}

void expose_network(Exposition& out, const NetCounts& net) {
  out.gauge("fairdeal_connections", net.connections, "Open connections to the game port.");
  out.counter("fairdeal_accepted_connections_total", net.accepted, "Connections accepted.");
  out.counter("fairdeal_http_requests_total", net.http_requests, "HTTP requests to the game port.");
  out.counter("fairdeal_received_frames_total", net.frames_in, "WebSocket frames received.");
  out.counter("fairdeal_sent_frames_total", net.frames_out, "WebSocket frames sent.");
  out.counters("fairdeal_network_refusals_total", "reason", names_of(NetRefusal{}), net.refusals,
               "Requests refused and connections ended by a limit.");
}

void expose_game_thread(Exposition& out, const GameThreadStats& stats) {
  out.histogram("fairdeal_commit_seconds", stats.commit, "Time to make a batch durable.");
  out.histogram("fairdeal_action_seconds", stats.action,
                "Time from an action's arrival to the release of its events.");
  out.gauge("fairdeal_queue_depth", stats.queue_depth, "Requests that wait for the game thread.");
}

void expose_process(Exposition& out, const AdminContext& context) {
  std::int64_t pages = 0;
  std::int64_t resident_pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> resident_pages;
  out.version();
  out.gauge("fairdeal_reload_failed", int{context.reload_failed.load()},
            "1 if the last SIGHUP met a bad configuration.");
  out.gauge("process_start_time_seconds",
            std::chrono::floor<std::chrono::seconds>(context.started).time_since_epoch().count(),
            "When the daemon started, in Unix time.");
  out.counter("process_cpu_seconds_total", static_cast<double>(std::clock()) / CLOCKS_PER_SEC,
              "User and system CPU time.");
  out.gauge("process_resident_memory_bytes", resident_pages * sysconf(_SC_PAGESIZE),
            "Resident memory.");
}

}  // namespace

HttpResponse metrics(const AdminCall&, const Desk& desk) {
  Exposition out;
  expose_room(out, desk.room.counts());
  expose_network(out, desk.context.server.counts());
  expose_game_thread(out, desk.context.game.stats());
  expose_process(out, desk.context);
  out.gauge("fairdeal_wal_bytes", desk.store.wal_bytes(), "Size of the write-ahead log.");
  std::error_code error;
  if (const auto disk = std::filesystem::space(desk.context.archive.directory, error); !error) {
    out.gauge("fairdeal_disk_available_bytes", disk.available, "Free space for the data.");
  }
  return {.content_type = "text/plain; version=0.0.4; charset=utf-8", .body = out.text()};
}

}  // namespace fairdeal::admin
