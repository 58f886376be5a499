#include "cli/audit/row_audit.h"

namespace fairdeal {
namespace {

void read_seal(const JsonValue& json, const std::optional<VerifyKey>& key, AuditedRow& audited) {
  Row& row = audited.row;
  read_fields(json, row);
  audited.table = json["body"]["table"].text();
  const Link link = link_row(row.prev_hash, row.body);
  demand(link.body_hash == row.body_hash, Check::link, "The body does not match its body_hash.");
  demand(link.hash == row.hash, Check::link,
         "The hash does not follow from prev_hash and body_hash.");
  audited.intact = true;
  audited.is_signed = key && row_is_signed(*key, audited.table, row.seq, row.hash, row.signature);
}

void read_body(const JsonValue& json, AuditedRow& audited) {
  const Record::Details& details = audited.record.emplace(json["body"].as<Record>()).details;
  if (const auto* hand = std::get_if<HandRecord>(&details)) audited.claims = audit_hand(*hand);
  if (const auto* voided = std::get_if<VoidRecord>(&details)) audited.claims = audit_void(*voided);
}

AuditedRow audit_text(std::string_view text, const std::optional<VerifyKey>& key, bool with_body) {
  AuditedRow audited;
  try {
    const JsonDocument document(text);
    read_seal(document.root(), key, audited);
    if (with_body) read_body(document.root(), audited);
  } catch (const BadJson& bad) {
    audited.fault = Fault{Check::format, bad.what()};
  } catch (const Fault& fault) {
    audited.fault = fault;
  }
  return audited;
}

}  // namespace

AuditedRow audit_seal(std::string_view text, const std::optional<VerifyKey>& key) {
  return audit_text(text, key, false);
}

AuditedRow audit_row(std::string_view text, const std::optional<VerifyKey>& key) {
  return audit_text(text, key, true);
}

}  // namespace fairdeal
