#pragma once

#include <string_view>

#include "proto/refusal.h"
#include "proto/request.h"
#include "server/room/open_tables.h"
#include "server/room/settings.h"

namespace fairdeal {

Answer<Table*> open_private_table(House& house, const RoomSettings& room, OpenTables& tables,
                                  const Player& host, const op::CreateTable& request, Time now);

// Whether `viewer` may know that `table` exists.
bool admits(const Table& table, const Viewer& viewer, std::string_view invite);

}  // namespace fairdeal
