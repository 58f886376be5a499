#include "storage/audit_log.h"

#include <fmt/core.h>

#include "fairness/chain.h"
#include "fairness/hash.h"
#include "storage/database.h"

namespace fairdeal {
namespace {

AuditEntry read_audit_entry(Statement& row) {
  AuditEntry entry;
  AuditEvent& event = entry.event;
  row.read(entry.seq, event.time, event.who, event.what, event.detail, event.why, entry.hash);
  return entry;
}

// Each text is hashed alone, so that none can borrow from its neighbour.
std::string audit_hash(std::string_view previous, std::int64_t seq, const AuditEvent& event) {
  return sha256(fmt::format("{}:{}:{}:{}:{}:{}:{}", previous, seq,
                            event.time.time_since_epoch().count(), sha256(event.who),
                            sha256(event.what), sha256(event.detail), sha256(event.why)));
}

}  // namespace

void AuditLog::append(const AuditEvent& event) {
  const AuditEntry last =
      database_.first("SELECT * FROM audit_log ORDER BY id DESC", read_audit_entry)
          .value_or(AuditEntry{.hash = std::string(genesis_hash)});
  database_.run("INSERT INTO audit_log VALUES (?, ?, ?, ?, ?, ?, ?)", last.seq + 1, event.time,
                event.who, event.what, event.detail, event.why,
                audit_hash(last.hash, last.seq + 1, event));
}

Paged<AuditEntry> AuditLog::page(Cursor before, int limit) const {
  auto entries = database_.all("SELECT * FROM audit_log WHERE id < ? ORDER BY id DESC LIMIT ? + 1",
                               read_audit_entry, before, limit);
  return page_of(std::move(entries), limit, &AuditEntry::seq);
}

AuditLogCheck AuditLog::check() const {
  AuditLogCheck sound{.head = std::string(genesis_hash)};
  database_.each("SELECT * FROM audit_log ORDER BY id", [&](Statement& row) {
    const AuditEntry entry = read_audit_entry(row);
    const std::int64_t seq = sound.entries + 1;
    if (entry.seq != seq || entry.hash != audit_hash(sound.head, seq, entry.event)) {
      sound.broken_at = seq;
      return false;
    }
    sound = {seq, entry.hash, std::nullopt};
    return true;
  });
  return sound;
}

}  // namespace fairdeal
