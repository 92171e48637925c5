#include <random>

#include "engine/base/random.h"

namespace yueqi {

std::uint64_t fresh_seed() {
  std::random_device device;
  return std::uint64_t{device()} << 32 | device();
}

}  // namespace yueqi
