#include "cli/audit/row_source.h"

namespace fairdeal {
namespace {

constexpr int stored_page_items = 500;

}  // namespace

void each_table(const Archive& archive, const std::function<void(const StoredTable&)>& visit) {
  for (TableNumber after;;) {
    const std::vector<StoredTable> page = archive.tables().page(after, stored_page_items);
    if (page.empty()) return;
    for (const StoredTable& table : page) visit(table);
    after = page.back().number;
  }
}

void each_stored_row(const Archive& archive, TableNumber table,
                     const std::function<void(const StoredRow&)>& visit, std::int64_t last_seq) {
  for (std::int64_t after = 0; after < last_seq;) {
    const std::vector<StoredRow> page = archive.history().page(table, after, stored_page_items);
    if (page.empty()) return;
    for (const StoredRow& row : page) {
      if (row.seq <= last_seq) visit(row);
    }
    after = page.back().seq;
  }
}

}  // namespace fairdeal
