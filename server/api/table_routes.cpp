#include "proto/json_writer.h"
#include "server/api/routes.h"

namespace fairdeal {
namespace {

constexpr int max_history_page = 1'000;

// Without its invite, a private table does not seem to exist.
TableNumber table_in(const Archive& archive, const HttpRequest& request) {
  const std::optional<StoredTable> table = archive.tables().by_id(request.path[2]);
  if (table && table->admits(request.parameter("invite").value_or(""))) return table->number;
  throw HttpRefusal{http_error(404, "no_such_table", "There is no such table.")};
}

}  // namespace

HttpResponse history_page(const Archive& archive, const HttpRequest& request) {
  const TableNumber table = table_in(archive, request);
  const std::int64_t after = parameter_number("after", request.parameter("after").value_or("0"), 0);
  const int limit = page_limit(request, max_history_page, max_history_page);
  HttpResponse response{.content_type = "application/x-ndjson"};
  for (const StoredRow& row : archive.history().page(table, after, limit)) {
    response.body.append(row.text).append("\n");
  }
  return response;
}

HttpResponse one_hand(const Archive& archive, const HttpRequest& request) {
  const TableNumber table = table_in(archive, request);
  const auto hand = archive.history().hand(table, parameter_number("nonce", request.path[4], 0));
  if (!hand) return http_error(404, "not_found", "No hand with that nonce has ended.");
  return {.body = json_text([&](JsonObject& json) {
            json.field("record", RawJson{hand->row.text});
            if (hand->rotation) json.field("rotation", RawJson{hand->rotation->text});
          })};
}

}  // namespace fairdeal
