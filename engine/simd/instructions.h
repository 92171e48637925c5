#pragma once

#include <cstdint>

namespace yueqi {

// The instruction sets that vector code is compiled for. All give identical results.
enum class Instructions : std::uint8_t { portable, avx2 };

// The best that this processor runs. YUEQI_PORTABLE=1 in the environment forces the portable code.
Instructions best_instructions();

}  // namespace yueqi

// Compiles one function for AVX2, with the bit instructions that came with it. Call it only if best_instructions() says
// so.
#ifdef __x86_64__
#define YUEQI_AVX2 [[gnu::target("avx2,bmi,bmi2,popcnt")]]
#else
#define YUEQI_AVX2
#endif
