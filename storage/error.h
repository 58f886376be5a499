#pragma once

#include <stdexcept>
#include <string>

namespace fairdeal {

enum class StorageFault {
  io,  // a read, write or sync failed
  disk_full,
  in_use,  // by another daemon
  missing,
  damaged,
  too_new,
  backup,  // a backup where live data was wanted, or the reverse
  key,     // the key file is missing, wrong or not private
};

// The message is a sentence for the operator. After a Store throws one, the outcome of its open
// transaction is unknown and it refuses all further work: drop it, and open the directory again.
class StorageError : public std::runtime_error {
 public:
  StorageError(StorageFault fault, const std::string& message)
      : std::runtime_error(message), fault_(fault) {}

  StorageFault fault() const { return fault_; }

 private:
  StorageFault fault_;
};

}  // namespace fairdeal
