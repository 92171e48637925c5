#include "engine/simd/instructions.h"

#include <cstdlib>
#include <string_view>

namespace yueqi {

Instructions best_instructions() {
#if defined(__x86_64__) && !defined(YUEQI_WITHOUT_AVX2)
  const char* forced = std::getenv("YUEQI_PORTABLE");
  if ((forced == nullptr || std::string_view(forced) != "1") && __builtin_cpu_supports("avx2") &&
      __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt")) {
    return Instructions::avx2;
  }
#endif
  return Instructions::portable;
}

}  // namespace yueqi
