#pragma once

#include <string_view>

#include "proto/event.h"
#include "proto/request.h"
#include "server/table/table.h"

namespace fairdeal {

// What one signed-in player may ask of one table. A refusal changes nothing. After any other
// answer, the table must `advance`.
class TableRequests {
 public:
  TableRequests(Table& table, const PlayerRef& player, std::string_view address, Time now);

  Answer<Reply> operator()(const op::Sit& request);
  Answer<Reply> operator()(const op::Leave& request);
  Answer<Reply> operator()(const op::SitOut& request);
  Answer<Reply> operator()(const op::SitIn& request);
  Answer<Reply> operator()(const op::TopUp& request);
  Answer<Reply> operator()(const op::Prefer& request);
  Answer<Reply> operator()(const op::Act& request);
  Answer<Reply> operator()(const op::Show& request);
  Answer<Reply> operator()(const op::Seed& request);
  Answer<Reply> operator()(const op::Rotate& request);
  Answer<Reply> operator()(const op::JoinWaitingList& request);
  Answer<Reply> operator()(const op::LeaveWaitingList& request);
  Answer<Reply> operator()(const op::Chat& request);
  Answer<Reply> operator()(const op::Pause& request);
  Answer<Reply> operator()(const op::Remove& request);
  Answer<Reply> operator()(const op::Standings& request);
  Answer<Reply> operator()(const op::CloseTable& request);

  // Whether the player may call a house bot now.
  Answer<> check_add_bot() const;

 private:
  bool is_staying() const { return own_seat_ != nullptr && !own_seat_->leaving; }
  bool is_host() const { return state_.hosting && state_.hosting->host == player_->id; }
  Answer<> check_entry() const;
  // Has the table saved, unless `answer` is a refusal.
  Answer<Reply> keep(const Answer<>& answer = Done{}, Reply reply = {});

  Table& table_;
  TableState& state_;
  const PlayerRef& player_;
  std::string_view address_;
  Time now_;
  Occupant* own_seat_;
};

}  // namespace fairdeal
