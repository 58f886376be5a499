#include "server/net/server.h"

#include <future>

#include <gtest/gtest.h>

#include "server/net/allowance.h"
#include "server/net/gate.h"
#include "server/net/http_client.h"
#include "server/net/websocket_client.h"
#include "server/net/worker_pool.h"
#include "tests/support/temp_directory.h"

namespace fairdeal {
namespace {

using namespace std::chrono_literals;

IpAddress ip(std::string_view text) { return *IpAddress::parse(text); }

TEST(Address, AnIpv6NetworkIsOneClient) {
  EXPECT_EQ(ip("2001:db8:1:2:3:4:5:6").client_name(), "2001:db8:1:2::/64");
  EXPECT_EQ(ip("::ffff:192.0.2.7").client_name(), "192.0.2.7");
}

TEST(Address, NetworksMatchByPrefix) {
  EXPECT_TRUE(IpNetwork::parse("10.0.0.0/9")->contains(ip("10.127.255.255")));
  EXPECT_FALSE(IpNetwork::parse("10.0.0.0/9")->contains(ip("10.128.0.0")));
  EXPECT_FALSE(IpNetwork::parse("0.0.0.0/0")->contains(ip("2001:db8::1")));
  for (const char* bad : {"10.0.0.0/33", "10.0.0.0/", "10.0.0.0/-1", "proxy", ""}) {
    EXPECT_FALSE(IpNetwork::parse(bad)) << bad;
  }
}

TEST(Address, OnlyTrustedHopsAreBelieved) {
  const std::vector proxies{*IpNetwork::parse("10.0.0.0/8")};
  const auto client = [&](std::string_view peer, std::string_view header) {
    return forwarded_client(ip(peer), header, proxies).client_name();
  };
  EXPECT_EQ(client("192.0.2.1", "198.51.100.1"), "192.0.2.1");
  EXPECT_EQ(client("10.0.0.1", "198.51.100.1, 192.0.2.1, 10.0.0.2"), "192.0.2.1");
  EXPECT_EQ(client("10.0.0.1", "192.0.2.1:4711"), "192.0.2.1");
  EXPECT_EQ(client("10.0.0.1", "192.0.2.1, unknown"), "10.0.0.1");
}

TEST(Address, EndpointsNeedAPortInRange) {
  EXPECT_EQ(Endpoint::parse("[::1]:80")->text(), "[::1]:80");
  for (const char* bad : {"localhost", ":80", "::1:80", "a:65536", "a:-1", "a:"}) {
    EXPECT_FALSE(Endpoint::parse(bad)) << bad;
  }
}

TEST(Url, GivesTheOriginAsABrowserDoes) {
  EXPECT_EQ(Url::parse("WSS://Poker.Example:443/one?a=b")->origin(), "https://poker.example");
  EXPECT_EQ(Url::parse("http://[::1]:8080")->origin(), "http://[::1]:8080");
  EXPECT_FALSE(Url::parse("ftp://poker.example"));
  EXPECT_FALSE(Url::parse("null"));
}

TEST(Url, AnyTextSurvivesATarget) {
  const std::string text = "a/b?c&d=e+f %\r\n\xff";
  HttpRequest request;
  ASSERT_TRUE(decode_target("/" + percent_encoded(text) + "?q=" + percent_encoded(text), request));
  EXPECT_EQ(request.path, std::vector{text});
  EXPECT_EQ(request.parameter("q"), text);
  EXPECT_FALSE(decode_target("/%zz", request));
}

TEST(HttpRequest, ReadsListsInHeaders) {
  const HttpRequest request{.headers = {{"accept-encoding", "br, GZIP;q=0.5"},
                                        {"if-none-match", "\"a\", W/\"b\""},
                                        {"authorization", "bearer  token"}}};
  EXPECT_TRUE(request.accepts_gzip());
  EXPECT_TRUE(request.has_etag("\"b\""));
  EXPECT_FALSE(request.has_etag("\"c\""));
  EXPECT_EQ(request.bearer_token(), "token");
  EXPECT_FALSE((HttpRequest{.headers = {{"Accept-Encoding", "gzip; q=0.0"}}}).accepts_gzip());
}

TEST(Allowance, GivesABurstAndThenTheRate) {
  const net::Instant start(1h);
  net::Allowance allowance;
  const auto taken_at = [&](net::Instant now) {
    int taken = 0;
    while (allowance.take({3, 6}, now)) ++taken;
    return taken;
  };
  EXPECT_EQ(taken_at(start), 6);
  EXPECT_EQ(taken_at(start + 1s), 3);
  EXPECT_EQ(taken_at(start + 1h), 6);
}

TEST(Gate, AnAddressThatKeepsReconnectingIsRefused) {
  net::Gate gate({}, 1'024);
  const auto admits = [&](const std::string& address) {
    net::Gate::Pass pass(gate);
    pass.claim(address);
    EXPECT_EQ(pass.is_hasty(), pass.refusal().has_value());
    return !pass.refusal();
  };
  int admitted = 0;
  while (admitted < 100'000 && admits("192.0.2.1")) ++admitted;
  EXPECT_GE(admitted, 256);
  EXPECT_LT(admitted, 100'000);
  EXPECT_TRUE(admits("192.0.2.2"));
  EXPECT_EQ(gate.counts().connections, 0);
}

TEST(WorkerPool, RefusesWhenTooManyWait) {
  std::promise<void> started;
  std::promise<void> finish;
  WorkerPool pool(1, 1);
  EXPECT_TRUE(pool.post([&](std::size_t) {
    started.set_value();
    finish.get_future().wait();
  }));
  started.get_future().wait();
  EXPECT_TRUE(pool.post([](std::size_t) {}));
  EXPECT_FALSE(pool.post([](std::size_t) {}));
  finish.set_value();
}

void answer_by_path(const HttpRequest& request, const Respond& respond) {
  if (request.path[0] == "throw") throw std::runtime_error("as the test asked");
  if (request.path[0] == "echo") respond({.body = request.address + ' ' + request.body});
  if (request.path[0] == "large") respond({.body = std::string(8 << 20, 'x')});
  if (request.path[0] == "split") respond({.headers = {{"Name", "a\r\nSet-Cookie: b"}}});
}

const ServerSettings any_port{.listen = {.port = 0}, .threads = 2};

TEST(Server, AnswersEveryRequestExactlyOnce) {
  Server server(any_port, {.http = answer_by_path});
  server.open();
  HttpClient client({.url = {.endpoint = server.endpoint()}});
  EXPECT_EQ(client.send({.target = "/large"}).body.size(), 8 << 20);
  EXPECT_EQ(client.send({.target = "/throw"}).status, 500);
  EXPECT_EQ(server.counts().accepted, 1);
  EXPECT_EQ(client.send({.target = "/split"}).status, 500);
  EXPECT_EQ(client.send({.method = "POST", .target = "/ignore"}).status, 503);
  EXPECT_EQ(client.send({.method = "PUT", .target = "/echo", .body = "{}"}).body, "127.0.0.1 {}");
}

TEST(Server, ListensOnAPrivateUnixSocket) {
  const TempDirectory directory;
  const std::filesystem::path path = directory.path() / "socket";
  Server server({.unix_socket = path}, {.http = answer_by_path});
  server.open();
  using std::filesystem::perms;
  EXPECT_EQ(std::filesystem::status(path).permissions(), perms::owner_read | perms::owner_write);
  HttpClient client({.unix_socket = path});
  EXPECT_EQ(client.send({.target = "/echo"}).body, "local ");
  server.stop();
  EXPECT_FALSE(std::filesystem::exists(path));
  EXPECT_THROW(client.send({.target = "/echo"}), NetError);
}

TEST(Server, NamesThePortThatIsTaken) {
  const Server first(any_port, {});
  try {
    const Server second({.listen = first.endpoint()}, {});
    FAIL();
  } catch (const NetError& error) {
    EXPECT_EQ(error.what(),
              "cannot listen on " + first.endpoint().text() + ": Address already in use");
  }
}

TEST(Server, ReadsNothingWhileTheQueueIsFull) {
  net::EventLoop loop;
  std::vector<std::string> seen;
  std::function<void()> resume;
  std::atomic<ConnectionId> id = 0;
  const auto submit = [&](const std::vector<Inbound>& batch, const std::function<void()>& later) {
    const bool first = std::holds_alternative<Connected>(batch.front().what);
    id = batch.front().connection;
    loop.post([&, first, later] {
      seen.emplace_back(first ? "connected" : "asked");
      resume = later;
      loop.stop();
    });
    return !first;
  };
  Server server(any_port, {.submit = submit});
  server.open();
  net::Dialer dialer(loop, {.url = {.endpoint = server.endpoint()}});
  std::shared_ptr<net::WebSocketClient> client;
  const auto on_frame = [&](std::string_view frame) {
    seen.emplace_back(frame);
    client->send(R"({"op":"ping"})");
    if (frame == "last") loop.stop();
  };
  client = net::WebSocketClient::connect(dialer, {[] {}, on_frame, [](const std::string&) {}});
  loop.run();

  // Frames still go out, and each brings a request that must wait.
  for (int round = 0; round < 20; ++round) {
    server.deliver({{id, "last"}});
    loop.run();
  }
  EXPECT_EQ(server.counts().frames_in, 0);
  resume();
  loop.run();
  EXPECT_EQ(seen.front(), "connected");
  EXPECT_EQ(seen.back(), "asked");
}

}  // namespace
}  // namespace fairdeal
