#pragma once

#include <string>

#include "proto/event.h"
#include "proto/request.h"
#include "server/room/bot_bench.h"
#include "server/room/open_tables.h"
#include "server/room/reception.h"
#include "server/room/settings.h"

namespace fairdeal {

// Answers a connection's requests, itself or through the table that they name.
class Requests {
 public:
  Requests(House& house, const RoomSettings& settings, OpenTables& tables, BotBench& bots);

  // A refusal changes nothing. The events that an answer causes are in the outbox on return.
  Answer<Reply> answer(Viewer& viewer, const Request& request, Time now);

  // The fields of the `tables` reply, as a JSON object.
  Answer<std::string> lobby(const op::Tables& page, Pace& asker, Time now) const;

 private:
  struct Call {
    Viewer& viewer;
    const Request& request;
    Time now;
  };

  static Answer<Reply> serve(const Call& call, const Refused& refused);
  Answer<Reply> serve(const Call& call, const op::Hello& hello);
  static Answer<Reply> serve(const Call& call, const op::Ping& ping);
  Answer<Reply> serve(const Call& call, const op::Tables& page);
  Answer<Reply> serve(const Call& call, const op::Refill& refill);
  Answer<Reply> serve(const Call& call, const op::CreateTable& create);
  template <class TableOp>
  Answer<Reply> serve(const Call& call, const TableOp& op);

  Answer<Reply> serve_at(Table& table, const Call& call, const op::Watch& watch) const;
  static Answer<Reply> serve_at(Table& table, const Call& call, const op::Unwatch& unwatch);
  Answer<Reply> serve_at(Table& table, const Call& call, const op::Receipt& receipt);
  Answer<Reply> serve_at(Table& table, const Call& call, const op::Sit& sit) const;
  Answer<Reply> serve_at(Table& table, const Call& call, const op::AddBot& add_bot);
  static Answer<Reply> serve_at(Table& table, const Call& call, const op::Standings& standings);
  template <class PlayerOp>
  static Answer<Reply> serve_at(Table& table, const Call& call, const PlayerOp& op);

  Answer<> check_table_count(std::size_t count) const;

  House& house_;
  const RoomSettings& settings_;
  OpenTables& tables_;
  BotBench& bots_;
  Reception reception_;
  VerifyKey own_key_;
};

}  // namespace fairdeal
