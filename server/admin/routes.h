#pragma once

#include <vector>

#include "server/admin/call.h"

// The routes of docs/admin-openapi.json.
namespace fairdeal {

const std::vector<AdminRoute>& admin_routes();

namespace admin {

using AtDesk = HttpResponse(const AdminCall&, const Desk&);
using InStudy = HttpResponse(const AdminCall&, const Study&);

AtDesk status, drain, announce, metrics, dispute;
AtDesk list_tables, show_table, open_table, change_table, pause_table, resume_table, close_table;
AtDesk add_player, show_player, link, revoke, kick, mute, unmute, ban, unban, erase;
AtDesk credit, debit;
InStudy find_players, statement, rake, collusion, backup, audit_log, check_audit_log;

}  // namespace admin
}  // namespace fairdeal
