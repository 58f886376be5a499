#include "cli/audit/chain_audit.h"

#include <algorithm>
#include <utility>

namespace fairdeal {

ChainAudit::ChainAudit(std::string table, std::string server_key, DealMemory& memory,
                       Remarks& remarks)
    : report_{.table = std::move(table)},
      server_key_(std::move(server_key)),
      memory_(memory),
      remarks_(remarks) {}

void ChainAudit::add(const AuditedRow& audited, RowPlace place) {
  if (!audited.intact) throw Fault(*audited.fault);
  audit_link(audited);
  const auto* open = audited.record ? std::get_if<OpenRecord>(&audited.record->details) : nullptr;
  if (report_.head.seq == 0) {
    if (!audited.record) throw Fault(*audited.fault);
    demand(open != nullptr, Check::order, "The first row does not open the table.");
    demand(open->server_key == server_key_, Check::signature,
           "The table's key is {}, and the expected key is {}.", open->server_key, server_key_);
  }
  demand(audited.is_signed, Check::signature, "The signature is not that of the server's key.");
  if (audited.fault) throw Fault(*audited.fault);
  audit_record(audited, place);
  report_.head = audited.row.head();
}

TableReport ChainAudit::report() const {
  TableReport report = report_;
  if (deals_) report.hands = deals_->tally();
  return report;
}

void ChainAudit::audit_link(const AuditedRow& audited) const {
  const std::int64_t due = report_.head.seq + 1;
  if (audited.table != report_.table) {
    throw fault_in(Check::order, "The row belongs to table {}.", printable(audited.table));
  }
  demand(audited.row.seq == due || due > 1, Check::link,
         "The history does not start at row 1. Rows that a player kept go in --receipt.");
  demand(audited.row.seq == due, Check::link,
         "Row {} is due here, so rows are missing, repeated or out of order.", due);
  demand(audited.row.prev_hash == report_.head.hash, Check::link,
         "The prev_hash is not the hash of the row before.");
}

void ChainAudit::audit_record(const AuditedRow& audited, RowPlace place) {
  demand(!report_.closed, Check::order, "The row follows the table's close.");
  const Record::Details& details = audited.record->details;
  if (const auto* open = std::get_if<OpenRecord>(&details)) {
    demand(!deals_, Check::order, "The table opens a second time.");
    deals_.emplace(report_.table, *open, memory_);
    report_.mode = open->mode;
  } else if (const auto* hand = std::get_if<HandRecord>(&details)) {
    deals_->add(*hand, audited.claims, place);
    audit_big_blind(*hand);
    remark_on(*hand);
    last_positions_ = hand->positions;
    last_players_ = hand->players;
  } else if (const auto* voided = std::get_if<VoidRecord>(&details)) {
    deals_->add(*voided, audited.claims, place);
    last_positions_.reset();  // a void does not say where its blinds were
  } else if (const auto* rotation = std::get_if<RotationRecord>(&details)) {
    deals_->add(*rotation);
  } else {
    deals_->close();
    report_.closed = true;
  }
}

void ChainAudit::audit_big_blind(const HandRecord& hand) const {
  if (!last_positions_) return;
  PerSeat<Sitter> dealt_in;
  for (const RecordedPlayer& player : hand.players) dealt_in.push_back({player.seat, player.stack});
  const Seat due = *next_big_blind(last_positions_, dealt_in);
  demand(hand.positions.big_blind == due, Check::play,
         "The big blind is on seat {}, and it is the turn of seat {}.",
         hand.positions.big_blind.number, due.number);
}

void ChainAudit::remark_on(const HandRecord& hand) {
  const auto& withheld = hand.fairness.withheld;
  for (const RecordedPlayer& player : hand.players) {
    if (withheld && std::ranges::count(*withheld, player.seat) != 0) {
      ++remarks_.withheld[player.player];
    }
    const auto before = std::ranges::find(last_players_, player.player, &RecordedPlayer::player);
    if (before != last_players_.end() && player.stack < before->final_stack) {
      ++remarks_.shrunk_stacks[player.player];
    }
  }
}

}  // namespace fairdeal
