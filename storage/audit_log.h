#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "proto/time.h"
#include "storage/page.h"

namespace fairdeal {

class Database;

// Name players by id: an entry is for ever, and a name can be erased.
struct AuditEvent {
  Time time{};
  std::string who;
  std::string what;    // the action, such as "ban"
  std::string detail;  // what it was done to
  std::string why;
};

struct AuditEntry {
  std::int64_t seq = 0;
  AuditEvent event;
  std::string hash;
};

struct AuditLogCheck {
  std::int64_t entries = 0;  // that are sound, from the first on
  std::string head;          // the hash of the last of those
  std::optional<std::int64_t> broken_at;
};

// An append-only, hash-chained record of what operators did.
class AuditLog {
 public:
  explicit AuditLog(Database& database) : database_(database) {}

  void append(const AuditEvent& event);

  Paged<AuditEntry> page(Cursor before, int limit) const;
  AuditLogCheck check() const;

 private:
  Database& database_;
};

}  // namespace fairdeal
