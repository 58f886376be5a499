#include <algorithm>
#include <ranges>

#include "proto/row.h"
#include "server/admin/collusion.h"
#include "server/admin/routes.h"

namespace fairdeal::admin {
namespace {

constexpr int default_collusion_days = 7;
constexpr int scan_page = 500;

// Reads a page at a time, as one long read would make the write-ahead log grow.
template <class After, class Read, class Visit>
void scan(const Study& study, After after, const Read& read, const Visit& visit) {
  for (auto page = read(after); !page.empty(); page = read(after)) {
    if (study.stopping) throw AdminError(503, "stopping", "The daemon is stopping.");
    for (const auto& item : page) after = visit(item);
  }
}

void add_hands(CollusionFinder& finder, const Study& study, TableNumber table, Period period) {
  const HistoryStore& history = study.archive.history();
  const auto head = history.head(table);
  if (!head) return;
  const auto last_before = [&](Time time) {
    const auto earlier = [&](std::int64_t seq) { return history.row(table, seq)->time < time; };
    return *std::ranges::partition_point(std::views::iota(std::int64_t{1}, head->seq + 1),
                                         earlier) -
           1;
  };
  const std::int64_t last = last_before(period.to + Millis{1});
  const auto read = [&](std::int64_t after) {
    return history.page(table, after,
                        static_cast<int>(std::clamp<std::int64_t>(last - after, 0, scan_page)));
  };
  scan(study, last_before(period.from), read, [&](const StoredRow& row) {
    if (row.kind == StoredKind::hand) {
      finder.add(table, std::get<HandRecord>(record_in(row.text).details));
    }
    return row.seq;
  });
}

CollusionFinder study_period(const Study& study, Period period) {
  CollusionFinder finder;
  const auto tables = [&](TableNumber after) {
    return study.archive.tables().page(after, scan_page);
  };
  scan(study, TableNumber{}, tables, [&](const StoredTable& table) {
    if (!table.closed || *table.closed >= period.from) {
      add_hands(finder, study, table.number, period);
    }
    return table.number;
  });
  const auto sittings = [&](std::int64_t after) {
    return study.archive.sittings().page(after, scan_page);
  };
  scan(study, std::int64_t{0}, sittings, [&](const Sitting& sitting) {
    if (sitting.sat <= period.to && (!sitting.left || sitting.left->time >= period.from)) {
      finder.add(sitting);
    }
    return sitting.id;
  });
  return finder;
}

void write_suspects(JsonObject& json, const SuspectPair& pair, const PlayerStore& players) {
  json.field("from", pair.from)
      .field("from_name", find_player(players, pair.from).name)
      .field("to", pair.to)
      .field("to_name", find_player(players, pair.to).name)
      .field("signs",
             [&](JsonArray& signs) {
               if (pair.one_way) signs.add("one_way");
               if (pair.sit_together) signs.add("sit_together");
               if (pair.shared_address) signs.add("shared_address");
             })
      .field("hands", pair.hands)
      .field("big_blinds", pair.big_blinds)
      .field("surrenders", pair.surrenders)
      .field("meetings", pair.meetings)
      .field("by_chance", pair.chance_meetings);
}

}  // namespace

HttpResponse collusion(const AdminCall& call, const Study& study) {
  const Period period = call.period(default_collusion_days);
  const int limit = call.limit();
  const CollusionFinder finder = study_period(study, period);
  const std::vector<SuspectPair> suspects = finder.suspects();
  return json_response([&](JsonObject& json) {
    json.field("from", period.from)
        .field("to", period.to)
        .field("hands", finder.hands())
        .field("pairs_examined", finder.pairs())
        .field("pairs_found", suspects.size())
        .objects("pairs", suspects | std::views::take(limit),
                 [&](JsonObject& item, const SuspectPair& pair) {
                   write_suspects(item, pair, study.archive.players());
                 });
  });
}

}  // namespace fairdeal::admin
