#include <string>

#include "server/admin/routes.h"
#include "storage/backup.h"

namespace fairdeal::admin {

HttpResponse backup(const AdminCall& call, const Study& study) {
  const JsonValue given = call.body()["directory"];
  const std::string& target = given.text();
  if (!target.starts_with('/') || target.find('\0') != std::string::npos) {
    given.fail("must be an absolute path");
  }
  try {
    const std::int64_t bytes = make_backup(study.context.archive.directory, target);
    return json_response(
        [&](JsonObject& json) { json.field("directory", target).field("bytes", bytes); });
  } catch (const StorageError& error) {
    throw AdminError(409, "backup_failed",
                     std::string("The daemon, as its own user, made no backup. ") + error.what());
  }
}

HttpResponse audit_log(const AdminCall& call, const Study& study) {
  const auto page = study.archive.audit_log().page(call.before(), call.limit());
  return page_response("entries", page, [](JsonObject& json, const AuditEntry& entry) {
    json.field("seq", entry.seq)
        .field("time", entry.event.time)
        .field("who", entry.event.who)
        .field("what", entry.event.what)
        .field("detail", entry.event.detail)
        .field("why", entry.event.why)
        .field("hash", entry.hash);
  });
}

HttpResponse check_audit_log(const AdminCall&, const Study& study) {
  const AuditLogCheck check = study.archive.audit_log().check();
  return json_response([&](JsonObject& json) {
    json.field("intact", !check.broken_at)
        .field("sound_entries", check.entries)
        .field("head", check.head)
        .field("broken_at", check.broken_at);
  });
}

}  // namespace fairdeal::admin
