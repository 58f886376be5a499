// A quick, repeatable share of the fuzzing, for any compiler.
#include <gtest/gtest.h>

#include "tests/fuzz/mutator.h"
#include "tests/fuzz/readers.h"

namespace fairdeal {
namespace {

void fuzz(const FuzzedReader& reader, int inputs) {
  const std::vector<std::string> samples = reader.samples();
  for (const std::string& sample : samples) EXPECT_TRUE(reader.read(sample)) << sample;
  Mutator mutator(samples);
  int accepted = 0;
  for (int i = 0; i < inputs; ++i) {
    const std::string input = mutator.next();
    ASSERT_NO_THROW(accepted += reader.read(input) ? 1 : 0) << input;
  }
  EXPECT_GT(accepted, 0);
  EXPECT_LT(accepted, inputs);
}

TEST(Fuzz, Requests) { fuzz(request_reader, 20'000); }
TEST(Fuzz, Histories) { fuzz(history_reader, 1'000); }
TEST(Fuzz, Phh) { fuzz(phh_reader, 5'000); }
TEST(Fuzz, Configs) { fuzz(config_reader, 3'000); }

TEST(Fuzz, ATomlErrorQuotesNoControlByte) {
  EXPECT_FALSE(phh_reader.read("a = tr\x1b"));
  EXPECT_FALSE(config_reader.read("a = tr\x1b"));
}

}  // namespace
}  // namespace fairdeal
