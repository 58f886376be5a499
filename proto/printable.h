#pragma once

#include <string>
#include <string_view>

namespace fairdeal {

// With \xNN for each byte outside printable ASCII, so that outside text cannot steer a terminal.
std::string printable(std::string_view text);

}  // namespace fairdeal
