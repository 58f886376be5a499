#pragma once

#include <string>
#include <string_view>

#include "proto/time.h"

// Values as an operator reads them, in a log or on a terminal.
namespace fairdeal {

// "2027-01-31T20:15:00.250Z".
std::string iso_time(Time time);

// With "?" for each control character, which could forge a line or steer a terminal.
std::string on_one_line(std::string_view text);

}  // namespace fairdeal
