#include <sys/random.h>

#include <chrono>

#include "engine/base/random.h"

namespace yueqi {

// std::random_device would tie the executable to a newer C library than anything else in it needs.
std::uint64_t fresh_seed() {
  std::uint64_t seed = 0;
  if (getentropy(&seed, sizeof seed) == 0) return seed;
  return Random(std::chrono::system_clock::now().time_since_epoch().count()).next();
}

}  // namespace yueqi
