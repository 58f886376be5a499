#pragma once

#include <string>
#include <string_view>

#include "cli/lab/statistics.h"
#include "cli/lab/tally.h"

namespace fairdeal {

// One run of the tests. Its texts are the program's own, never a user's, so none is escaped.
struct LabRun {
  std::string subject;  // "mode sealed", "control modulo"
  std::string_view version;
  Tally tally;
  Judgement judgement;
};

std::string text_report(const LabRun& run);

// A page that needs no script and no other file.
std::string html_report(const LabRun& run);

}  // namespace fairdeal
