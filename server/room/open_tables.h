#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "proto/request.h"
#include "server/room/pace_by_key.h"
#include "server/table/table.h"

namespace fairdeal {

// Owns the tables that are open, wakes each on time, and saves those that a batch touched.
class OpenTables {
 public:
  // Resumes the stored ones, and plays nothing yet.
  OpenTables(House& house, Time now);

  Table* find(std::string_view id) const;
  std::vector<Table*> all() const;  // in order of id
  std::size_t size() const { return tables_.size(); }

  Table& open(TableSettings settings, TableSource source, std::string origin, Time now,
              std::optional<Hosting> hosting = std::nullopt);
  // Call after any change to `table`. It is destroyed if it has closed.
  void advance(Table& table, Time now, Prompt prompt = Prompt::change);
  void advance_all(Time now);

  void tick(Time now);
  std::optional<Time> next_wake() const;
  void save();

  std::size_t count_private() const { return hosts_.size(); }
  std::size_t count_hosted_by(const std::string& player) const { return hosts_.count(player); }
  // A closed table's chain is kept for ever, so a host may open 10 at once and then one a minute.
  bool may_open_for(const std::string& host, Time now) {
    return openings_.of(host, now).allows(now, std::chrono::minutes{1}, std::chrono::minutes{10});
  }
  // Adds the summaries of a page of the public tables.
  void list(const op::Tables& page, JsonArray& summaries) const;

 private:
  struct Slot {
    std::unique_ptr<Table> table;
    Time alarm = Time::max();
    bool touched = false;
  };

  Table& add(std::unique_ptr<Table> table);
  void set_alarm(Slot& slot, Time time);
  void remove(Slot& slot);

  House& house_;
  std::map<std::string, Slot, std::less<>> tables_;
  std::set<std::pair<Time, std::string_view>> alarms_;
  std::vector<Slot*> touched_;
  std::multiset<std::string> hosts_;
  PaceByKey openings_;
  Time now_;
};

}  // namespace fairdeal
