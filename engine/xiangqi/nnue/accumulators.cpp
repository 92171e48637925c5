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

// What turns one accumulator into another: the rows to add and to take away.
struct FeatureChanges {
  struct Rows {
    std::uint32_t added;
    std::uint32_t removed;
  };

  // By perspective, and times the length of a row.
  std::array<std::array<Rows, 2>, 32> pieces;
  std::array<std::array<Rows, ThreatSlots::count>, 2> threats;
  int piece_changes = 0;
  int threat_changes = 0;
};

// The pieces and the threat slots in which an accumulator differs from a position.
struct Difference {
  const Accumulator* from;
  std::uint32_t pieces;
  std::array<std::uint64_t, 2> threats;  // by side
};

// From the logarithm on the last layer's scale. Each class stands for 1.5 times the error of the one before.
int error_class_of(int logarithm) {
  constexpr int per_class = 104;
  constexpr int least = -870;
  return std::clamp<int>((logarithm - least) / per_class, 0, Assessment::predicted_errors.size() - 1);
}

// A softmax in whole numbers, so that it is the same everywhere. Powers and logarithms are linear between whole bits.
[[gnu::always_inline]] inline void turn_into_policy(std::span<int> logits) {
  // The natural logarithm of 2 is 693 thousandths.
  constexpr int per_step = Network::byte_scale * Network::policy_scale * 693 / (1000 * policy_per_bit);
  constexpr int bits = 14;  // the least likely move counts as if the best were 2 to this power times as likely
  int best = INT_MIN;
  for (const int logit : logits) best = std::max(best, logit);
  unsigned total = 0;
  for (int& logit : logits) {
    const unsigned power =
        bits * policy_per_bit - std::min<unsigned>((best - logit) / unsigned{per_step}, bits * policy_per_bit);
    total += (policy_per_bit + power % policy_per_bit) << power / policy_per_bit;
    logit = static_cast<int>(power);
  }
  const int whole = static_cast<int>(std::bit_width(total / policy_per_bit)) - 1;
  const int one_in_32 = (whole - 6) * policy_per_bit + static_cast<int>(total >> whole);
  for (int& logit : logits) logit -= one_in_32;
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

namespace with_avx_vnni {
namespace ops = simd::avx_vnni;
#define YUEQI_TARGET YUEQI_AVX_VNNI
#include "engine/xiangqi/nnue/layers.inc"
}  // namespace with_avx_vnni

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

namespace with_neon_dot {
namespace ops = simd::neon_dot;
#define YUEQI_TARGET
#include "engine/xiangqi/nnue/layers.inc"
}  // namespace with_neon_dot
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
  if (instructions == Instructions::avx_vnni) return with_avx_vnni::kernels;
  if (instructions == Instructions::avx2) return with_256_bits::kernels;
#elif defined(__aarch64__)
  if (instructions == Instructions::neon_dot) return with_neon_dot::kernels;
  if (instructions == Instructions::native) return with_neon::kernels;
#elif defined(__wasm_simd128__)
  if (instructions == Instructions::native) return with_wasm::kernels;
#endif
  return with_portable::kernels;
}

}  // namespace

Accumulators::Accumulators(const Network& network, int longest_line, Instructions instructions)
    : network_(network),
      find_threats_(threat_finder(instructions)),
      kernels_(kernels_for(instructions)),
      units_((longest_line + 2) * 2 * network.shape.width),
      kept_(longest_line + 2),
      latest_(kept_.data()),
      surveys_(longest_line + 1) {
  std::int16_t* units = units_.data();
  for (Accumulator& accumulator : kept_) {
    accumulator.threats.rows.fill(ThreatSlots::empty);
    accumulator.units = units;
    for (int perspective = 0; perspective < 2; ++perspective)
      units = std::ranges::copy(network.hidden_biases, units).out;
  }
}

}  // namespace yueqi::xiangqi
