#include "server/api/public_api.h"

#include <algorithm>
#include <limits>
#include <utility>

#include <fmt/format.h>

#include "proto/text.h"
#include "server/api/routes.h"
#include "server/config/sign_in.h"
#include "server/net/worker_pool.h"
#include "server/room/game_thread.h"
#include "server/room/room.h"
#include "web/assets.h"

namespace fairdeal {
namespace {

HttpResponse no_such_page() { return http_error(404, "not_found", "There is no such page."); }

HttpResponse asset_response(const WebAsset& asset, const HttpRequest& request) {
  HttpResponse response{.content_type = std::string(asset.content_type),
                        .headers = {{"ETag", std::string(asset.etag)},
                                    {"Cache-Control", "no-cache"},
                                    {"Vary", "Accept-Encoding"},
                                    {"Referrer-Policy", "no-referrer"}}};
  response.headers.emplace_back("Content-Security-Policy", asset.content_security_policy);
  if (request.has_etag(asset.etag)) {
    response.status = 304;
  } else if (request.accepts_gzip()) {
    response.headers.emplace_back("Content-Encoding", "gzip");
    response.body = asset.gzip_body;
  } else {
    response.body = asset.body;
  }
  return response;
}

// Empty for one whom the operator's site vouches for, and who has yet to play here.
std::string caller_of(const HttpRequest& request, const Archive& archive, const SignIn& sign_in) {
  const JwtVerdict identity = sign_in.verify(request.bearer_token(), system_time());
  const std::optional<StoredPlayer> player =
      identity ? archive.players().by_subject(identity->subject)
               : archive.players().by_token(request.bearer_token());
  if (player && player->banned) {
    throw HttpRefusal{http_error(403, "forbidden", "You are banned from this room.")};
  }
  if (player || identity) return player ? player->id : "";
  HttpResponse refusal = http_error(
      401, "unauthorized",
      identity.error().empty() ? "Send your token as a Bearer token." : identity.error());
  refusal.headers.emplace_back("WWW-Authenticate", "Bearer");
  throw HttpRefusal{refusal};
}

}  // namespace

std::int64_t parameter_number(std::string_view name, std::string_view text, std::int64_t least) {
  const std::optional<std::int64_t> number = number_in<std::int64_t>(text);
  if (number && *number >= least) return *number;
  throw HttpRefusal{http_error(
      400, "bad_request", fmt::format("`{}` must be a whole number, {} or more.", name, least))};
}

int page_limit(const HttpRequest& request, int usual, int most) {
  const std::optional<std::string_view> limit = request.parameter("limit");
  if (!limit) return usual;
  return static_cast<int>(std::min<std::int64_t>(parameter_number("limit", *limit, 1), most));
}

PublicApi::PublicApi(GameThread& game, WorkerPool& workers, ArchiveOptions archive,
                     const SignIn& sign_in)
    : game_(game),
      workers_(workers),
      options_(std::move(archive)),
      sign_in_(sign_in),
      archives_(workers.size()) {}

void PublicApi::handle(HttpRequest request, Respond respond) {
  if (request.method != "GET") {
    HttpResponse refusal = http_error(405, "bad_request", "Only GET and HEAD are served here.");
    refusal.headers.emplace_back("Allow", "GET, HEAD");
    return respond(std::move(refusal));
  }
  if (match_path("/healthz", request.path))
    return respond({.content_type = "text/plain", .body = "ok\n"});
  if (match_path("/v1/tables", request.path)) return list_tables(request, std::move(respond));
  if (const WebAsset* asset = find_web_asset(fmt::format("/{}", fmt::join(request.path, "/")))) {
    return respond(asset_response(*asset, request));
  }
  workers_.post(
      [this, request = std::move(request), respond = std::move(respond)](std::size_t worker) {
        try {
          HttpResponse response = read_archive(request, worker);
          response.headers.emplace_back("Cache-Control", "no-store");
          respond(std::move(response));
        } catch (const HttpRefusal& refusal) {
          respond(refusal.response);
        }
      });
}

void PublicApi::list_tables(const HttpRequest& request, Respond respond) {
  constexpr int all = std::numeric_limits<int>::max();
  op::Tables page{std::string(request.parameter("after").value_or(""))};
  try {
    page.limit = page_limit(request, all, all);
  } catch (const HttpRefusal& refusal) {
    return respond(refusal.response);
  }
  game_.post([page, address = request.address, respond = std::move(respond)](Room& room, Time now) {
    return [respond, lobby = room.lobby(page, address, now)]() mutable {
      respond(lobby ? HttpResponse{.body = std::move(*lobby)}
                    : http_error(429, name_of(lobby.error().code), lobby.error().message));
    };
  });
}

HttpResponse PublicApi::read_archive(const HttpRequest& request, std::size_t worker) {
  if (!archives_[worker]) archives_[worker] = std::make_unique<Archive>(options_);
  const Archive& archive = *archives_[worker];
  const auto caller = [&] { return caller_of(request, archive, sign_in_); };
  if (match_path("/v1/tables/*/history", request.path)) return history_page(archive, request);
  if (match_path("/v1/tables/*/hands/*", request.path)) return one_hand(archive, request);
  if (match_path("/v1/me/hands", request.path)) return own_hands(archive, request, caller());
  if (match_path("/v1/me/export", request.path)) return own_export(archive, request, caller());
  if (match_path("/v1/me/statement", request.path))
    return own_statement(archive, request, caller());
  return no_such_page();
}

}  // namespace fairdeal
