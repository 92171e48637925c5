#include "engine/xiangqi/nnue/threat_features.h"

#include <algorithm>
#include <cstring>

#include "engine/simd/blocks.h"

namespace yueqi::xiangqi {
namespace {

using BlockBytes = simd::one_block::Bytes;
using BlockShorts = simd::one_block::Ushorts;

// What stands on a point: nothing, one of our seven kinds, or one of theirs.
constexpr int occupants = 15;

// Where each family of features starts. Networks depend on this numbering.
namespace family {
constexpr int pairs = occupants * occupants;
constexpr int threats = 0;                                  // victim's kind, 4 classes of attacker, 0 to 2 defenders
constexpr int safe_moves = threats + kind_count * 16 * 3;   // major piece's kind, attacked or not, 0 to 17 moves
constexpr int checks = safe_moves + 3 * 2 * 18;             // major piece's kind, 0 to 2 unsafe and 0 to 2 safe checks
constexpr int slider_lines = checks + 3 * 3 * 3;            // rook or cannon, 3 ways, first and second occupant
constexpr int king_lines = slider_lines + 6 * pairs;        // central or not, 2 ways, first and second
constexpr int far_king_lines = king_lines + 4 * pairs;      // 2 ways, second and third occupant
constexpr int against_guards = far_king_lines + 2 * pairs;  // our major pieces, their guards
constexpr int against_majors = against_guards + 27 * 9;     // our major pieces, theirs
constexpr int loose_moves = against_majors + 27 * 27;       // in place of safe_moves, for an undefended piece
constexpr int near_king = loose_moves + 3 * 2 * 18;  // attacker's kind, king central or not, ranks and files away
constexpr int flights = near_king + 4 * 2 * 12 * 6;  // the state of the king's four neighbours
constexpr int palace = flights + 5 * 5 * 5 * 5;      // advisors, palace points attacked once and twice
constexpr int with_pawns = palace + 3 * 10 * 5;      // our major pieces and pawns, their number of guards
constexpr int pawn_race = with_pawns + 27 * 6 * 5;   // each side's pawns and 0 to 2 major pieces
static_assert(loose_moves == flat_threat_count && pawn_race + 18 * 18 == threat_count);
}  // namespace family

// Where each family stands among a side's slots.
namespace slot {
constexpr int threats = 0;  // by the piece's number
constexpr int safe_moves = 16;
constexpr int checks = 22;
constexpr int slider_lines = 25;
constexpr int king_lines = 41;
constexpr int material = 47;
constexpr int near_king = 51;
constexpr int king_safety = 62;
}  // namespace slot

constexpr std::uint16_t no_feature = 0x2000;
static_assert(no_feature >= threat_count);

// By piece number, the first feature for its kind. A king has no threat feature.
constexpr std::array threat_firsts{BlockShorts{no_feature, 48, 48, 96, 96, 144, 144, 192},
                                   BlockShorts{192, 240, 240, 288, 288, 288, 288, 288}};
constexpr std::array near_king_firsts{BlockShorts{0, 0, 0, 0, 0, 0, 0, 144} + family::near_king,
                                      BlockShorts{144, 288, 288, 432, 432, 432, 432, 432} + family::near_king};

// The four material features are sums of what each side's major pieces, guards and pawns add. They are added up as the
// shorts of one word.
constexpr std::uint64_t material_terms(std::uint64_t against_guards, std::uint64_t against_majors,
                                       std::uint64_t with_pawns, std::uint64_t pawn_race) {
  return against_guards | against_majors << 16 | with_pawns << 32 | pawn_race << 48;
}

// By the bits of those pieces.
struct MaterialTables {
  std::array<std::uint64_t, 64> our_majors, their_majors;
  std::array<std::uint64_t, 16> their_guards;
};

constexpr MaterialTables material_tables = [] {
  MaterialTables all{};
  for (unsigned bits = 0; bits < 64; ++bits) {
    const int mix = 3 * std::popcount(bits & 3) + 9 * std::popcount(bits & 12) + std::popcount(bits & 48);
    const int some = std::min(std::popcount(bits), 2);
    all.our_majors[bits] = material_terms(family::against_guards + 9 * mix, family::against_majors + 27 * mix,
                                          family::with_pawns + 30 * mix, family::pawn_race + 18 * some);
    all.their_majors[bits] = material_terms(0, mix, 0, some);
    const int advisors = std::popcount(bits & 3);
    const int bishops = std::popcount(bits & 12);
    all.their_guards[bits % 16] = material_terms(3 * advisors + bishops, 0, advisors + bishops, 0);
  }
  return all;
}();

std::uint64_t material_rows(PieceSet pieces, Side us) {
  const auto bits = [&](Side side, Kind kind) { return pieces >> index(make_piece(side, kind)); };
  const auto pawns = [&](Side side) { return static_cast<std::uint64_t>(std::popcount(bits(side, Kind::pawn) & 31)); };
  const std::uint64_t features = material_tables.our_majors[bits(us, Kind::knight) & 63] +
                                 material_tables.their_majors[bits(~us, Kind::knight) & 63] +
                                 material_tables.their_guards[bits(~us, Kind::advisor) & 15] +
                                 pawns(us) * material_terms(0, 0, 5, 3 * 18) + pawns(~us) * material_terms(0, 0, 0, 3);
  return 2 * features + index(us) * material_terms(1, 1, 1, 1);
}

Bitboard both_sights(const Sight& first, const Sight& second) {
  return Bitboard{std::bit_cast<std::uint64_t>(first.hits), std::bit_cast<std::uint64_t>(second.hits)};
}

// The king's own, and that with the first piece lifted sideways and ahead, whose second hits are the third pieces.
Bitboard king_sights(const Position& position, Side us) {
  const Square king = position.king(us);
  const Sight sight(position, king);
  return both_sights(
      sight, Sight(king, position.rank_bits(king) & ~(bit_in_rank(sight.hit(0, 0)) | bit_in_rank(sight.hit(1, 0))),
                   position.file_bits(king) & ~bit_in_file(sight.hit(2 + index(us), 0))));
}

// `states` has a byte for each of the king's neighbours, in the order of Rays::steps.
unsigned flights_feature(std::uint32_t states, Side us) {
  const auto state = [&](int way) { return states >> 8 * way & 255; };
  return family::flights + 125 * state(2 + index(us)) + 25 * state(3 - index(us)) + state(0) + state(1) +
         4 * std::min(state(0), state(1));
}

int palace_feature(const Position& position, const AttackMap& theirs, Side us) {
  const int word = us == Side::red;
  const std::uint64_t palace = std::uint64_t{0b000111000'000111000'000111000} << 18 * word;
  return family::palace + 50 * std::popcount(position.pieces(us, Kind::advisor)) +
         5 * std::popcount(theirs.all[word] & palace) + std::min(std::popcount(theirs.twice[word] & palace), 4);
}

namespace one_side_at_a_time {
namespace ops = simd::one_block;
#define YUEQI_TARGET
#include "engine/xiangqi/nnue/threat_finder.inc"
}  // namespace one_side_at_a_time

#ifdef __x86_64__
[[gnu::flatten, gnu::target("ssse3,popcnt")]] void fill_slots_with_ssse3(const Position& position, AttackMaps& maps,
                                                                         ThreatSlots& slots) {
  one_side_at_a_time::fill_slots(position, maps, slots);
}

namespace both_with_avx2 {
namespace ops = simd::two_blocks;
#define YUEQI_TARGET YUEQI_AVX2
#include "engine/xiangqi/nnue/threat_finder.inc"
}  // namespace both_with_avx2

namespace both_with_avx512 {
namespace ops = simd::two_blocks;
#define YUEQI_TARGET YUEQI_AVX512
#include "engine/xiangqi/nnue/threat_finder.inc"
}  // namespace both_with_avx512
#endif

}  // namespace

ThreatFinder threat_finder([[maybe_unused]] Instructions instructions) {
#ifdef __x86_64__
  if (instructions >= Instructions::avx512) return both_with_avx512::fill_slots;
  if (instructions >= Instructions::avx2) return both_with_avx2::fill_slots;
  if (instructions == Instructions::native && __builtin_cpu_supports("ssse3") && __builtin_cpu_supports("popcnt"))
    return fill_slots_with_ssse3;
#endif
  return one_side_at_a_time::fill_slots;
}

std::optional<int> flat_threat_row(int row) {
  if (row >= 2 * family::near_king) return std::nullopt;
  return row < 2 * family::loose_moves ? row : row - 2 * (family::loose_moves - family::safe_moves);
}

}  // namespace yueqi::xiangqi
