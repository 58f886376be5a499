#include "engine/invariant.h"
#include "proto/json_reader.h"
#include "proto/json_writer.h"
#include "proto/request.h"
#include "tests/fuzz/readers.h"

namespace fairdeal {
namespace {

// What goes back to a client must be JSON, and say what it was meant to.
void expect_sendable(const std::string& text) {
  INVARIANT(read_json<std::string>(json_text(text)) == text);
}

bool read_request(std::string_view frame) {
  const Request request = parse_request(frame);
  expect_sendable(request.table);
  if (const auto* refused = std::get_if<Refused>(&request.op)) {
    expect_sendable(refused->message);
    INVARIANT(is_safe_on_a_terminal(refused->message));
    return false;
  }
  if (const auto* chat = std::get_if<op::Chat>(&request.op)) {
    expect_sendable(chat->text);
    INVARIANT(is_safe_on_a_terminal(chat->text));
  }
  if (const auto* hello = std::get_if<op::Hello>(&request.op)) {
    expect_sendable(hello->name);
    INVARIANT(is_safe_on_a_terminal(hello->name));
  }
  if (const auto* create = std::get_if<op::CreateTable>(&request.op)) {
    const JsonDocument settings(create->settings);
    INVARIANT(settings.root().canonical().starts_with('{'));
  }
  return true;
}

std::vector<std::string> request_samples() {
  const std::string hash = '"' + std::string(64, 'a') + '"';
  std::vector<std::string> samples{
      R"({"op":"hello","id":1,"name":"Zoë \ud83c\udca1","bot":true})",
      R"({"op":"hello","token":"abc.def.ghi"})",
      R"({"op":"tables","after":"main","limit":10})",
      R"({"op":"create_table","game":"plo","seats":6,"small_blind":1,"big_blind":2,"ante":1,
          "mode":"sealed","name":"Friday","min_buy_in":40,"max_buy_in":200,"action_ms":9000})",
      R"({"op":"ping"})",
      R"({"op":"refill"})",
  };
  const std::vector<std::string> table_ops{
      R"("watch","invite":"abc")",
      R"("sit","buy_in":200,"seat":3,"wait_for_big_blind":true,"seed":"a-1","commitment":)" + hash,
      R"("seed","commitment":)" + hash + R"(,"seed_hash":)" + hash,
      R"("act","turn":41,"action":"raise","to":6)",
      R"("receipt","seq":9,"hash":)" + hash + R"(,"signature":")" + std::string(128, 'b') + '"',
      R"("sit_out","next_big_blind":true)",
      R"("top_up","to":200)",
      R"("prefer","auto_top_up":100,"straddle":true)",
      R"("show","nonce":4)",
      R"("chat","text":"good\u00a0game")",
      R"("pause","paused":false)",
      R"("remove","seat":2)",
      R"("rotate")",
  };
  for (const std::string& op : table_ops) {
    samples.push_back(R"({"id":7,"table":"main","op":)" + op + "}");
  }
  return samples;
}

}  // namespace

const FuzzedReader request_reader{read_request, request_samples};

}  // namespace fairdeal
