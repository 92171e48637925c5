// The vector operations that the compilers' own vector types lack. Each instruction set's file has the same ones.
#pragma once

#include <cstdint>
#include <cstring>

namespace yueqi::simd::portable {

using Shorts = std::int16_t __attribute__((vector_size(16), may_alias));
using Ushorts = std::uint16_t __attribute__((vector_size(16), may_alias));
using Ints = std::int32_t __attribute__((vector_size(16), may_alias));
using HalfUshorts = std::uint16_t __attribute__((vector_size(8)));

// Loads one byte for each lane.
inline Ushorts widened(const std::int8_t* bytes) {
  using Bytes = std::int8_t __attribute__((vector_size(8)));
  Bytes narrow;
  std::memcpy(&narrow, bytes, sizeof narrow);
  return Ushorts(__builtin_convertvector(narrow, Shorts));
}

// Clamps each lane of Shorts or Ints. GCC finds a minimum instruction for this only where the bounds are no constants.
template <typename Lanes>
Lanes within(Lanes values, std::int16_t least, std::int16_t most) {
  const Lanes raised = values > least ? values : Lanes{} + least;
  return raised < most ? raised : Lanes{} + most;
}

// Adds to each lane the dot product of its four bytes of `inputs`, each at most 127, and its four signed bytes.
inline Ints add_dot4(Ints sums, Ints inputs, Ints weights) {
  const Shorts low_weights = Shorts(Ushorts(weights) << 8) >> 8;
  const auto pairs = Ints((Shorts(inputs) & 255) * low_weights + (Shorts(inputs) >> 8) * (Shorts(weights) >> 8));
  return sums + ((pairs << 16) >> 16) + (pairs >> 16);
}

// Multiplies each lane, which must fit a short, by one that it loads.
inline Ints times_shorts(Ints values, const std::int16_t* shorts) {
  return values * Ints{shorts[0], shorts[1], shorts[2], shorts[3]};
}

inline int total_of(Ints lanes) { return lanes[0] + lanes[1] + lanes[2] + lanes[3]; }

// One bit for each of 32 bytes that differs.
inline std::uint32_t differing_bytes(const void* first, const void* second) {
  std::uint32_t bits = 0;
  for (int at = 0; at < 32; at += 8) {
    std::uint64_t one = 0;
    std::uint64_t other = 0;
    std::memcpy(&one, static_cast<const char*>(first) + at, 8);
    std::memcpy(&other, static_cast<const char*>(second) + at, 8);
    constexpr std::uint64_t low = 0x7F7F7F7F7F7F7F7F;
    const std::uint64_t tops = ((((one ^ other) & low) + low) | (one ^ other)) & ~low;
    bits |= static_cast<std::uint32_t>((tops >> 7) * 0x0102040810204080 >> 56) << at;
  }
  return bits;
}

// The same for 32 shorts, which start on a cache line.
inline std::uint32_t differing_shorts(const std::uint16_t* first, const std::uint16_t* second) {
  std::uint8_t differs[32];
  constexpr std::uint8_t zeros[32]{};
  for (int at = 0; at < 32; ++at) differs[at] = first[at] != second[at];
  return differing_bytes(differs, zeros);
}

}  // namespace yueqi::simd::portable
