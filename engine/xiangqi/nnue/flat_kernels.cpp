#include "engine/xiangqi/nnue/flat_kernels.h"

#include <algorithm>

#include "engine/xiangqi/nnue/network.h"

namespace yueqi::xiangqi {
namespace {

using Row = FlatKernels::Row;

// Plain loops, which the compiler turns into vector code.
template <int width>
struct Loops {
  [[gnu::always_inline]] static inline void add(std::int16_t* __restrict sums, Row added) {
    for (int unit = 0; unit < width; ++unit) sums[unit] += added[unit];
  }

  [[gnu::always_inline]] static inline void move(std::int16_t* __restrict sums, Row before, Row added, Row removed) {
    for (int unit = 0; unit < width; ++unit) sums[unit] = before[unit] + added[unit] - removed[unit];
  }

  [[gnu::always_inline]] static inline void capture(std::int16_t* __restrict sums, Row before, Row added, Row removed,
                                                    Row captured) {
    for (int unit = 0; unit < width; ++unit) sums[unit] = before[unit] + added[unit] - removed[unit] - captured[unit];
  }

  [[gnu::always_inline]] static inline std::int32_t weighted_square(std::int16_t unit, std::int16_t weight) {
    const auto clipped = std::min<std::int16_t>(std::max<std::int16_t>(unit, 0), Network::hidden_scale);
    // The first product fits 16 bits, which makes the second a single multiply-and-add instruction.
    return static_cast<std::int16_t>(clipped * weight) * clipped;
  }

  [[gnu::always_inline]] static inline std::int32_t output(Row mover, Row other, Row weights, Row mover_threats,
                                                           Row other_threats) {
    std::array<std::int16_t, 2 * flat_threat_width> related;
#pragma GCC unroll 1
    for (int unit = 0; unit < flat_threat_width; ++unit) {
      related[unit] = mover[unit] + mover_threats[unit];
      related[flat_threat_width + unit] = other[unit] + other_threats[unit];
    }
    return weigh<flat_threat_width>(related.data(), related.data() + flat_threat_width, weights) +
           weigh<width - flat_threat_width>(mover + flat_threat_width, other + flat_threat_width,
                                            weights + flat_threat_width);
  }

  template <int count>
  [[gnu::always_inline]] static inline std::int32_t weigh(Row mover, Row other, Row weights) {
    std::int32_t sum = 0;
    // Unrolled first, a short loop would not become vector code.
#pragma GCC unroll 1
    for (int unit = 0; unit < count; ++unit) {
      sum += weighted_square(mover[unit], weights[unit]) + weighted_square(other[unit], weights[width + unit]);
    }
    return sum;
  }
};

template <auto loop, typename... Arguments>
auto run_portably(Arguments... arguments) {
  return loop(arguments...);
}

template <auto loop, typename... Arguments>
YUEQI_AVX2 auto with_avx2(Arguments... arguments) {
  return loop(arguments...);
}

template <int width>
FlatKernels kernels_for(Instructions instructions) {
  using Loop = Loops<width>;
  if (instructions >= Instructions::avx2) {
    return {with_avx2<Loop::add>, with_avx2<Loop::move>, with_avx2<Loop::capture>, with_avx2<Loop::output>};
  }
  return {run_portably<Loop::add>, run_portably<Loop::move>, run_portably<Loop::capture>, run_portably<Loop::output>};
}

}  // namespace

std::optional<FlatKernels> find_flat_kernels(int width, Instructions instructions) {
  switch (width) {
    case 64: return kernels_for<64>(instructions);
    case 128: return kernels_for<128>(instructions);
    case 192: return kernels_for<192>(instructions);
    case 256: return kernels_for<256>(instructions);
    case 384: return kernels_for<384>(instructions);
    case 512: return kernels_for<512>(instructions);
    default: return std::nullopt;
  }
}

}  // namespace yueqi::xiangqi
