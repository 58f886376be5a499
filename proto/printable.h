#pragma once

#include <ctime>
#include <string>
#include <string_view>

#include "proto/time.h"

// Values as a person reads them, in a log or on a terminal.
namespace fairdeal {

// With \xNN for each byte outside printable ASCII, so that outside text cannot steer a terminal.
std::string printable(std::string_view text);

std::tm utc_calendar(Time time);

// "2027-01-31T20:15:00.250Z".
std::string iso_time(Time time);

// Keeps UTF-8, with "?" for each control character, which could forge a line.
std::string on_one_line(std::string_view text);

}  // namespace fairdeal
