#include "server/net/http_connection.h"

#include <spdlog/spdlog.h>

#include "server/net/http_wire.h"
#include "server/net/text.h"
#include "server/net/url.h"
#include "server/net/websocket_connection.h"

namespace fairdeal::net {
namespace {

HttpResponse try_later(int status, std::string_view code, std::string_view message) {
  HttpResponse response = http_error(status, code, message);
  response.headers.emplace_back("Retry-After", "1");
  return response;
}

HttpResponse no_room(NetRefusal refusal) {
  return refusal == NetRefusal::connections
             ? try_later(503, "limit_reached", "The server has no room for another connection.")
             : try_later(429, "limit_reached", "Your address makes too many connections.");
}

HttpResponse server_fault(const std::exception& error) {
  spdlog::error("an HTTP request failed: {}", error.what());
  return http_error(500, "internal_error", "The server could not answer; its log says why.");
}

// What a browser asks before a page from elsewhere may send a token.
HttpResponse preflight() {
  return {.status = 204,
          .headers = {{"Access-Control-Allow-Headers", "Authorization, Content-Type"},
                      {"Access-Control-Max-Age", "3600"}}};
}

bool is_listed_origin(std::string_view origin, const ServerSettings& settings) {
  return !origin.empty() && std::ranges::any_of(settings.origins, [&](const std::string& listed) {
    return listed == "*" || listed == origin;
  });
}

// The scheme is not compared, because a proxy in front may have ended TLS.
bool may_connect(const HttpRequest& request, const ServerSettings& settings) {
  const auto origin = find_field(request.headers, "Origin");
  if (!origin || is_listed_origin(*origin, settings)) return true;
  const auto page = Url::parse(*origin);
  const std::string_view host = request.header("Host");
  return page &&
         (same_letters(page->authority(), host) || same_letters(page->endpoint.text(), host));
}

// Makes sure that a request gets exactly one answer.
class Promise {
 public:
  explicit Promise(Respond send) : send_(std::move(send)) {}
  Promise(const Promise&) = delete;
  Promise& operator=(const Promise&) = delete;
  ~Promise() {
    if (!kept_) keep(try_later(503, "busy", "The server is busy; try again."));
  }

  void keep(HttpResponse response) {
    if (!kept_.exchange(true)) send_(std::move(response));
  }

 private:
  Respond send_;
  std::atomic<bool> kept_ = false;
};

class HttpConnection final : public Speaker, public std::enable_shared_from_this<HttpConnection> {
 public:
  HttpConnection(NetThread& thread, Link& link, std::unique_ptr<Gate::Pass> pass,
                 std::optional<IpAddress> peer)
      : thread_(thread), link_(link), pass_(std::move(pass)), peer_(peer) {
    enter(Stage::reading, pass_->refusal() ? linger : limits().handshake);
  }

  bool wants_bytes() override { return stage_ == Stage::idle || stage_ == Stage::reading; }
  void on_closed(const std::string& /*reason*/) override { stage_ = Stage::ended; }

  void on_bytes(std::string_view bytes) override {
    input_ += bytes;
    read_request();
  }

  void on_drained() override {
    if (stage_ == Stage::writing) await_request();
  }

  void on_alarm() override {
    if (Clock::now() < deadline_) return link_.wake_by(deadline_);
    stage_ == Stage::idle ? link_.close({}) : drop(NetRefusal::timeout);
  }

 private:
  enum class Stage { idle, reading, answering, writing, ended };

  const NetLimits& limits() const { return thread_.settings.limits; }

  void enter(Stage stage, Millis limit) {
    stage_ = stage;
    deadline_ = deadline_after(Clock::now(), limit);
    link_.wake_by(deadline_);
  }

  void drop(NetRefusal refusal) {
    thread_.gate.count(refusal);
    stage_ = Stage::ended;
    link_.close({});
  }

  void await_request() {
    pass_->may_hold(0);
    enter(Stage::idle, limits().idle);
    link_.resume();
    if (!input_.empty()) read_request();
  }

  void read_request() {
    if (stage_ == Stage::idle) enter(Stage::reading, limits().handshake);
    if (!reader_) reader_.emplace(limits());
    std::optional<ParsedRequest> parsed = reader_->read(input_);
    if (!parsed) return;
    reader_.reset();
    enter(Stage::answering, Millis(0));
    ++thread_.gate.http_requests;
    head_ = parsed->head;
    keep_alive_ = parsed->keep_alive;
    const std::string_view origin = parsed->request.header("Origin");
    listed_origin_ = is_listed_origin(origin, thread_.settings) ? origin : "";
    route(std::move(*parsed));
  }

  void route(ParsedRequest parsed) {
    if (const auto refusal = pass_->refusal()) return refuse(no_room(*refusal));
    if (parsed.refusal) {
      const bool too_large = parsed.refusal->status == 413 || parsed.refusal->status == 431;
      thread_.gate.count(too_large ? NetRefusal::too_large : NetRefusal::malformed);
      return refuse(std::move(*parsed.refusal));
    }
    HttpRequest& request = parsed.request;
    request.address = address_of(request);
    const bool for_socket =
        thread_.hooks.submit && request.path == std::vector<std::string>{"v1", "ws"};
    if (for_socket && parsed.upgrade) return upgrade(std::move(request));
    if (peer_ && !thread_.gate.allows_http_request(request.address, Clock::now())) {
      thread_.gate.count(NetRefusal::http_rate);
      return refuse(try_later(429, "rate_limited", "Too many requests; slow down."));
    }
    if (for_socket) return refuse(http_error(426, "bad_request", "Connect with a WebSocket."));
    ask_handler(std::move(request));
  }

  // A proxy may add a header of its own after those that the client made up.
  std::string address_of(const HttpRequest& request) const {
    if (!peer_) return "local";
    std::string hops;
    for (const auto& [name, value] : request.headers) {
      if (same_letters(name, "X-Forwarded-For")) hops.append(",").append(value);
    }
    return forwarded_client(*peer_, hops, thread_.settings.trusted_proxies).client_name();
  }

  void upgrade(HttpRequest request) {
    if (!may_connect(request, thread_.settings)) {
      thread_.gate.count(NetRefusal::origin);
      return refuse(http_error(403, "forbidden", "Pages from this origin may not connect."));
    }
    pass_->claim(request.address);
    if (const auto refusal = pass_->refusal()) return refuse(no_room(*refusal));
    stage_ = Stage::ended;
    if (!Framer(0).accept(request, link_.output())) {
      thread_.gate.count(NetRefusal::malformed);
      return link_.finish(Clock::now() + linger);
    }
    const auto socket = std::make_shared<WebSocketConnection>(thread_, link_, std::move(pass_),
                                                              std::move(request.address));
    link_.attach(socket);
    input_.empty() ? socket->flush() : socket->on_bytes(input_);
  }

  void ask_handler(HttpRequest request) {
    const auto promise = std::make_shared<Promise>(
        [mailbox = thread_.mailbox(), weak = weak_from_this()](HttpResponse response) {
          mailbox->post([weak, response = std::move(response)]() mutable {
            if (const auto self = weak.lock()) self->on_answer(std::move(response));
          });
        });
    if (request.method == "OPTIONS" && !listed_origin_.empty()) return promise->keep(preflight());
    try {
      thread_.hooks.http(std::move(request),
                         [promise](HttpResponse response) { promise->keep(std::move(response)); });
    } catch (const std::exception& error) {
      promise->keep(server_fault(error));
    }
  }

  void on_answer(HttpResponse response) {
    if (stage_ != Stage::answering) return;
    try {
      send(std::move(response));
    } catch (const std::exception& error) {
      refuse(server_fault(error));
    }
  }

  void refuse(HttpResponse response) {
    keep_alive_ = false;
    send(std::move(response));
  }

  void send(HttpResponse response) {
    share_with_listed_origin(response.headers);
    write_head(response, keep_alive_, link_.output());
    if (!head_) link_.output() += response.body;
    enter(keep_alive_ ? Stage::writing : Stage::ended, limits().idle);
    link_.flush();
    if (!pass_->may_hold(link_.backlog())) return drop(NetRefusal::slow_reader);
    if (!keep_alive_) return link_.finish(pass_->refusal() ? Clock::now() + linger : deadline_);
    if (link_.backlog() == 0) await_request();
  }

  void share_with_listed_origin(HttpFields& headers) const {
    if (thread_.settings.origins.empty()) return;
    if (find_field(headers, "Access-Control-Allow-Origin")) return;
    headers.emplace_back("Vary", "Origin");
    if (listed_origin_.empty()) return;
    headers.emplace_back("Access-Control-Allow-Origin", listed_origin_);
    headers.emplace_back("Access-Control-Expose-Headers", "*");
  }

  NetThread& thread_;
  Link& link_;
  std::unique_ptr<Gate::Pass> pass_;
  const std::optional<IpAddress> peer_;
  Stage stage_ = Stage::reading;
  Instant deadline_;
  std::string input_;
  std::optional<RequestReader> reader_;
  // These three are of the request in hand.
  std::string listed_origin_;
  bool head_ = false;
  bool keep_alive_ = false;
};

}  // namespace

void serve_http(NetThread& thread, Link& link, std::unique_ptr<Gate::Pass> pass,
                std::optional<IpAddress> peer) {
  link.attach(std::make_shared<HttpConnection>(thread, link, std::move(pass), peer));
}

}  // namespace fairdeal::net
