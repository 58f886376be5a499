#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "cli/audit/hand_audit.h"
#include "cli/audit/report.h"
#include "cli/audit/scratch_map.h"

namespace fairdeal {

// What an audit remembers from row to row that has no bound.
struct DealMemory {
  ScratchMap seeds;       // of every table so far
  ScratchMap unrevealed;  // the hands of the open period
};

// Follows one table's commitments from period to period, and proves its decks as seeds are
// revealed. Each call may throw a Fault.
class DealAudit {
 public:
  DealAudit(std::string table, const OpenRecord& open, DealMemory& memory);

  void add(const HandRecord& hand, const DealClaims& claims, RowPlace place);
  void add(const VoidRecord& voided, const DealClaims& claims, RowPlace place);
  void add(const RotationRecord& rotation);
  void close() const;

  const HandTally& tally() const { return tally_; }

 private:
  void take_nonce(std::int64_t nonce, const HandProof& proof);
  void take_commitments(const HandProof& proof);
  void take_sealed(const HandProof& proof, const DealClaims& claims);
  void take_first_use(std::string_view hash, std::string_view what);
  void await_reveal(const HandProof& proof, const std::optional<CardClaims>& claims,
                    RowPlace place);
  void prove_period(std::string_view server_seed);

  std::string table_;
  Mode mode_;
  DealMemory& memory_;
  HandTally tally_;
  std::int64_t nonce_ = 0;
  std::string seed_hash_;
  std::string next_seed_hash_;       // in sealed, empty until a hand names it
  std::int64_t first_nonce_ = 0;     // of the open period; 0 until it has dealt
  bool reveal_due_ = false;          // the period can deal no more
  std::optional<HandProof> period_;  // the proof of the open period's first deal
};

}  // namespace fairdeal
