#include "server/net/websocket_client.h"

#include "proto/json_reader.h"
#include "proto/request.h"

namespace fairdeal::net {
namespace {

constexpr std::size_t max_server_frame_bytes = 16 << 20;

std::string refusal_in(std::string_view body) {
  try {
    const JsonDocument document(body);
    const std::string& message = document.root()["message"].text();
    if (is_presentable(message, 200)) return message;
  } catch (const BadJson&) {
    return "there is no WebSocket at that address";
  }
  return "the server refused the WebSocket";
}

}  // namespace

WebSocketClient::WebSocketClient(Hooks hooks, Millis timeout)
    : hooks_(std::move(hooks)), timeout_(timeout), framer_(max_server_frame_bytes) {}

std::shared_ptr<WebSocketClient> WebSocketClient::connect(Dialer& dialer, Hooks hooks) {
  auto client = std::make_shared<WebSocketClient>(std::move(hooks), dialer.destination().timeout);
  dialer.dial(
      [client, &dialer](Link& link) {
        client->link_ = &link;
        client->heard_at_ = Clock::now();
        link.attach(client);
        client->framer_.connect(dialer.host(), dialer.destination().url.path + "/v1/ws",
                                link.output());
        client->on_alarm();
      },
      [client](const std::string& reason) { client->on_closed(reason); });
  return client;
}

void WebSocketClient::send(std::string_view frame) {
  if (!open_) return;
  framer_.write(frame, link_->output());
  if (!reading_) link_->flush();
}

void WebSocketClient::close() {
  if (!open_) return;
  framer_.close(CloseCode::normal, "", link_->output());
  end("closed on request");
}

void WebSocketClient::on_bytes(std::string_view bytes) {
  heard_at_ = Clock::now();
  reading_ = true;
  while (reason_.empty()) {
    using enum Framer::Event;
    const Framer::Event event = framer_.read(bytes, link_->output());
    if (event == none) break;
    if (event == text) {
      hooks_.received(framer_.message());
    } else if (event == opened) {
      open_ = true;
      hooks_.opened();
    } else if (event == closed) {
      end(open_ ? "the server closed the connection" : refusal_in(framer_.message()));
    } else {
      end("the server sent a frame that is not valid");
    }
  }
  reading_ = false;
  link_->flush();
}

void WebSocketClient::on_alarm() {
  const Instant now = Clock::now();
  const Instant ping_at = deadline_after(heard_at_, timeout_ / 2);
  const Instant give_up_at = deadline_after(heard_at_, timeout_);
  if (now >= give_up_at) return link_->close("the server stopped answering");
  if (open_ && now >= ping_at) framer_.ping(link_->output());
  link_->flush();
  // After a ping, look again before the end, as the answer will have moved it.
  link_->wake_by(now < ping_at ? ping_at : std::min(give_up_at, now + timeout_ / 4));
}

void WebSocketClient::end(std::string reason) {
  open_ = false;
  reason_ = std::move(reason);
  link_->finish(Clock::now() + linger);
}

void WebSocketClient::on_closed(const std::string& reason) {
  open_ = false;
  link_ = nullptr;
  hooks_.closed(reason_.empty() ? reason : reason_);
}

}  // namespace fairdeal::net
