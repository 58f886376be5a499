#pragma once

#include <map>
#include <string>
#include <vector>

#include "server/bots/table_bot.h"

namespace fairdeal::bots {

struct BotPlan {
  Role role = Role::guest;
  std::string name;   // for a new guest
  std::string token;  // in its place
  std::vector<std::string> tables;
  std::string invite;
};

// A player or a spectator, who knows only what its own frames say. It outlasts its connections.
class Bot {
 public:
  Bot(Troupe& troupe, BotPlan plan) : troupe_(troupe), plan_(std::move(plan)), line_(troupe) {}
  Bot(const Bot&) = delete;
  Bot& operator=(const Bot&) = delete;

  void on_connected(Line::Send send);
  void on_frame(std::string_view frame);
  void on_disconnected();
  // Gives up every seat.
  void leave();

  // Both are false until it has been greeted on this connection, or turned away.
  bool is_settled() const;
  bool is_finished() const;  // it has no table left, and awaits no reply

 private:
  void on_hello(const Reply& reply);
  void enter(const Self& self, const std::vector<std::string>& seated_at);
  void on_message(const JsonValue& message);

  Troupe& troupe_;
  BotPlan plan_;
  Line line_;
  std::map<std::string, TableBot> tables_;
  bool greeted_ = false;
  bool leaving_ = false;
};

}  // namespace fairdeal::bots
