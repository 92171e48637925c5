// Vectors of one or two blocks of sixteen bytes. Every operation keeps within each block.
#pragma once

#include <bit>
#include <cstdint>

#include "engine/simd/instructions.h"

#ifdef __x86_64__
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

namespace yueqi::simd::one_block {

constexpr int blocks = 1;
using Bytes = std::uint8_t __attribute__((vector_size(16)));
using SignedBytes = std::int8_t __attribute__((vector_size(16)));
using Ushorts = std::uint16_t __attribute__((vector_size(16)));
using Words = std::uint64_t __attribute__((vector_size(16)));

inline Words joined(Words first, Words /*second*/) { return first; }
inline Words block_of(Words words, int /*block*/) { return words; }

// Each index must be below 16. On x86-64 this is one instruction only where it is inlined into code for SSSE3.
inline Bytes look_up(Bytes table, Bytes indices) {
#ifdef __aarch64__
  return Bytes(vqtbl1q_u8(uint8x16_t(table), uint8x16_t(indices)));
#elif defined(__wasm_simd128__)
  return Bytes(wasm_i8x16_swizzle(v128_t(table), v128_t(indices)));
#elif defined(__clang__)
  Bytes found{};
  for (int lane = 0; lane < 16; ++lane) found[lane] = table[indices[lane]];
  return found;
#else
  return __builtin_shuffle(table, indices);
#endif
}

// Shorts made of the first eight bytes of both, and of the last eight.
inline Ushorts first_pairs(Bytes low, Bytes high) {
  return Ushorts(__builtin_shufflevector(low, high, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23));
}
inline Ushorts last_pairs(Bytes low, Bytes high) {
  return Ushorts(__builtin_shufflevector(low, high, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31));
}

// The sum of the first's two words, and that of the second's.
inline Words word_sums(Words first, Words second) {
  return __builtin_shufflevector(first, second, 0, 2) + __builtin_shufflevector(first, second, 1, 3);
}

// The bits that are set in each word.
inline Words bit_counts(Words words) {
#ifdef __aarch64__
  return Words(vpaddlq_u32(vpaddlq_u16(vpaddlq_u8(vcntq_u8(uint8x16_t(words))))));
#else
  const auto count = [](std::uint64_t word) { return static_cast<std::uint64_t>(std::popcount(word)); };
  return Words{count(words[0]), count(words[1])};
#endif
}

}  // namespace yueqi::simd::one_block

#ifdef __x86_64__
namespace yueqi::simd::two_blocks {

constexpr int blocks = 2;
using Bytes = std::uint8_t __attribute__((vector_size(32)));
using SignedBytes = std::int8_t __attribute__((vector_size(32)));
using Ushorts = std::uint16_t __attribute__((vector_size(32)));
using Words = std::uint64_t __attribute__((vector_size(32)));

YUEQI_AVX2 inline Words joined(one_block::Words first, one_block::Words second) {
  // An intrinsic would hide constants from the compiler.
  if (__builtin_constant_p(first[0]) && __builtin_constant_p(second[0]))
    return Words{first[0], first[1], second[0], second[1]};
  return Words(_mm256_set_m128i(__m128i(second), __m128i(first)));
}
YUEQI_AVX2 inline one_block::Words block_of(Words words, int block) {
  return block == 0 ? __builtin_shufflevector(words, words, 0, 1) : __builtin_shufflevector(words, words, 2, 3);
}

YUEQI_AVX2 inline Bytes look_up(Bytes table, Bytes indices) {
  return Bytes(_mm256_shuffle_epi8(__m256i(table), __m256i(indices)));
}

YUEQI_AVX2 inline Ushorts first_pairs(Bytes low, Bytes high) {
  return Ushorts(_mm256_unpacklo_epi8(__m256i(low), __m256i(high)));
}
YUEQI_AVX2 inline Ushorts last_pairs(Bytes low, Bytes high) {
  return Ushorts(_mm256_unpackhi_epi8(__m256i(low), __m256i(high)));
}

YUEQI_AVX2 inline Words word_sums(Words first, Words second) {
  return __builtin_shufflevector(first, second, 0, 4, 2, 6) + __builtin_shufflevector(first, second, 1, 5, 3, 7);
}

YUEQI_AVX2 inline Words bit_counts(Words words) {
  constexpr Bytes by_nibble{0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4,
                            0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
  const Bytes counts = look_up(by_nibble, Bytes(words) & 15) + look_up(by_nibble, Bytes(words >> 4) & 15);
  return Words(_mm256_sad_epu8(__m256i(counts), _mm256_setzero_si256()));
}

}  // namespace yueqi::simd::two_blocks
#endif
