#include "engine/simd/instructions.h"

#include <cstdlib>
#include <string_view>

namespace yueqi {
namespace {

bool environment_says(const char* name, std::string_view value) {
  const char* found = std::getenv(name);
  return found != nullptr && found == value;
}

}  // namespace

Instructions best_instructions() {
  if (environment_says("YUEQI_PORTABLE", "1")) return Instructions::portable;
#if defined(__x86_64__) && !defined(YUEQI_WITHOUT_AVX2)
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma") || !__builtin_cpu_supports("bmi") ||
      !__builtin_cpu_supports("bmi2") || !__builtin_cpu_supports("popcnt")) {
    return Instructions::native;
  }
  if (!__builtin_cpu_supports("avx512f") || !__builtin_cpu_supports("avx512bw") ||
      !__builtin_cpu_supports("avx512vl") || !__builtin_cpu_supports("avx512dq") ||
      environment_says("YUEQI_INSTRUCTIONS", "avx2")) {
    return Instructions::avx2;
  }
  const bool has_vnni = __builtin_cpu_supports("avx512vnni") && !environment_says("YUEQI_INSTRUCTIONS", "avx512");
  return has_vnni ? Instructions::avx512_vnni : Instructions::avx512;
#else
  return Instructions::native;
#endif
}

}  // namespace yueqi
