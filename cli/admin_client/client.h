#pragma once

#include <optional>
#include <stdexcept>
#include <string>

#include "cli/admin_client/order.h"
#include "server/admin/admin_socket.h"
#include "server/net/http_client.h"

namespace fairdeal {

// The daemon's answer was not a success. `what()` is its message.
struct AdminRefusal : std::runtime_error {
  explicit AdminRefusal(HttpResponse answer);

  HttpResponse response;
};

// Calls the admin API where an order says, in the name of the user who runs the command.
class AdminClient {
 public:
  explicit AdminClient(const AdminOrder& order);

  // Gives the body of a success. Throws AdminRefusal, or NetError if no answer came.
  std::string send(HttpCall call);

 private:
  Destination destination_of(const AdminOrder& order);

  std::string data_;
  HttpFields headers_;
  std::optional<AdminSocket> socket_;
  HttpClient http_;
};

// The call that the order's command and arguments stand for.
HttpCall call_for(const AdminOrder& order);
void add_to_query(HttpCall& call, std::string_view key, std::string_view value);

// Who runs this program, seen through sudo.
std::string operator_name();

}  // namespace fairdeal
