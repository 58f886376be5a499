#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "proto/record.h"
#include "storage/sittings.h"

namespace fairdeal {

// Two players who were dealt in together. `from` is the one who lost more to the other.
struct SuspectPair {
  std::string from;
  std::string to;
  bool one_way = false;         // chips pass one way, beyond luck and beyond a weak player's losses
  bool sit_together = false;    // they choose the same table more often than chance explains
  bool shared_address = false;  // both have sat down from one address
  std::int64_t hands = 0;
  std::int64_t big_blinds = 0;  // that passed from one to the other, on balance
  std::int64_t surrenders = 0;  // times that `from` put in a large stake and folded to a token bet
  std::int64_t meetings = 0;    // times that one joined the other's table
  std::int64_t chance_meetings = 0;
};

// Finds the pairs that a person should look at, by the tests of docs/admin.md.
class CollusionFinder {
 public:
  void add(TableNumber table, const HandRecord& hand);
  // After all hands, in the order in which they began.
  void add(const Sitting& sitting);

  std::int64_t hands() const { return hands_; }
  std::size_t pairs() const { return pairs_.size(); }
  // The most suspect first.
  std::vector<SuspectPair> suspects() const;

 private:
  using Id = std::uint32_t;
  using IdPair = std::pair<Id, Id>;  // the lower first

  struct Stay {
    Id player = 0;
    TableNumber table;
    Time sat;
    Time left;
  };

  struct Person {
    std::string id;
    std::set<std::string> addresses;
    std::vector<std::size_t> stays;
    std::int64_t surrenders = 0;
    std::int64_t opponent_hands = 0;  // one for each opponent in each hand
    double won = 0;                   // in big blinds, as are all amounts here
  };

  // Amounts are positive where the lower id paid.
  struct Flow {
    std::int64_t hands = 0;
    double paid = 0;
    double squares = 0;
    std::int64_t surrenders[2] = {};  // by the lower id, and by the higher
  };

  // Each stay's count of the like tables that had players as it began, and how often pairs met.
  struct Seating {
    std::vector<int> choices;
    std::map<IdPair, std::int64_t> meetings;
  };

  Id id_of(const std::string& player);
  Seating replay_seating() const;
  double chance_meetings(IdPair pair, const Seating& seating, std::int64_t& tries) const;
  bool is_one_way(IdPair pair, const Flow& flow, double evidence_needed) const;
  SuspectPair judge(IdPair pair, const Flow& flow, const Seating& seating) const;

  std::int64_t hands_ = 0;
  std::unordered_map<std::string, Id> ids_;
  std::vector<Person> people_;
  std::vector<Stay> stays_;
  std::map<std::pair<Id, TableNumber>, std::size_t> last_stays_;
  std::map<IdPair, Flow> pairs_;
  std::map<TableNumber, std::string> stakes_;  // equal for tables that a player picks between
};

}  // namespace fairdeal
