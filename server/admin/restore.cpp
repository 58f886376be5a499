#include "server/admin/restore.h"

#include "fairness/entropy.h"
#include "server/room/room.h"
#include "storage/backup.h"
#include "storage/store.h"

namespace fairdeal {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> bring_to_life(const RestoreOrder& order) {
  SystemEntropy entropy;
  Store store({.directory = order.data, .key_file = order.key_file, .restore = true}, entropy);
  if (order.copy_key) fs::copy_file(order.key_file, key_file_of(order.data));
  const Time now = system_time();
  std::vector<std::string> closed = Room::close_restored(store, entropy, now);
  store.audit_log().append({now, order.who, "restore", order.backup.string(), order.why});
  store.commit();
  return closed;
}

}  // namespace

std::vector<std::string> restore(const RestoreOrder& order) {
  copy_backup(order.backup, order.data);
  try {
    return bring_to_life(order);
  } catch (const std::exception&) {
    // It was empty before the copy, so all that it holds is ours.
    for (const auto& file : fs::directory_iterator(order.data)) fs::remove(file);
    throw;
  }
}

}  // namespace fairdeal
