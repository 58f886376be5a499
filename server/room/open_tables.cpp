#include "server/room/open_tables.h"

#include <algorithm>

namespace fairdeal {

OpenTables::OpenTables(House& house, Time now) : house_(house), now_(now) {
  for (SavedTable& saved : house_.store.tables().resume()) {
    add(Table::resume(house_, std::move(saved), now));
  }
}

Table* OpenTables::find(std::string_view id) const {
  const auto found = tables_.find(id);
  return found == tables_.end() ? nullptr : found->second.table.get();
}

std::vector<Table*> OpenTables::all() const {
  std::vector<Table*> tables;
  tables.reserve(tables_.size());
  for (const auto& [id, slot] : tables_) tables.push_back(slot.table.get());
  return tables;
}

Table& OpenTables::open(TableSettings settings, TableSource source, std::string origin, Time now,
                        std::optional<Hosting> hosting) {
  const NewTable entry{
      settings.id, std::move(origin), source, settings.currency, hosting ? hosting->invite : "",
      now};
  Table& table = add(Table::open(house_, std::move(settings), entry, std::move(hosting)));
  advance(table, now);
  return table;
}

void OpenTables::advance(Table& table, Time now, Prompt prompt) {
  now_ = now;
  table.advance(now, prompt);
  Slot& slot = tables_.find(table.id())->second;
  if (table.closed()) return remove(slot);
  if (!std::exchange(slot.touched, true)) touched_.push_back(&slot);
  // An alarm that rings early does no harm, so most actions leave it alone.
  set_alarm(slot, std::min(slot.alarm, table.next_wake()));
}

void OpenTables::advance_all(Time now) {
  for (Table* table : all()) advance(*table, now);
}

void OpenTables::tick(Time now) {
  while (!alarms_.empty() && alarms_.begin()->first <= now) {
    Slot& slot = tables_.find(alarms_.begin()->second)->second;
    set_alarm(slot, Time::max());
    advance(*slot.table, now, Prompt::alarm);
  }
}

std::optional<Time> OpenTables::next_wake() const {
  return alarms_.empty() ? std::nullopt : std::optional(alarms_.begin()->first);
}

void OpenTables::save() {
  for (Slot* slot : touched_) {
    slot->table->save(now_);
    slot->touched = false;
  }
  touched_.clear();
}

void OpenTables::list(const op::Tables& page, JsonArray& summaries) const {
  std::int64_t room_left = page.limit.value_or(std::ssize(tables_));
  for (auto at = tables_.upper_bound(page.after); at != tables_.end() && room_left > 0; ++at) {
    Table& table = *at->second.table;
    if (table.state().hosting) continue;
    summaries.add(RawJson{table.summary()});
    --room_left;
  }
}

Table& OpenTables::add(std::unique_ptr<Table> table) {
  if (const auto& hosting = table->state().hosting) hosts_.insert(hosting->host);
  Slot& slot = tables_[table->id()];
  slot.table = std::move(table);
  return *slot.table;
}

void OpenTables::set_alarm(Slot& slot, Time time) {
  if (time == slot.alarm) return;
  const std::string_view id = slot.table->stored().id;
  alarms_.erase({std::exchange(slot.alarm, time), id});
  if (time != Time::max()) alarms_.emplace(time, id);
}

void OpenTables::remove(Slot& slot) {
  set_alarm(slot, Time::max());
  if (slot.touched) std::erase(touched_, &slot);
  if (const auto& hosting = slot.table->state().hosting) hosts_.erase(hosts_.find(hosting->host));
  tables_.erase(tables_.find(slot.table->id()));
}

}  // namespace fairdeal
