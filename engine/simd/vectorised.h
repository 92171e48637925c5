#pragma once

#include "engine/simd/instructions.h"

namespace yueqi {

template <typename Work>
[[gnu::flatten]] YUEQI_AVX2 auto run_with_avx2(const Work& work) {
  return work();
}

// Compiles `work`, with all that it inlines, once for each instruction set, and runs the best that this processor can.
// clang flattens only one level of calls, so a long function that `work` calls must be marked always_inline.
template <typename Work>
auto vectorised(const Work& work) {
#ifdef __x86_64__
  static const bool has_avx2 = best_instructions() >= Instructions::avx2;
  if (has_avx2) return run_with_avx2(work);
#endif
  return work();
}

template <typename Work>
[[gnu::flatten]] YUEQI_AVX512 auto run_with_avx512(const Work& work) {
  return work();
}

// The same with AVX-512 too, for loops that are long enough to be worth a third compilation.
template <typename Work>
auto widely_vectorised(const Work& work) {
#ifdef __x86_64__
  static const bool has_avx512 = best_instructions() >= Instructions::avx512;
  if (has_avx512) return run_with_avx512(work);
#endif
  return vectorised(work);
}

}  // namespace yueqi
