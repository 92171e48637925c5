// The operations of portable.h in WebAssembly SIMD.
#pragma once

#ifdef __wasm_simd128__
#include <wasm_simd128.h>

#include "engine/simd/portable.h"

namespace yueqi::simd::wasm {

using portable::HalfUshorts;
using portable::Ints;
using portable::Shorts;
using portable::times_shorts;
using portable::total_of;
using portable::Ushorts;
using portable::within;

inline Ushorts widened(const std::int8_t* bytes) { return Ushorts(wasm_i16x8_load8x8(bytes)); }

// There is a dot product of shorts but none of bytes, so the even and the odd bytes each take one.
inline Ints add_dot4(Ints sums, Ints inputs, Ints weights) {
  const v128_t even = wasm_i32x4_dot_i16x8(v128_t(Shorts(inputs) & 255), v128_t(Shorts(Ushorts(weights) << 8) >> 8));
  const v128_t odd = wasm_i32x4_dot_i16x8(v128_t(Ushorts(inputs) >> 8), v128_t(Shorts(weights) >> 8));
  return sums + Ints(even) + Ints(odd);
}

inline std::uint32_t differing_bytes(const void* first, const void* second) {
  const auto equal = [&](int at) {
    return wasm_i8x16_bitmask(wasm_i8x16_eq(wasm_v128_load(static_cast<const char*>(first) + at),
                                            wasm_v128_load(static_cast<const char*>(second) + at)));
  };
  return ~(equal(0) | equal(16) << 16);
}

inline std::uint32_t differing_shorts(const std::uint16_t* first, const std::uint16_t* second) {
  const auto equal = [&](int at) { return wasm_i16x8_eq(wasm_v128_load(first + at), wasm_v128_load(second + at)); };
  return ~(wasm_i8x16_bitmask(wasm_i8x16_narrow_i16x8(equal(0), equal(8))) |
           wasm_i8x16_bitmask(wasm_i8x16_narrow_i16x8(equal(16), equal(24))) << 16);
}

}  // namespace yueqi::simd::wasm
#endif
