#pragma once

#include <filesystem>
#include <string>
#include <string_view>

// The files of a data directory. All are private to the user, and all calls throw StorageError.
namespace fairdeal {

class Entropy;

std::filesystem::path database_file(const std::filesystem::path& directory);
// Where a file is built before it takes its name.
std::filesystem::path draft_of(const std::filesystem::path& file);

bool is_present(const std::filesystem::path& path);
void make_directory(const std::filesystem::path& directory);
// Replaces any draft that a crash left behind.
void write_draft(const std::filesystem::path& file, std::string_view content);
// Syncs the draft and gives it its name, so that the file is either whole or absent.
void publish_draft(const std::filesystem::path& file);

void make_key_file(const std::filesystem::path& file, Entropy& entropy);
// The raw key.
std::string read_key_file(const std::filesystem::path& file);

class Descriptor {
 public:
  Descriptor(const std::filesystem::path& path, int flags);
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor();

  int number() const { return number_; }

 private:
  int number_;
};

// Keeps every other daemon out. The kernel lets go of it however the process ends.
class DirectoryLock {
 public:
  explicit DirectoryLock(const std::filesystem::path& directory);

 private:
  Descriptor file_;
};

}  // namespace fairdeal
