#include "server/room/floor_plan.h"

#include <algorithm>
#include <map>
#include <tuple>

#include <fmt/core.h>
#include <spdlog/spdlog.h>

namespace fairdeal {
namespace {

Refused bad_plan(std::string message) { return {ErrorCode::bad_request, std::move(message)}; }

const TableSettings& latest_settings(const Table& table) {
  const TableState& state = table.state();
  return state.next_settings ? *state.next_settings : state.settings;
}

Answer<> check_change(const Table& table, const TableSettings& wanted) {
  const TableSettings& settings = table.state().settings;
  const auto fixed = [](const TableSettings& of) {
    return std::tie(of.mode, of.currency, of.scale);
  };
  if (fixed(wanted) == fixed(settings)) return Done{};
  return bad_plan(
      fmt::format("Table {} was opened as {} in {} at scale {}. Its mode, currency and scale are "
                  "fixed, so give it a new id.",
                  table.id(), name_of(settings.mode), settings.currency, settings.scale));
}

// Chips of one currency must read the same at every table.
class Scales {
 public:
  void add(const TableSettings& settings) {
    const auto [first, added] = first_.try_emplace(settings.currency, &settings);
    if (first->second->scale == settings.scale) return;
    verdict_ = bad_plan(fmt::format("Tables {} and {} give {} different scales.", first->second->id,
                                    settings.id, settings.currency));
  }

  const Answer<>& verdict() const { return verdict_; }

 private:
  std::map<std::string_view, const TableSettings*> first_;
  Answer<> verdict_ = Done{};
};

Answer<> check_scale(const OpenTables& tables, const TableSettings& settings) {
  Scales scales;
  scales.add(settings);
  for (const Table* table : tables.all()) {
    if (table->id() != settings.id && table->stored().source != TableSource::host &&
        table->stored().currency == settings.currency) {
      scales.add(latest_settings(*table));
    }
  }
  return scales.verdict();
}

// An id names one chain for ever, so a table that comes back gets a suffix.
void reopen(House& house, OpenTables& tables, TableSettings settings, TableSource source,
            std::string origin, Time now) {
  constexpr std::size_t suffix_bytes = 3;
  while (house.store.tables().by_id(settings.id)) {
    settings.id = origin.substr(0, max_table_id - 1 - 2 * suffix_bytes) + '-' +
                  house.entropy.hex(suffix_bytes);
  }
  if (settings.id != origin) {
    spdlog::info("the chain of table {} has ended, so it opens as {}", origin, settings.id);
  }
  tables.open(std::move(settings), source, std::move(origin), now);
}

void open_from_config(House& house, OpenTables& tables, const TableSettings& settings, Time now) {
  const std::optional<StoredTable> last = house.store.tables().latest_of(settings.id);
  const Table* closing = last ? tables.find(last->id) : nullptr;
  if (last && (closing ? closing->state().closing : last->close_reason) == "closed") {
    spdlog::warn(
        "table {} was closed by the admin; to open it again, give it a new id in the config",
        settings.id);
    return;
  }
  reopen(house, tables, settings, TableSource::config, settings.id, now);
}

}  // namespace

Answer<> follow_config(House& house, OpenTables& tables, std::span<const TableSettings> wanted,
                       Time now) {
  Scales scales;
  std::map<std::string, Table*> by_origin;
  for (Table* table : tables.all()) {
    if (table->state().closing) continue;
    const StoredTable& stored = table->stored();
    if (stored.source == TableSource::config) by_origin[stored.origin] = table;
    if (stored.source == TableSource::admin) scales.add(latest_settings(*table));
  }
  for (const TableSettings& settings : wanted) {
    scales.add(settings);
    const Table* namesake = tables.find(settings.id);
    if (const auto found = by_origin.find(settings.id); found != by_origin.end()) {
      if (auto allowed = check_change(*found->second, settings); !allowed) return allowed;
    } else if (namesake && !namesake->state().closing) {
      return bad_plan(
          fmt::format("A table {} is open already, and not by the config.", settings.id));
    }
  }
  if (!scales.verdict()) return scales.verdict();

  for (TableSettings settings : wanted) {
    if (const auto open = by_origin.extract(settings.id)) {
      settings.id = open.mapped()->id();
      open.mapped()->change(std::move(settings));
    } else {
      open_from_config(house, tables, settings, now);
    }
  }
  for (const auto& [origin, dropped] : by_origin) {
    spdlog::info("table {} is no longer in the config, so it closes", dropped->id());
    dropped->close("removed");
  }
  return Done{};
}

bool has_config_tables(const OpenTables& tables) {
  return std::ranges::any_of(tables.all(), [](const Table* table) {
    return table->stored().source == TableSource::config;
  });
}

Answer<> open_for_admin(House& house, OpenTables& tables, TableSettings settings, Time now) {
  if (house.store.tables().by_id(settings.id)) {
    return bad_plan("A table has had that id, and an id names one chain for ever.");
  }
  if (auto same = check_scale(tables, settings); !same) return same;
  std::string origin = settings.id;
  tables.open(std::move(settings), TableSource::admin, std::move(origin), now);
  return Done{};
}

Answer<> change_for_admin(OpenTables& tables, Table& table, TableSettings settings, Time now) {
  if (auto allowed = check_change(table, settings); !allowed) return allowed;
  table.change(std::move(settings));
  tables.advance(table, now);
  return Done{};
}

std::vector<std::string> start_afresh(House& house, OpenTables& tables, Time now) {
  std::vector<std::string> closed;
  for (Table* table : tables.all()) {
    const StoredTable stored = table->stored();
    const TableSettings settings = latest_settings(*table);
    const std::optional<std::string> closing = table->state().closing;
    closed.push_back(stored.id);
    table->abandon("restored", now);
    tables.advance(*table, now);
    if (stored.source == TableSource::admin && !closing) {
      reopen(house, tables, settings, stored.source, stored.origin, now);
    }
  }
  return closed;
}

}  // namespace fairdeal
