#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace yueqi {

// The instruction sets that vector code is compiled for, from the slowest to the fastest. All give identical results.
// `native` is what every processor of its kind has, such as NEON. Each from avx2 on includes that one.
enum class Instructions : std::uint8_t { portable, native, neon_dot, avx2, avx_vnni, avx512, avx512_vnni };

constexpr const char* name_of(Instructions instructions) {
  return std::array{
      "portable", "native", "neon-dot", "avx2", "avx-vnni", "avx512", "avx512-vnni"}[static_cast<int>(instructions)];
}

// Those that this processor runs, up to best_instructions().
std::vector<Instructions> usable_instructions();

// The best that this processor runs. In the environment, YUEQI_PORTABLE=1 forces the portable code, and
// YUEQI_INSTRUCTIONS=avx2, avx-vnni or avx512 allows nothing better.
Instructions best_instructions();

// Each compiles one function for an instruction set, with the bit instructions that came with it. Call such a function
// only if best_instructions() allows it.
#ifdef __x86_64__
#define YUEQI_AVX2 [[gnu::target("avx2,fma,bmi,bmi2,popcnt")]]
#define YUEQI_AVX_VNNI [[gnu::target("avxvnni,avx2,fma,bmi,bmi2,popcnt")]]
#define YUEQI_AVX512 [[gnu::target("avx512f,avx512bw,avx512vl,avx512dq,avx2,fma,bmi,bmi2,popcnt")]]
#define YUEQI_AVX512_VNNI [[gnu::target("avx512vnni,avx512f,avx512bw,avx512vl,avx512dq,avx2,fma,bmi,bmi2,popcnt")]]
#else
#define YUEQI_AVX2
#define YUEQI_AVX512
#endif

}  // namespace yueqi
