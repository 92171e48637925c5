#include "engine/simd/instructions.h"

#include <cstdlib>
#include <string_view>

#ifdef __x86_64__
#include <cpuid.h>
#elif defined(__aarch64__) && defined(__linux__)
#include <sys/auxv.h>
#endif

namespace yueqi {
namespace {

bool environment_says(const char* name, std::string_view value) {
  const char* found = std::getenv(name);
  return found != nullptr && found == value;
}

bool processor_runs(Instructions instructions) {
  if (instructions <= Instructions::native) return true;
#if defined(__x86_64__) && !defined(YUEQI_WITHOUT_AVX2)
  if (instructions < Instructions::avx2 || !__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma") ||
      !__builtin_cpu_supports("bmi") || !__builtin_cpu_supports("bmi2") || !__builtin_cpu_supports("popcnt")) {
    return false;
  }
  if (instructions == Instructions::avx2) return true;
  if (instructions == Instructions::avx_vnni) {
    // Clang 14 has no name for it. Asking is slow in a virtual machine, so it is done once.
    static const bool has_avx_vnni = [] {
      unsigned features = 0;
      unsigned others = 0;
      return __get_cpuid_count(7, 1, &features, &others, &others, &others) != 0 && (features & bit_AVXVNNI) != 0;
    }();
    return has_avx_vnni;
  }
  return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
         __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
         (instructions == Instructions::avx512 || __builtin_cpu_supports("avx512vnni"));
#elif defined(__aarch64__) && defined(__APPLE__)
  return instructions == Instructions::neon_dot;
#elif defined(__aarch64__) && defined(__linux__)
  return instructions == Instructions::neon_dot && (getauxval(AT_HWCAP) & HWCAP_ASIMDDP) != 0;
#else
  return false;
#endif
}

}  // namespace

std::vector<Instructions> usable_instructions() {
  std::vector<Instructions> usable;
  for (int set = 0; set <= static_cast<int>(best_instructions()); ++set) {
    if (processor_runs(static_cast<Instructions>(set))) usable.push_back(static_cast<Instructions>(set));
  }
  return usable;
}

Instructions best_instructions() {
  if (environment_says("YUEQI_PORTABLE", "1")) return Instructions::portable;
  auto best = Instructions::avx512_vnni;
  for (const Instructions most : {Instructions::avx2, Instructions::avx_vnni, Instructions::avx512}) {
    if (environment_says("YUEQI_INSTRUCTIONS", name_of(most))) best = most;
  }
  while (!processor_runs(best)) best = static_cast<Instructions>(static_cast<int>(best) - 1);
  return best;
}

}  // namespace yueqi
