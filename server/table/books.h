#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "proto/record.h"
#include "proto/row.h"
#include "server/table/house.h"

namespace fairdeal {

// One table's part of the store: its chain, and the chips that come and go.
class Books {
 public:
  Books(House& house, StoredTable table);

  const StoredTable& table() const { return table_; }

  // Signs and stores the next row, and gives its text. `nonce` is the last one spent.
  std::string append(Record::Details details, std::int64_t nonce, Time now,
                     const std::optional<Deck>& deck = std::nullopt);
  std::string last_row() const;
  bool has_row(std::int64_t seq, std::string_view hash) const;

  Chips on_table() const;
  Chips wallet(const Player& player) const;
  // What the player took away, if they left after `since`.
  Chips stack_left_with(const Player& player, Time since) const;

  // These two are false, and change nothing, if the wallet holds too little.
  bool buy_in(Player& player, Seat seat, Chips amount, std::string_view address, Time now);
  bool top_up(const Player& player, Chips amount, Time now);
  void cash_out(Player& player, Chips stack, Time now);
  void take_rake(Chips rake, std::int64_t nonce, Time now);

 private:
  Transfer transfer_of(TransferKind kind, Chips amount, Time now) const;

  House& house_;
  StoredTable table_;
  ChainHead head_;
};

}  // namespace fairdeal
