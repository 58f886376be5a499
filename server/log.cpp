#include "server/log.h"

#include <algorithm>
#include <cstdio>
#include <memory>
#include <string>

#include <nlohmann/json.hpp>
#include <spdlog/async.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include "proto/printable.h"

namespace fairdeal {
namespace {

constexpr std::size_t max_waiting_log_lines = 1'024;

std::string log_line(LogFormat format, Time time, std::string_view level, std::string_view text) {
  if (format == LogFormat::text) {
    return fmt::format("{} {}: {}\n", iso_time(time), level, on_one_line(text));
  }
  const nlohmann::json entry{{"time", iso_time(time)}, {"level", level}, {"message", text}};
  return entry.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

class LineFormatter final : public spdlog::formatter {
 public:
  explicit LineFormatter(LogFormat format) : format_(format) {}

  void format(const spdlog::details::log_msg& entry, spdlog::memory_buf_t& out) override {
    const auto level = spdlog::level::to_string_view(entry.level);
    out.append(log_line(format_, std::chrono::floor<Millis>(entry.time),
                        {level.data(), level.size()},
                        {entry.payload.data(), entry.payload.size()}));
  }

  std::unique_ptr<spdlog::formatter> clone() const override {
    return std::make_unique<LineFormatter>(format_);
  }

 private:
  LogFormat format_;
};

}  // namespace

Log::Log(const LogSettings& settings) : format_(settings.format) {
  spdlog::init_thread_pool(max_waiting_log_lines, 1);
  const auto logger = spdlog::create_async_nb<spdlog::sinks::stderr_sink_mt>("fairdeal");
  logger->set_formatter(std::make_unique<LineFormatter>(format_));
  spdlog::set_default_logger(logger);
  set_level(settings.level);
}

// The logger outlives its thread, so that ThreadSanitizer too can tell that nothing still uses it.
Log::~Log() {
  const auto logger = spdlog::default_logger();
  spdlog::shutdown();
}

void Log::set_level(LogLevel level) {
  spdlog::set_level(spdlog::level::from_str(std::string(name_of(level))));
}

void Log::print(std::string_view line) const {
  const std::string text = format_ == LogFormat::json
                               ? log_line(format_, system_time(), "info", line)
                               : std::string(line) + '\n';
  std::fputs(text.c_str(), stdout);
  std::fflush(stdout);
}

}  // namespace fairdeal
