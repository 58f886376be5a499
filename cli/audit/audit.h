#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "cli/audit/report.h"

// A whole audit, from its source to its report. Input that cannot be read throws an exception.
namespace fairdeal {

// `share` is from 0 to 1, where the size of the job is known.
using AuditProgress = std::function<void(std::int64_t rows, std::optional<double> share)>;

struct AuditRequest {
  std::string server_key;  // to pin; may be empty
  std::vector<std::string> receipt_files;
  std::filesystem::path ca_file;
  unsigned jobs = 1;
  AuditProgress progress = [](std::int64_t, std::optional<double>) {};
};

AuditReport audit_history(const std::string& file_or_url, const AuditRequest& request);

// Every table, the ledger and the audit log, as they stand at one instant. It needs no key file,
// and a daemon may be running.
AuditReport audit_data(const std::filesystem::path& directory, const AuditRequest& request);

}  // namespace fairdeal
