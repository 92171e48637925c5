#include "engine/xiangqi/nnue/accumulators.h"

#include <algorithm>
#include <bit>

#include "engine/simd/avx512.h"
#include "engine/simd/neon.h"
#include "engine/simd/portable.h"
#include "engine/simd/wasm.h"

namespace yueqi::xiangqi {
namespace {

// What turns one accumulator into another, as the offsets of the rows to add and to take away.
struct FeatureChanges {
  struct Rows {
    std::array<std::uint32_t, 2> added;  // by perspective
    std::array<std::uint32_t, 2> removed;
  };

  std::array<Rows, 32> pieces;
  std::array<Rows, 2 * ThreatSlots::per_side> threats;
  int piece_changes = 0;
  int threat_changes = 0;
};

// The pieces and the threat slots in which an accumulator differs from a position.
struct Difference {
  const Accumulator* from;
  std::uint32_t pieces;
  std::array<std::uint64_t, 2> threats;
};

// By side, mirroring, type and square: the piece-square feature, or the row of zeros for a captured piece.
using FeatureTable = std::array<std::array<std::array<std::array<std::uint16_t, 256>, type_count>, 2>, 2>;

const FeatureTable& feature_table() {
  static const FeatureTable table = [] {
    FeatureTable features{};
    for (const Side side : both_sides) {
      for (const bool mirror : {false, true}) {
        for (int number = 16; number < 48; ++number) {
          auto& by_square = features[index(side)][mirror][type_of(Piece(number))];
          by_square[index(Square::none)] = feature_count;
          for (int point = 0; point < point_count; ++point) {
            by_square[index(square_at(point))] = Perspective{side, mirror}.feature(Piece(number), square_at(point));
          }
        }
      }
    }
    return features;
  }();
  return table;
}

namespace with_portable {
namespace ops = simd::portable;
#define YUEQI_TARGET
#include "engine/xiangqi/nnue/layers.inc"
}  // namespace with_portable

#ifdef __x86_64__
namespace with_256_bits {
namespace ops = simd::avx2;
#define YUEQI_TARGET YUEQI_AVX2
#include "engine/xiangqi/nnue/layers.inc"
}  // namespace with_256_bits

namespace with_512_bits {
namespace ops = simd::avx512;
#define YUEQI_TARGET YUEQI_AVX512
#include "engine/xiangqi/nnue/layers.inc"
}  // namespace with_512_bits

namespace with_vnni {
namespace ops = simd::avx512_vnni;
#define YUEQI_TARGET YUEQI_AVX512_VNNI
#include "engine/xiangqi/nnue/layers.inc"
}  // namespace with_vnni
#elif defined(__aarch64__)
namespace with_neon {
namespace ops = simd::neon;
#define YUEQI_TARGET
#include "engine/xiangqi/nnue/layers.inc"
}  // namespace with_neon
#elif defined(__wasm_simd128__)
namespace with_wasm {
namespace ops = simd::wasm;
#define YUEQI_TARGET
#include "engine/xiangqi/nnue/layers.inc"
}  // namespace with_wasm
#endif

auto scorer_for([[maybe_unused]] Instructions instructions) {
#ifdef __x86_64__
  if (instructions == Instructions::avx512_vnni) return with_vnni::score;
  if (instructions == Instructions::avx512) return with_512_bits::score;
  if (instructions == Instructions::avx2) return with_256_bits::score;
#elif defined(__aarch64__)
  if (instructions == Instructions::native) return with_neon::score;
#elif defined(__wasm_simd128__)
  if (instructions == Instructions::native) return with_wasm::score;
#endif
  return with_portable::score;
}

}  // namespace

Accumulators::Accumulators(const Network& network, int longest_line, Instructions instructions)
    : network_(network),
      find_threats_(threat_finder(true, instructions)),
      score_(scorer_for(instructions)),
      units_((longest_line + 2) * 2 * network.shape.width),
      kept_(longest_line + 2),
      latest_(kept_.data()) {
  std::int16_t* units = units_.data();
  for (Accumulator& accumulator : kept_) {
    accumulator.threats.rows.fill(ThreatSlots::empty);
    accumulator.units = units;
    for (int perspective = 0; perspective < 2; ++perspective)
      units = std::ranges::copy(network.hidden_biases, units).out;
  }
}

}  // namespace yueqi::xiangqi
