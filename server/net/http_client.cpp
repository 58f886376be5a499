#include "server/net/http_client.h"

#include <thread>

#include "server/net/dialer.h"
#include "server/net/http_wire.h"
#include "server/net/text.h"

namespace fairdeal {
namespace net {
namespace {

// One request and its response. The link stays with it until the next exchange takes it over.
class Exchange final : public Speaker, public std::enable_shared_from_this<Exchange> {
 public:
  Exchange(EventLoop& loop, std::size_t max_body_bytes, Instant deadline)
      : loop_(loop), reader_(max_body_bytes), deadline_(deadline) {}

  void start(Link& link, std::string_view request) {
    link_ = &link;
    link.attach(shared_from_this());
    link.wake_by(deadline_);
    link.output() += request;
    link.flush();
  }

  void on_bytes(std::string_view bytes) override {
    if (response_) return close("it sent more than its answer");
    input_ += bytes;
    response_ = reader_.read(input_, false);
    if (!response_) return;
    if (!reader_.keep_alive()) return close({});
    loop_.stop();
  }

  void on_alarm() override {
    if (Clock::now() < deadline_) return link_->wake_by(deadline_);
    close("it did not answer in time");
  }

  void on_closed(const std::string& reason) override {
    link_ = nullptr;
    failure_ = reason;
    try {
      if (!response_) response_ = reader_.read(input_, true);
    } catch (const NetError&) {
      failure_ = "its answer is incomplete: " + reason;
    }
    loop_.stop();
  }

  Link* link() const { return link_; }
  std::optional<HttpResponse>& response() { return response_; }
  const std::string& failure() const { return failure_; }

 private:
  void close(std::string reason) { link_->close(std::move(reason)); }

  EventLoop& loop_;
  ResponseReader reader_;
  const Instant deadline_;
  Link* link_ = nullptr;
  std::string input_;
  std::optional<HttpResponse> response_;
  std::string failure_;
};

std::string request_bytes(const HttpCall& call, const std::string& host) {
  HttpFields headers = call.headers;
  headers.emplace_back("Host", host);
  if (!call.body.empty() && !find_field(headers, "Content-Type")) {
    headers.emplace_back("Content-Type", "application/json");
  }
  if (call.method != "GET" || !call.body.empty()) {
    headers.emplace_back("Content-Length", std::to_string(call.body.size()));
  }
  std::string bytes;
  write_head(call.method + ' ' + call.target + " HTTP/1.1", headers, bytes);
  return bytes + call.body;
}

std::optional<Millis> retry_after(const HttpResponse& response) {
  const auto seconds =
      number_in<std::uint16_t>(find_field(response.headers, "Retry-After").value_or(""));
  if (!seconds || (response.status != 429 && response.status != 503)) return std::nullopt;
  return std::chrono::seconds(std::max<int>(*seconds, 1));
}

}  // namespace
}  // namespace net

class HttpClient::Session {
 public:
  Session(Destination destination, std::size_t max_body_bytes)
      : dialer_(loop_, std::move(destination)), max_body_bytes_(max_body_bytes) {}

  HttpResponse send(const HttpCall& call) {
    const net::Instant deadline =
        net::deadline_after(net::Clock::now(), dialer_.destination().timeout);
    const std::string request = net::request_bytes(call, dialer_.host());
    const bool repeatable = call.method == "GET";
    for (;;) {
      HttpResponse response = exchange(request, repeatable, deadline);
      const std::optional<Millis> wait = repeatable ? net::retry_after(response) : std::nullopt;
      if (!wait || net::Clock::now() + *wait >= deadline) return response;
      std::this_thread::sleep_for(*wait);
    }
  }

 private:
  // The server may have closed an old link, so only what is safe to send twice goes on one.
  HttpResponse exchange(const std::string& request, bool repeatable, net::Instant deadline) {
    if (last_ && last_->link() != nullptr && !repeatable) {
      last_->link()->close({});
      loop_.run();
    }
    net::Link* const old = last_ ? last_->link() : nullptr;
    last_ = std::make_shared<net::Exchange>(loop_, max_body_bytes_, deadline);
    if (old != nullptr) {
      last_->start(*old, request);
    } else {
      dialer_.dial([&](net::Link& link) { last_->start(link, request); },
                   [&](const std::string& reason) { last_->on_closed(reason); });
    }
    loop_.run();
    if (last_->response()) return std::move(*last_->response());
    if (old != nullptr && net::Clock::now() < deadline) return exchange(request, true, deadline);
    throw NetError("cannot reach " + dialer_.place() + ": " + last_->failure());
  }

  net::EventLoop loop_;
  net::Dialer dialer_;
  const std::size_t max_body_bytes_;
  std::shared_ptr<net::Exchange> last_;
};

HttpClient::HttpClient(Destination destination, std::size_t max_body_bytes)
    : session_(std::make_unique<Session>(std::move(destination), max_body_bytes)) {}

HttpClient::~HttpClient() = default;

HttpResponse HttpClient::send(const HttpCall& call) { return session_->send(call); }

}  // namespace fairdeal
