#include "server/bots/line.h"

namespace fairdeal::bots {
namespace {

constexpr Millis longest_retry_pause{2'000};

}  // namespace

void Line::open(Send send) { send_ = std::make_shared<Send>(std::move(send)); }

void Line::close() {
  send_.reset();
  pending_.clear();
}

void Line::ask(std::string_view op, std::string_view table, const Fields& fields,
               OnReply on_reply) {
  if (!send_) return;
  Pending& pending = pending_[++last_id_];
  pending.on_reply = std::move(on_reply);
  pending.frame = json_text([&](JsonObject& json) {
    json.field("op", op).field("id", last_id_).field_if_set("table", table);
    if (fields) fields(json);
  });
  (*send_)(pending.frame);
}

void Line::on_reply(const JsonValue& json, bool ok) {
  const std::string_view code = ok ? std::string_view() : json["code"].text(1, 64);
  if (!ok) ++troupe_.tally.refusals[std::string(code)];
  const auto found = pending_.find(json["id"].value_or<std::int64_t>(0));
  if (found == pending_.end()) return;
  if (code == "rate_limited") {
    troupe_.on_trouble("held back by the server's limits: " + json["message"].text());
    Pending& pending = found->second;
    pending.pause = std::min(pending.pause * 2, longest_retry_pause);
    return later(pending.pause, [this, frame = pending.frame] { (*send_)(frame); });
  }
  const OnReply on_reply = std::move(pending_.extract(found).mapped().on_reply);
  if (on_reply) on_reply({code, json});
}

void Line::later(Millis wait, std::function<void()> step) {
  troupe_.loop.after(wait, [connection = std::weak_ptr(send_), step = std::move(step)] {
    if (!connection.expired()) step();
  });
}

}  // namespace fairdeal::bots
