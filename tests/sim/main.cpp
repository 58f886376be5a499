#include <cstdio>
#include <exception>
#include <string>

#include "engine/names.h"
#include "tests/sim/simulation.h"

using namespace fairdeal::sim;

int main(int argc, char** argv) {
  if (argc != 3) {
    fmt::print(stderr, "Usage: fairdeal_sim FIRST_SEED LAST_SEED\n");
    return 2;
  }
  Tally total;
  int status = 0;
  for (std::uint64_t seed = std::stoull(argv[1]); seed <= std::stoull(argv[2]); ++seed) {
    // The seed comes first, as a broken invariant ends the process.
    fmt::print("seed {}: ", seed);
    std::fflush(stdout);
    try {
      const Tally tally = simulate({.seed = seed});
      fmt::print("{} hands, {} crashes\n", tally.at("hands"), tally.at("crashes"));
      for (const auto& [name, count] : tally) total[name] += count;
    } catch (const BrokenPromise& broken) {
      fmt::print("NOT {}: {}\n", fairdeal::name_of(broken.promise), broken.what());
      status = 1;
    }
  }
  for (const auto& [name, count] : total) fmt::print("{:>10}  {}\n", count, name);
  return status;
}
