#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "server/net/http.h"
#include "storage/archive.h"

// The routes that read what is stored. They run on a worker, and refuse by throwing HttpRefusal.
namespace fairdeal {

struct HttpRefusal {
  HttpResponse response;
};

// `text` is the value of the parameter `name`.
std::int64_t parameter_number(std::string_view name, std::string_view text, std::int64_t least);
// A limit above `most` is cut down to it.
int page_limit(const HttpRequest& request, int usual, int most);

HttpResponse history_page(const Archive& archive, const HttpRequest& request);
HttpResponse one_hand(const Archive& archive, const HttpRequest& request);

HttpResponse own_hands(const Archive& archive, const HttpRequest& request,
                       const std::string& player);
HttpResponse own_export(const Archive& archive, const HttpRequest& request,
                        const std::string& player);
HttpResponse own_statement(const Archive& archive, const HttpRequest& request,
                           const std::string& player);

}  // namespace fairdeal
