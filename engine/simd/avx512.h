// The operations of portable.h in AVX-512, without and with VNNI.
#pragma once

#ifdef __x86_64__
#include "engine/simd/avx2.h"

namespace yueqi::simd::avx512 {

using Shorts = std::int16_t __attribute__((vector_size(64), may_alias));
using Ushorts = std::uint16_t __attribute__((vector_size(64), may_alias));
using Ints = std::int32_t __attribute__((vector_size(64), may_alias));
using HalfUshorts = std::uint16_t __attribute__((vector_size(32)));

YUEQI_AVX512 inline Ushorts widened(const std::int8_t* bytes) {
  return Ushorts(_mm512_cvtepi8_epi16(avx2::load(bytes)));
}

YUEQI_AVX512 inline Shorts within(Shorts values, std::int16_t least, std::int16_t most) {
  return Shorts(_mm512_min_epi16(_mm512_max_epi16(__m512i(values), _mm512_set1_epi16(least)), _mm512_set1_epi16(most)));
}
YUEQI_AVX512 inline Ints within(Ints values, std::int16_t least, std::int16_t most) {
  const __m512i raised = _mm512_maskz_max_epi32(0xFFFF, __m512i(values), _mm512_set1_epi32(least));
  return Ints(_mm512_maskz_min_epi32(0xFFFF, raised, _mm512_set1_epi32(most)));
}

YUEQI_AVX512 inline Ints add_dot4(Ints sums, Ints inputs, Ints weights) {
  const __m512i pairs = _mm512_maddubs_epi16(__m512i(inputs), __m512i(weights));
  return sums + Ints(_mm512_madd_epi16(pairs, _mm512_set1_epi16(1)));
}

YUEQI_AVX512 inline Ints times_shorts(Ints values, const std::int16_t* shorts) {
  return Ints(_mm512_madd_epi16(__m512i(values), _mm512_maskz_cvtepu16_epi32(0xFFFF, avx2::load(shorts))));
}

YUEQI_AVX512 inline int total_of(Ints lanes) {
  return avx2::total_of(__builtin_shufflevector(lanes, lanes, 0, 1, 2, 3, 4, 5, 6, 7) +
                        __builtin_shufflevector(lanes, lanes, 8, 9, 10, 11, 12, 13, 14, 15));
}

using avx2::differing_bytes;

YUEQI_AVX512 inline std::uint32_t differing_shorts(const std::uint16_t* first, const std::uint16_t* second) {
  return _mm512_cmpneq_epi16_mask(_mm512_load_si512(first), _mm512_load_si512(second));
}

}  // namespace yueqi::simd::avx512

namespace yueqi::simd::avx512_vnni {

using avx512::differing_bytes;
using avx512::differing_shorts;
using avx512::HalfUshorts;
using avx512::Ints;
using avx512::Shorts;
using avx512::times_shorts;
using avx512::total_of;
using avx512::Ushorts;
using avx512::widened;
using avx512::within;

YUEQI_AVX512_VNNI inline Ints add_dot4(Ints sums, Ints inputs, Ints weights) {
  return Ints(_mm512_dpbusd_epi32(__m512i(sums), __m512i(inputs), __m512i(weights)));
}

}  // namespace yueqi::simd::avx512_vnni
#endif
