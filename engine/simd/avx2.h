// The operations of portable.h in AVX2, without and with VNNI.
#pragma once

#ifdef __x86_64__
#include <immintrin.h>

#include "engine/simd/instructions.h"

namespace yueqi::simd::avx2 {

using Shorts = std::int16_t __attribute__((vector_size(32), may_alias));
using Ushorts = std::uint16_t __attribute__((vector_size(32), may_alias));
using Ints = std::int32_t __attribute__((vector_size(32), may_alias));
using HalfUshorts = std::uint16_t __attribute__((vector_size(16)));

YUEQI_AVX2 inline __m256i load(const void* bytes) { return _mm256_loadu_si256(static_cast<const __m256i*>(bytes)); }

YUEQI_AVX2 inline Ushorts widened(const std::int8_t* bytes) {
  return Ushorts(_mm256_cvtepi8_epi16(_mm_loadu_si128(reinterpret_cast<const __m128i*>(bytes))));
}

YUEQI_AVX2 inline Shorts within(Shorts values, std::int16_t least, std::int16_t most) {
  return Shorts(_mm256_min_epi16(_mm256_max_epi16(__m256i(values), _mm256_set1_epi16(least)), _mm256_set1_epi16(most)));
}
YUEQI_AVX2 inline Ints within(Ints values, std::int16_t least, std::int16_t most) {
  return Ints(_mm256_min_epi32(_mm256_max_epi32(__m256i(values), _mm256_set1_epi32(least)), _mm256_set1_epi32(most)));
}

YUEQI_AVX2 inline Ints add_dot4(Ints sums, Ints inputs, Ints weights) {
  const __m256i pairs = _mm256_maddubs_epi16(__m256i(inputs), __m256i(weights));
  return sums + Ints(_mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
}

YUEQI_AVX2 inline Ints times_shorts(Ints values, const std::int16_t* shorts) {
  const __m128i loaded = _mm_loadu_si128(reinterpret_cast<const __m128i*>(shorts));
  return Ints(_mm256_madd_epi16(__m256i(values), _mm256_cvtepu16_epi32(loaded)));
}

YUEQI_AVX2 inline int total_of(Ints lanes) {
  const __m128i half =
      _mm_add_epi32(_mm256_castsi256_si128(__m256i(lanes)), _mm256_extracti128_si256(__m256i(lanes), 1));
  const __m128i quarter = _mm_add_epi32(half, _mm_unpackhi_epi64(half, half));
  return _mm_cvtsi128_si32(_mm_add_epi32(quarter, _mm_shuffle_epi32(quarter, 1)));
}

YUEQI_AVX2 inline std::uint32_t differing_bytes(const void* first, const void* second) {
  return ~_mm256_movemask_epi8(_mm256_cmpeq_epi8(load(first), load(second)));
}

YUEQI_AVX2 inline std::uint32_t differing_shorts(const std::uint16_t* first, const std::uint16_t* second) {
  const __m256i equal = _mm256_packs_epi16(_mm256_cmpeq_epi16(load(first), load(second)),
                                           _mm256_cmpeq_epi16(load(first + 16), load(second + 16)));
  // Packing interleaves the halves.
  return ~_mm256_movemask_epi8(_mm256_permute4x64_epi64(equal, 0xD8));
}

}  // namespace yueqi::simd::avx2

namespace yueqi::simd::avx_vnni {

using avx2::differing_bytes;
using avx2::differing_shorts;
using avx2::HalfUshorts;
using avx2::Ints;
using avx2::Shorts;
using avx2::times_shorts;
using avx2::total_of;
using avx2::Ushorts;
using avx2::widened;
using avx2::within;

YUEQI_AVX_VNNI inline Ints add_dot4(Ints sums, Ints inputs, Ints weights) {
  return Ints(_mm256_dpbusd_avx_epi32(__m256i(sums), __m256i(inputs), __m256i(weights)));
}

}  // namespace yueqi::simd::avx_vnni
#endif
