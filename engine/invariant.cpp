#include "engine/invariant.h"

#include <cstdio>
#include <cstdlib>

namespace fairdeal {

void invariant_failed(const char* condition, const char* file, int line) {
  std::fprintf(stderr, "fairdeal: broken invariant at %s:%d: %s\n", file, line, condition);
  std::abort();
}

}  // namespace fairdeal
