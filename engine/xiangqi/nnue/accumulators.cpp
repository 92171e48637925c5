#include "engine/xiangqi/nnue/accumulators.h"

#include <algorithm>
#include <bit>
#include <climits>

#include "engine/simd/avx512.h"
#include "engine/simd/neon.h"
#include "engine/simd/portable.h"
#include "engine/simd/wasm.h"
#include "engine/xiangqi/board/move_generation.h"
#include "engine/xiangqi/nnue/move_features.h"

namespace yueqi::xiangqi {
namespace {

// What turns one accumulator into another, as the offsets of the rows to add and to take away.
struct FeatureChanges {
  struct Rows {
    std::array<std::uint32_t, 2> added;  // by perspective
    std::array<std::uint32_t, 2> removed;
  };

  std::array<Rows, 32> pieces;
  std::array<Rows, ThreatSlots::count> threats;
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

// From the logarithm on the last layer's scale. Each doubt stands for 1.5 times the error of the one before.
int doubt_of(int logarithm) {
  constexpr int per_doubt = 104;
  constexpr int least = -870;
  return std::clamp<int>((logarithm - least) / per_doubt, 0, Assessment::usual_errors.size() - 1);
}

// A softmax in whole numbers, so that it is the same everywhere. Powers and logarithms are linear between whole bits.
[[gnu::always_inline]] inline void turn_into_ratings(std::span<int> logits, std::int16_t* ratings) {
  // The natural logarithm of 2 is 693 thousandths.
  constexpr int per_rating = Network::byte_scale * Network::move_scale * 693 / (1000 * rating_per_bit);
  constexpr int bits = 14;  // the least likely move is rated as if the best were 2 to this power times as likely
  int best = INT_MIN;
  for (const int logit : logits) best = std::max(best, logit);
  unsigned total = 0;
  for (int& logit : logits) {
    const unsigned power =
        bits * rating_per_bit - std::min<unsigned>((best - logit) / unsigned{per_rating}, bits * rating_per_bit);
    total += (rating_per_bit + power % rating_per_bit) << power / rating_per_bit;
    logit = static_cast<int>(power);
  }
  const int whole = static_cast<int>(std::bit_width(total / rating_per_bit)) - 1;
  const int one_in_32 = (whole - 6) * rating_per_bit + static_cast<int>(total >> whole);
  for (std::size_t at = 0; at < logits.size(); ++at) ratings[at] = static_cast<std::int16_t>(logits[at] - one_in_32);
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

Accumulators::Kernels kernels_for([[maybe_unused]] Instructions instructions) {
#ifdef __x86_64__
  if (instructions == Instructions::avx512_vnni) return with_vnni::kernels;
  if (instructions == Instructions::avx512) return with_512_bits::kernels;
  if (instructions == Instructions::avx2) return with_256_bits::kernels;
#elif defined(__aarch64__)
  if (instructions == Instructions::native) return with_neon::kernels;
#elif defined(__wasm_simd128__)
  if (instructions == Instructions::native) return with_wasm::kernels;
#endif
  return with_portable::kernels;
}

}  // namespace

Accumulators::Accumulators(const Network& network, int longest_line, Instructions instructions)
    : network_(network),
      find_threats_(threat_finder(true, instructions)),
      kernels_(kernels_for(instructions)),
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
