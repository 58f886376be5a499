#include "tests/sim/secrets.h"

#include "fairness/hash.h"
#include "tests/sim/promise.h"
#include "tests/support/file_bytes.h"

namespace fairdeal::sim {
namespace {

constexpr std::size_t secret_bytes = 32;
constexpr std::size_t secret_digits = 2 * secret_bytes;

bool reveals_seed_after(std::string_view before) {
  return before.ends_with(R"("server_seed":")") || before.ends_with(R"("spare_seed":")");
}

}  // namespace

// A sealed table draws the seeds of both its decks at once.
void Secrets::fill(std::span<std::uint8_t> bytes) {
  source_.fill(bytes);
  if (bytes.size() != secret_bytes && bytes.size() != 2 * secret_bytes) return;
  drawn_.insert(to_hex(bytes.first(secret_bytes)));
  drawn_.insert(to_hex(bytes.last(secret_bytes)));
}

void Secrets::each_in(std::string_view text, const auto& visit) const {
  std::string word;
  for (std::size_t end = 1, digits = 0; end <= text.size(); ++end) {
    const char letter = text[end - 1];
    const bool is_digit = static_cast<unsigned>(letter - '0') < 10U;
    const bool is_letter = static_cast<unsigned>(letter - 'a') < 6U;
    digits =
        (digits + 1) * (static_cast<std::size_t>(is_digit) + static_cast<std::size_t>(is_letter));
    if (digits < secret_digits) continue;
    word = text.substr(end - secret_digits, secret_digits);
    if (drawn_.contains(word)) visit(word, text.substr(0, end - secret_digits));
  }
}

void Secrets::check_message(std::string_view text) const {
  each_in(text, [&](const std::string& secret, std::string_view before) {
    const bool is_own_token =
        text.starts_with(R"({"type":"ok")") && before.ends_with(R"("token":")");
    require(is_own_token || reveals_seed_after(before), Promise::secret, "the secret {} left in {}",
            secret, text);
  });
}

void Secrets::forget_revealed(std::string_view row) {
  each_in(row, [&](const std::string& secret, std::string_view before) {
    if (reveals_seed_after(before)) drawn_.erase(secret);
  });
}

void Secrets::check_files(const std::filesystem::path& directory) const {
  for (const auto& file : std::filesystem::directory_iterator(directory)) {
    each_in(bytes_of(file), [&](const std::string& secret, std::string_view /*before*/) {
      require(false, Promise::secret, "{} holds the secret {}", file.path().filename().string(),
              secret);
    });
  }
}

}  // namespace fairdeal::sim
