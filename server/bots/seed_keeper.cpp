#include "server/bots/seed_keeper.h"

#include <algorithm>

#include "fairness/entropy.h"
#include "fairness/hash.h"
#include "server/bots/deal_checker.h"

namespace fairdeal::bots {
namespace {

constexpr std::size_t seed_bytes = 16;
constexpr std::size_t commitments_kept = 3;

template <class T>
bool lists(const std::vector<T>& list, const T& item) {
  return std::ranges::find(list, item) != list.end();
}

}  // namespace

void SeedKeeper::offer(Mode mode, const std::string& commitment) {
  if (commitment.empty()) return;
  if (find(commitment) == nullptr) {
    if (seeds_.size() == commitments_kept) seeds_.erase(seeds_.begin());
    seeds_.push_back({commitment, SystemEntropy().hex(seed_bytes)});
  }
  Seed& seed = *find(commitment);
  if (seed.stage != Stage::drawn) return;
  seed.stage = Stage::offered;
  send(seed, hashes_seeds_first(mode), Stage::accepted);
}

void SeedKeeper::on_lock(const Lock& lock, Seat seat) {
  Seed* seed = find(lock.commitment);
  if (seed == nullptr || !lists(lock.seats, seat)) return;
  if (!lists(lock.seed_hashes, {seat, sha256(seed->value)})) {
    if (seed->stage >= Stage::accepted) throw Cheated("a lock leaves out a seed that it accepted");
    return;
  }
  if (seed->locked_nonce != 0 && seed->locked_nonce != lock.nonce) {
    throw Cheated("a commitment is locked for a second hand");
  }
  seed->locked_nonce = lock.nonce;
  if (seed->stage != Stage::opened) send(*seed, false, Stage::opened);
}

void SeedKeeper::on_start(const HandProof& proof, Seat seat) {
  const Seed* seed = find(proof.seed_hash.value_or(""));
  if (seed == nullptr || !proof.player_seeds) return;
  const Stage binding = hashes_seeds_first(proof.mode) ? Stage::opened : Stage::accepted;
  if (seed->stage >= binding && !lists(*proof.player_seeds, {seat, seed->value})) {
    throw Cheated("a deal leaves out a seed that it accepted");
  }
}

void SeedKeeper::forget_requests() {
  for (Seed& seed : seeds_) {
    if (seed.stage == Stage::offered) seed.stage = Stage::drawn;
  }
}

SeedKeeper::Seed* SeedKeeper::find(std::string_view commitment) {
  const auto found = std::ranges::find(seeds_, commitment, &Seed::commitment);
  return found == seeds_.end() ? nullptr : &*found;
}

void SeedKeeper::send(const Seed& seed, bool hashed, Stage once_accepted) {
  const auto fields = [&](JsonObject& json) {
    json.field("commitment", seed.commitment);
    hashed ? json.field("seed_hash", sha256(seed.value)) : json.field("seed", seed.value);
  };
  line_.ask("seed", table_, fields, [this, sent = seed, once_accepted](const Reply& reply) {
    Seed* kept = find(sent.commitment);
    if (reply.ok() && kept != nullptr && kept->value == sent.value) {
      kept->stage = std::max(kept->stage, once_accepted);
    }
  });
}

}  // namespace fairdeal::bots
