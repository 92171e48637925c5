#pragma once

#include "engine/simd/instructions.h"

namespace yueqi {

template <typename Work>
[[gnu::flatten]] YUEQI_AVX2 auto run_with_avx2(const Work& work) {
  return work();
}

// Compiles `work`, with all that it inlines, once for each instruction set, and runs the best that this processor can.
template <typename Work>
auto vectorised(const Work& work) {
#ifdef __x86_64__
  static const bool has_avx2 = best_instructions() == Instructions::avx2;
  if (has_avx2) return run_with_avx2(work);
#endif
  return work();
}

}  // namespace yueqi
