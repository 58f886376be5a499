#include "storage/files.h"

#include <cctype>
#include <cerrno>
#include <system_error>

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "fairness/entropy.h"
#include "fairness/hash.h"
#include "storage/error.h"
#include "storage/vault.h"

namespace fairdeal {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_key_file_bytes = 4'096;

[[noreturn]] void fail_to(std::string_view verb, const fs::path& path, int code = errno) {
  throw StorageError(
      code == ENOSPC || code == EDQUOT ? StorageFault::disk_full : StorageFault::io,
      fmt::format("Cannot {} {}: {}.", verb, path.string(), std::generic_category().message(code)));
}

[[noreturn]] void refuse_key(const fs::path& file, std::string_view why) {
  throw StorageError(StorageFault::key, fmt::format("The key file {} {}.", file.string(), why));
}

void sync_path(const fs::path& path) {
  const Descriptor file(path, O_RDONLY);
  if (::fsync(file.number()) != 0) fail_to("sync", path);
}

fs::path folder_of(const fs::path& path) {
  return path.has_parent_path() ? path.parent_path() : ".";
}

// Editors add a byte order mark and line ends, and people retype hex in capitals.
std::string bare_hex(std::string_view text) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  std::string hex;
  for (const unsigned char letter : text) {
    if (std::isspace(letter) == 0) hex += static_cast<char>(std::tolower(letter));
  }
  return hex;
}

}  // namespace

fs::path database_file(const fs::path& directory) { return directory / "fairdeal.db"; }

fs::path draft_of(const fs::path& file) { return file.string() + ".new"; }

bool is_present(const fs::path& path) {
  std::error_code error;
  const bool present = fs::exists(path, error);
  if (error) fail_to("reach", path, error.value());
  return present;
}

void make_directory(const fs::path& directory) {
  if (is_present(directory)) return;
  make_directory(folder_of(directory));
  if (::mkdir(directory.c_str(), S_IRWXU) != 0 && errno != EEXIST) fail_to("make", directory);
  sync_path(folder_of(directory));
}

void write_draft(const fs::path& file, std::string_view content) {
  const fs::path path = draft_of(file);
  if (::unlink(path.c_str()) != 0 && errno != ENOENT) fail_to("replace", path);
  const Descriptor draft(path, O_WRONLY | O_CREAT | O_EXCL);
  const ssize_t written = ::write(draft.number(), content.data(), content.size());
  if (written != std::ssize(content)) fail_to("write", path, written < 0 ? errno : ENOSPC);
}

void publish_draft(const fs::path& file) {
  sync_path(draft_of(file));
  if (::rename(draft_of(file).c_str(), file.c_str()) != 0) fail_to("make", file);
  sync_path(folder_of(file));
}

void make_key_file(const fs::path& file, Entropy& entropy) {
  make_directory(folder_of(file));
  write_draft(file, entropy.hex(Vault::key_bytes) + "\n");
  publish_draft(file);
}

std::string read_key_file(const fs::path& file) {
  if (!is_present(file)) refuse_key(file, "is missing, and the database cannot be read without it");
  const Descriptor opened(file, O_RDONLY);
  std::string text(max_key_file_bytes, '\0');
  const ssize_t size = ::read(opened.number(), text.data(), text.size());
  struct stat status{};
  if (size < 0 || ::fstat(opened.number(), &status) != 0) fail_to("read", file);
  if ((status.st_mode & (S_IWGRP | S_IRWXO)) != 0) {
    refuse_key(file, "is open to other users: run chmod 600 on it");
  }
  text.resize(static_cast<std::size_t>(size));
  const std::string hex = bare_hex(text);
  if (!is_hex(hex, 2 * Vault::key_bytes))
    refuse_key(file, "must hold 64 hex digits, as plain text");
  return *from_hex(hex);
}

Descriptor::Descriptor(const fs::path& path, int flags)
    : number_(::open(path.c_str(), flags | O_CLOEXEC, S_IRUSR | S_IWUSR)) {
  if (number_ < 0) fail_to("open", path);
}

Descriptor::~Descriptor() { ::close(number_); }

// The lock has a file of its own, as closing any descriptor of the database drops SQLite's locks.
DirectoryLock::DirectoryLock(const fs::path& directory)
    : file_(directory / "fairdeal.lock", O_RDWR | O_CREAT) {
  if (::flock(file_.number(), LOCK_EX | LOCK_NB) == 0) return;
  if (errno != EWOULDBLOCK) fail_to("lock", directory);
  throw StorageError(StorageFault::in_use,
                     fmt::format("The data directory {} is in use by another fairdeal daemon.",
                                 directory.string()));
}

}  // namespace fairdeal
