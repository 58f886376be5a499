#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <span>

#include "tests/fuzz/mutator.h"
#include "tests/fuzz/readers.h"

// Puts the reader's samples in the corpus, which is the first folder on the command line.
extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
  for (const std::filesystem::path corpus : std::span(*arguments, *count)) {
    if (!std::filesystem::is_directory(corpus)) continue;
    int number = 0;
    for (const std::string& sample : fairdeal::FUZZED_READER.samples()) {
      std::ofstream(corpus / ("sample-" + std::to_string(++number))) << sample;
    }
    break;
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  fairdeal::FUZZED_READER.read({reinterpret_cast<const char*>(data), size});
  return 0;
}

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

// libFuzzer's own changes nearly always break the syntax of a long input, so half are ours.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t most, unsigned seed) {
  static const std::vector<std::string> samples = fairdeal::FUZZED_READER.samples();
  if (seed % 2 == 0) return LLVMFuzzerMutate(data, size, most);
  const std::string text = fairdeal::Mutator(samples, seed).changed({data, data + size});
  return text.copy(reinterpret_cast<char*>(data), most);
}
