// Vectors of floats as long as the processor's registers. GCC would keep longer ones in memory.
#pragma once

#include <cstdint>

#include "engine/simd/vectorised.h"

namespace yueqi {

template <int lanes>
struct VectorTypes {
  // NOLINTBEGIN(modernize-use-using): GCC ignores a dependent size in an alias
  typedef float Floats __attribute__((vector_size(4 * lanes), aligned(4), may_alias));
  typedef std::uint32_t Words __attribute__((vector_size(4 * lanes), aligned(4), may_alias));
  // NOLINTEND(modernize-use-using)
};

template <int lanes>
struct Lanes {
  using Floats = typename VectorTypes<lanes>::Floats;
  using Words = typename VectorTypes<lanes>::Words;

  static Floats* floats(float* values) { return reinterpret_cast<Floats*>(values); }
  static const Floats* floats(const float* values) { return reinterpret_cast<const Floats*>(values); }

  static float total_of(const Floats& values) {
    if constexpr (lanes == 16) {
      return Lanes<8>::total_of(__builtin_shufflevector(values, values, 0, 1, 2, 3, 4, 5, 6, 7) +
                                __builtin_shufflevector(values, values, 8, 9, 10, 11, 12, 13, 14, 15));
    } else if constexpr (lanes == 8) {
      return Lanes<4>::total_of(__builtin_shufflevector(values, values, 0, 1, 2, 3) +
                                __builtin_shufflevector(values, values, 4, 5, 6, 7));
    } else {
      const Floats pairs = values + __builtin_shufflevector(values, values, 2, 3, 0, 1);
      return pairs[0] + pairs[1];
    }
  }

  static float dot(const float* first, const float* second, int count) {
    Floats sum{};
    for (int at = 0; at < count / lanes; ++at) sum += floats(first)[at] * floats(second)[at];
    return total_of(sum);
  }
  // Adds `factor` times the values to the sums.
  static void add(float* sums, float factor, const float* values, int count) {
    for (int at = 0; at < count / lanes; ++at) floats(sums)[at] += factor * floats(values)[at];
  }
};

// Runs a lambda that takes the number of lanes as its template parameter, compiled for the best instruction set.
template <typename Work>
auto with_lanes(const Work& work) {
#ifdef __x86_64__
  static const Instructions best = best_instructions();
  if (best >= Instructions::avx512)
    return run_with_avx512([&]() __attribute__((flatten)) { return work.template operator()<16>(); });
  if (best >= Instructions::avx2)
    return run_with_avx2([&]() __attribute__((flatten)) { return work.template operator()<8>(); });
#endif
  return work.template operator()<4>();
}

}  // namespace yueqi
