#include "server/admin/admin_api.h"

#include <chrono>
#include <utility>

#include <spdlog/spdlog.h>

#include "fairness/hash.h"
#include "server/admin/routes.h"
#include "server/room/game_thread.h"
#include "storage/store.h"

namespace fairdeal {
namespace {

// The audit log is for ever, so a stranger must not be able to fill it.
constexpr int max_audited_failures_per_minute = 10;

HttpResponse openapi_document(const AdminCall&, const Study&) {
  return {.body =
#include "admin_openapi.inc"
  };
}

template <class Work>
HttpResponse answer_or_refusal(const Work& work) {
  try {
    return work();
  } catch (const AdminError& error) {
    return http_error(error.status, error.code, error.what());
  } catch (const BadJson& error) {
    return http_error(400, "bad_request", error.what());
  }
}

GameThread::Completion responding(Respond respond, HttpResponse response) {
  return [respond = std::move(respond), response = std::move(response)] { respond(response); };
}

}  // namespace

const std::vector<AdminRoute>& admin_routes() {
  using namespace admin;
  static const std::vector<AdminRoute> routes{
      {"status", "GET", "/v1/status", {}, status},
      {"drain", "POST", "/v1/drain", {"draining"}, drain},
      {"announce", "POST", "/v1/announcements", {"text"}, announce},
      {"metrics", "GET", "/metrics", {}, metrics},
      {"openapi", "GET", "/v1/openapi.json", {}, nullptr, openapi_document},

      {"list_tables", "GET", "/v1/tables", {"after", "limit"}, list_tables},
      {"open_table", "POST", "/v1/tables", {"settings"}, open_table},
      {"show_table", "GET", "/v1/tables/*", {}, show_table},
      {"change_table", "PATCH", "/v1/tables/*", {"settings"}, change_table},
      {"pause_table", "POST", "/v1/tables/*/pause", {}, pause_table},
      {"resume_table", "POST", "/v1/tables/*/resume", {}, resume_table},
      {"close_table", "POST", "/v1/tables/*/close", {}, close_table},
      {"dispute", "POST", "/v1/tables/*/hands/*/dispute", {}, dispute},

      {"find_players", "GET", "/v1/players", {"search", "limit"}, nullptr, find_players},
      {"add_player", "POST", "/v1/players", {"name", "subject"}, add_player},
      {"show_player", "GET", "/v1/players/*", {}, show_player},
      {"link", "POST", "/v1/players/*/link", {}, admin::link},
      {"revoke", "POST", "/v1/players/*/revoke", {}, admin::revoke},
      {"kick", "POST", "/v1/players/*/kick", {}, kick},
      {"mute", "POST", "/v1/players/*/mute", {}, mute},
      {"unmute", "POST", "/v1/players/*/unmute", {}, unmute},
      {"ban", "POST", "/v1/players/*/ban", {}, ban},
      {"unban", "POST", "/v1/players/*/unban", {}, unban},
      {"erase", "POST", "/v1/players/*/erase", {}, erase},

      {"credit", "POST", "/v1/players/*/credit", {"amount", "currency", "key"}, credit},
      {"debit", "POST", "/v1/players/*/debit", {"amount", "currency", "key"}, debit},
      {"statement", "GET", "/v1/players/*/statement", {"before", "limit"}, nullptr, statement},
      {"rake", "GET", "/v1/reports/rake", {"from", "to"}, nullptr, rake},

      {"collusion", "GET", "/v1/reports/collusion", {"from", "to", "limit"}, nullptr, collusion},
      {"backup", "POST", "/v1/backups", {"directory"}, nullptr, backup},
      {"audit_log", "GET", "/v1/audit", {"before", "limit"}, nullptr, audit_log},
      {"check_audit_log", "GET", "/v1/audit/check", {}, nullptr, check_audit_log},
  };
  return routes;
}

AdminApi::AdminApi(AdminContext context, AdminTokens tokens)
    : context_(std::move(context)), tokens_(std::move(tokens)) {}

AdminApi::~AdminApi() { stopping_ = true; }

void AdminApi::replace_tokens(AdminTokens tokens) {
  const std::lock_guard lock(mutex_);
  tokens_ = std::move(tokens);
}

void AdminApi::handle(Door door, HttpRequest request, Respond respond) {
  if (door == Door::tcp && !admits(request)) {
    note_failed_sign_in(request.address);
    HttpResponse refusal = http_error(401, "unauthorized", "This call needs the admin token.");
    refusal.headers.emplace_back("WWW-Authenticate", "Bearer");
    return respond(std::move(refusal));
  }
  std::shared_ptr<const AdminCall> call;
  HttpResponse refusal = answer_or_refusal([&] {
    call = std::make_shared<const AdminCall>(std::move(request));
    return HttpResponse{};
  });
  if (!call) return respond(std::move(refusal));
  if (call->route().at_desk) return run_on_game_thread(std::move(call), std::move(respond));
  run_on_worker(std::move(call), std::move(respond));
}

bool AdminApi::admits(const HttpRequest& request) const {
  const std::string_view token = request.bearer_token();
  const bool for_metrics = request.path.size() == 1 && request.path[0] == "metrics";
  const std::lock_guard lock(mutex_);
  return !token.empty() && (equal_secrets(token, tokens_.full) ||
                            (for_metrics && equal_secrets(token, tokens_.metrics)));
}

void AdminApi::note_failed_sign_in(const std::string& address) {
  AuditEvent event{system_time(), address, "failed_sign_in", "admin API"};
  {
    const std::lock_guard lock(mutex_);
    if (event.time - minute_began_ >= std::chrono::minutes{1}) {
      minute_began_ = event.time;
      failures_this_minute_ = 0;
    }
    if (failures_this_minute_ == max_audited_failures_per_minute) {
      ++failures_left_out_;
      return;
    }
    ++failures_this_minute_;
    if (const std::int64_t others = std::exchange(failures_left_out_, 0)) {
      event.detail += fmt::format(", after {} that were left out", others);
    }
  }
  spdlog::warn("{} gave the admin API no valid token", address);
  context_.game.post([&store = context_.store, event](Room&, Time) {
    store.audit_log().append(event);
    return GameThread::Completion{};
  });
}

void AdminApi::run_on_game_thread(std::shared_ptr<const AdminCall> call, Respond respond) {
  context_.game.post(
      [this, call = std::move(call), respond = std::move(respond)](Room& room, Time now) {
        const Desk desk{context_, room, context_.store, now};
        return responding(respond,
                          answer_or_refusal([&] { return call->route().at_desk(*call, desk); }));
      });
}

void AdminApi::run_on_worker(std::shared_ptr<const AdminCall> call, Respond respond) {
  workers_.post([this, call = std::move(call), respond = std::move(respond)](std::size_t) {
    HttpResponse response;
    try {
      const Archive archive(context_.archive);
      const Study study{context_, archive, stopping_};
      response = answer_or_refusal([&] { return call->route().in_study(*call, study); });
    } catch (const StorageError& error) {
      response = http_error(500, "storage", error.what());
    }
    if (call->route().method == "GET" || response.status != 200) return respond(response);
    context_.game.post([this, call, respond, response](Room& room, Time now) {
      Desk{context_, room, context_.store, now}.audit(*call, response.body);
      return responding(respond, response);
    });
  });
}

}  // namespace fairdeal
