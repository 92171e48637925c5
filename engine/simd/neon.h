// The operations of portable.h in NEON, without and with its dot products.
#pragma once

#ifdef __aarch64__
#include <arm_neon.h>

#include "engine/simd/portable.h"

namespace yueqi::simd::neon {

using portable::HalfUshorts;
using portable::Ints;
using portable::Shorts;
using portable::times_shorts;
using portable::Ushorts;
using portable::within;

inline Ushorts widened(const std::int8_t* bytes) { return Ushorts(vmovl_s8(vld1_s8(bytes))); }

inline Ints add_dot4(Ints sums, Ints inputs, Ints weights) {
  const auto given = int8x16_t(inputs);
  const auto bytes = int8x16_t(weights);
  const int16x8_t pairs = vpaddq_s16(vmull_s8(vget_low_s8(given), vget_low_s8(bytes)), vmull_high_s8(given, bytes));
  return Ints(vpadalq_s16(int32x4_t(sums), pairs));
}

using portable::differing_bytes;
using portable::total_of;

inline std::uint32_t differing_shorts(const std::uint16_t* first, const std::uint16_t* second) {
  const uint16x8_t lane_bits{1, 2, 4, 8, 16, 32, 64, 128};
  std::uint32_t bits = 0;
  for (int at = 0; at < 32; at += 8) {
    bits |= std::uint32_t{vaddvq_u16(vbicq_u16(lane_bits, vceqq_u16(vld1q_u16(first + at), vld1q_u16(second + at))))}
            << at;
  }
  return bits;
}

}  // namespace yueqi::simd::neon

namespace yueqi::simd::neon_dot {

using neon::differing_bytes;
using neon::differing_shorts;
using neon::HalfUshorts;
using neon::Ints;
using neon::Shorts;
using neon::times_shorts;
using neon::total_of;
using neon::Ushorts;
using neon::widened;
using neon::within;

// Older compilers offer the intrinsic only where the whole program may use it.
inline Ints add_dot4(Ints sums, Ints inputs, Ints weights) {
#ifdef __ARM_FEATURE_DOTPROD
  return Ints(vdotq_s32(int32x4_t(sums), int8x16_t(inputs), int8x16_t(weights)));
#else
  asm(".arch armv8.2-a+dotprod\n\tsdot %0.4s, %1.16b, %2.16b" : "+w"(sums) : "w"(inputs), "w"(weights));
  return sums;
#endif
}

}  // namespace yueqi::simd::neon_dot
#endif
