#include "engine/xiangqi/nnue/threat_features.h"

#include <algorithm>
#include <cstring>

namespace yueqi::xiangqi {
namespace {

using EightShorts = std::int16_t __attribute__((vector_size(16)));

// What stands on a point: nothing, one of our seven kinds, or one of theirs.
constexpr int occupants = 15;
// By side and two pieces: both occupants in one number.
constexpr auto occupant_pairs = [] {
  std::array<std::array<std::uint8_t, 48 * 64>, 2> pairs{};
  for (const Side side : both_sides) {
    const auto number = [&](int piece) {
      return piece < 16 ? 0 : 1 + index(kind_of(Piece(piece))) + kind_count * !belongs_to(Piece(piece), side);
    };
    for (int nearer = 0; nearer < 48; ++nearer) {
      for (int farther = 0; farther < 48; ++farther)
        pairs[index(side)][64 * nearer + farther] = number(nearer) * occupants + number(farther);
    }
  }
  return pairs;
}();

// By the six bits of a side's knights, rooks and cannons: their three counts in one number.
constexpr std::array<std::uint8_t, 64> major_mixes = [] {
  std::array<std::uint8_t, 64> mixes{};
  for (unsigned bits = 0; bits < 64; ++bits) {
    mixes[bits] = 3 * std::popcount(bits & 3) + 9 * std::popcount(bits & 12) + std::popcount(bits & 48);
  }
  return mixes;
}();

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

// Calls sink.add<side>(slot, feature) for the features of both sides, and sink.add_threat() for each attacked piece.
template <typename Sink, bool layered>
class Finder {
 public:
  Finder(const Position& position, AttackMaps& maps, Sink& sink) : position_(position), maps_(maps), sink_(sink) {}

  void find_all() {
    maps_[0].survey(position_, Side::red);
    maps_[1].survey(position_, Side::black);
    find_for<Side::red>();
    find_for<Side::black>();
    add_threats();
  }

 private:
  template <Side us>
  void add(int at, std::size_t feature) {
    sink_.template add<us>(at, feature);
  }

  std::size_t pair_on(Side us, Square nearer, Square farther) const {
    return occupant_pairs[index(us)][std::size_t{64} * index(position_.at(nearer)) + index(position_.at(farther))];
  }
  int count(Side side, PieceSet kinds) const { return std::popcount(position_.pieces(side) & kinds); }
  int count(Side side, Kind kind) const { return count(side, set_of(kind)); }
  int major_mix(Side side) const {
    return major_mixes[position_.pieces() >> index(make_piece(side, Kind::knight)) & 63];
  }

  template <Side us>
  void find_for() {
    if constexpr (layered) add_near_king<us>();  // first, because it empties the five slots before its own
    const auto checking = checking_points(position_, position_.king(~us));
    add_majors<us, Kind::knight>(checking[0]);
    add_majors<us, Kind::rook>(checking[1]);
    add_majors<us, Kind::cannon>(checking[2]);
    add_king_lines<us>();
    const int advisors = count(~us, Kind::advisor);
    const int bishops = count(~us, Kind::bishop);
    add<us>(slot::material, family::against_guards + 9 * major_mix(us) + 3 * advisors + bishops);
    add<us>(slot::material + 1, family::against_majors + 27 * major_mix(us) + major_mix(~us));
    if constexpr (layered) {
      const auto army = [&](Side side) { return 3 * count(side, Kind::pawn) + std::min(count(side, major_pieces), 2); };
      add<us>(slot::material + 2,
              family::with_pawns + 30 * major_mix(us) + 5 * count(us, Kind::pawn) + advisors + bishops);
      add<us>(slot::material + 3, family::pawn_race + 18 * army(us) + army(~us));
      add_king_safety<us>();
    }
  }

  template <Side us, Kind kind>
  void add_majors(Bitboard checking) {
    constexpr int number = index(kind) - index(Kind::knight);
    const AttackMap& ours = maps_[index(us)];
    const AttackMap& theirs = maps_[index(~us)];
    // A knight or rook is itself one of those that reach its destination; a sliding cannon is not.
    const Bitboard defended = kind == Kind::cannon ? ours.all : ours.twice;
    const Bitboard unsafe = theirs.by_less_than(kind) | (theirs.all & ~defended);
    Bitboard reached{};
#pragma GCC unroll 2
    for (int ordinal = 0; ordinal < 2; ++ordinal) {
      const Square from = position_.square_of(make_piece(us, kind, ordinal));
      if (from == Square::none) continue;
      const int major = 2 * number + ordinal;
      Bitboard moves = ours.by_major[major];
      if (kind == Kind::cannon) moves = (moves & theirs.occupied) | (ours.cannon_slides[ordinal] & ~theirs.occupied);
      moves &= ~ours.occupied;
      const int first = layered && !contains(ours.all, from) ? family::loose_moves : family::safe_moves;
      add<us>(slot::safe_moves + major,
              first + 18 * (2 * number + contains(theirs.all, from)) + count_of(moves & ~unsafe));
      reached |= moves;
      if constexpr (kind != Kind::knight) add_slider_lines<us>(major - 2);
    }
    const Bitboard checked_from = reached & checking;
    const Bitboard answered = (theirs.all & ~theirs.by_king) | theirs.twice | (theirs.by_king & ~defended);
    add<us>(slot::checks + number, family::checks + 9 * number + 3 * std::min(count_of(checked_from & answered), 2) +
                                       std::min(count_of(checked_from & ~answered), 2));
  }

  // The rooks are sliders 0 and 1, and the cannons 2 and 3.
  template <Side us>
  void add_slider_lines(int slider) {
    const Sight& sight = maps_[index(us)].sights[slider];
#pragma GCC unroll 4
    for (int way = 0; way < 4; ++way) {
      const int bearing = way < 2 ? 0 : 1 + ((way - 2) ^ index(us));  // sideways, ahead or back
      add<us>(slot::slider_lines + 4 * slider + way, family::slider_lines +
                                                         (3 * (slider / 2) + bearing) * family::pairs +
                                                         pair_on(us, sight.hit(way, 0), sight.hit(way, 1)));
    }
  }

  template <Side us>
  void add_king_lines() {
    const Square king = position_.king(us);
    const Sight sight(position_, king);
    constexpr int ahead = 2 + index(us);
    // With the first piece of each line lifted, the second hit is the third piece.
    const Sight farther(king,
                        position_.rank_bits(king) & ~(bit_in_rank(sight.hit(0, 0)) | bit_in_rank(sight.hit(1, 0))),
                        position_.file_bits(king) & ~bit_in_file(sight.hit(ahead, 0)));
    const int first = family::king_lines + 2 * family::pairs * (file_of(king) == 4);
#pragma GCC unroll 3
    for (int turn = 0; turn < 3; ++turn) {
      const int way = turn < 2 ? turn : ahead;
      const int line = turn / 2 * family::pairs;
      add<us>(slot::king_lines + turn, first + line + pair_on(us, sight.hit(way, 0), sight.hit(way, 1)));
      add<us>(slot::king_lines + 3 + turn,
              family::far_king_lines + line + pair_on(us, sight.hit(way, 1), farther.hit(way, 1)));
    }
  }

  // Our attackers that have crossed the river, eight pieces at a time. The king and the guards never have.
  template <Side us>
  void add_near_king() {
    using Bytes = std::uint8_t __attribute__((vector_size(8)));
    constexpr std::int16_t flip = us == Side::red ? 0 : 0xF0;
    const auto king = static_cast<std::int16_t>(index(position_.king(~us)) ^ flip);
    const auto first = static_cast<std::int16_t>(family::near_king + 72 * (king % 16 == 7) + 6 * (2 - king / 16));
    constexpr std::array kinds{EightShorts{0, 0, 0, 0, 0, 0, 0, 1}, EightShorts{1, 2, 2, 3, 3, 3, 3, 3}};
    for (int part = 0; part < 2; ++part) {
      Bytes bytes;
      std::memcpy(&bytes, &position_.squares()[16 * index(us) + 8 * part], sizeof bytes);
      const EightShorts squares = __builtin_convertvector(bytes, EightShorts) ^ flip;
      const EightShorts files = (squares & 15) - static_cast<std::int16_t>(king % 16);
      sink_.template add_eight<us>(slot::near_king - 5 + 8 * part, (squares > 15) & (squares < 128),
                                   first + 144 * kinds[part] + 6 * (squares >> 4) + (files > -files ? files : -files));
    }
  }

  template <Side us>
  void add_king_safety() {
    const AttackMap& theirs = maps_[index(~us)];
    const Square king = position_.king(us);
    constexpr int word = us == Side::red;
    const std::uint64_t inside = maps_[index(us)].by_king[word];
    // Outside the palace, or else free or taken by one of ours, and attacked or not.
    const auto state = [&](int step) {
      const int bit = bitboard_tables.bit[index(king + step)];
      const auto on = [&](std::uint64_t set) { return static_cast<int>(set >> bit & 1); };
      return on(inside) * (1 + 2 * on(maps_[index(us)].occupied[word]) + on(theirs.all[word]));
    };
    const int left = state(-1);
    const int right = state(1);
    add<us>(slot::king_safety, family::flights + 125 * state(forward(us)) + 25 * state(-forward(us)) +
                                   5 * std::min(left, right) + std::max(left, right));
    constexpr std::uint64_t palace = std::uint64_t{0b000111000'000111000'000111000} << (us == Side::red ? 18 : 0);
    add<us>(slot::king_safety + 1, family::palace + 50 * count(us, Kind::advisor) +
                                       5 * std::popcount(theirs.all[word] & palace) +
                                       std::min(std::popcount(theirs.twice[word] & palace), 4));
  }

  void add_threats() {
    std::array<std::array<Bitboard, 4>, 2> attackers;
    for (const int side : {0, 1}) {
      const AttackMap& map = maps_[side];
      attackers[side] = {map.by_small | map.by_king, map.by(Kind::cannon), map.by(Kind::rook), map.by(Kind::knight)};
    }
    const Bitboard kings = points(position_.king(Side::red)) | points(position_.king(Side::black));
    const Bitboard victims = ((maps_[0].occupied & maps_[1].all) | (maps_[1].occupied & maps_[0].all)) & ~kings;
    // One loop for both words, since each loop's end is a branch that cannot be foreseen.
    for (std::uint64_t left = victims[0], later = victims[1]; (left | later) != 0;) {
      const std::size_t word = left == 0;
      const int bit = std::countr_zero(word != 0 ? later : left);
      later &= later - word;
      left &= left - 1;
      const Piece victim = position_.at(bitboard_tables.squares[64 * word + bit]);
      const int side = index(side_of(victim));
      const auto on = [&](const Bitboard& set) { return set[word] >> bit & 1; };
      std::size_t kinds = index(kind_of(victim));
#pragma GCC unroll 4
      for (const Bitboard& set : attackers[side ^ 1]) kinds = 2 * kinds + on(set);
      sink_.add_threat(side, slot::threats + (index(victim) & 15),
                       family::threats + 3 * kinds + on(maps_[side].all) + on(maps_[side].twice));
    }
  }

  const Position& position_;
  AttackMaps& maps_;
  Sink& sink_;
};

struct SlotFiller {
  ThreatSlots& slots;

  void add_threat(std::size_t side, int at, std::size_t feature) {
    slots.rows[side * ThreatSlots::per_side + at] = 2 * feature + side;
  }
  template <Side side>
  void add(int at, std::size_t feature) {
    add_threat(index(side), at, feature);
  }
  template <Side side>
  void add_eight(int at, EightShorts hold, EightShorts features) {
    constexpr std::int16_t own = index(side);
    const EightShorts rows = hold ? 2 * features + own : EightShorts{} + std::int16_t{ThreatSlots::empty};
    std::memcpy(&slots.rows[index(side) * ThreatSlots::per_side + at], &rows, sizeof rows);
  }
};

struct RowAdder {
  // Unsigned, so that a hostile network's sums wrap in a defined way.
  using Units = std::uint16_t __attribute__((vector_size(2 * flat_threat_width), may_alias));

  const Units* weights;
  Units red{};
  Units black{};

  void add_threat(std::size_t side, int /*at*/, std::size_t feature) {
    red += weights[2 * feature + side];
    black += weights[2 * feature + (side ^ 1)];
  }
  template <Side side>
  void add(int at, std::size_t feature) {
    add_threat(index(side), at, feature);
  }
};

template <bool layered>
void fill_slots(const Position& __restrict position, AttackMaps& __restrict maps, ThreatSlots& __restrict slots) {
  slots.rows.fill(ThreatSlots::empty);
  SlotFiller filler{slots};
  Finder<SlotFiller, layered>(position, maps, filler).find_all();
}

void sum_rows(const Position& position, const std::int16_t* weights, FlatThreatSums& sums) {
  RowAdder adder{reinterpret_cast<const RowAdder::Units*>(weights)};
  AttackMaps maps;
  Finder<RowAdder, false>(position, maps, adder).find_all();
  std::memcpy(sums[0].data(), &adder.red, sizeof adder.red);
  std::memcpy(sums[1].data(), &adder.black, sizeof adder.black);
}

template <auto work, typename... Arguments>
[[gnu::flatten]] YUEQI_AVX2 void flattened_for_avx2(Arguments... arguments) {
  work(arguments...);
}

}  // namespace

ThreatFinder threat_finder(bool layered, Instructions instructions) {
  if (instructions < Instructions::avx2) return layered ? fill_slots<true> : fill_slots<false>;
  return layered ? flattened_for_avx2<fill_slots<true>, const Position&, AttackMaps&, ThreatSlots&>
                 : flattened_for_avx2<fill_slots<false>, const Position&, AttackMaps&, ThreatSlots&>;
}

ThreatSummer threat_summer(Instructions instructions) {
  if (instructions < Instructions::avx2) return sum_rows;
  return flattened_for_avx2<sum_rows, const Position&, const std::int16_t*, FlatThreatSums&>;
}

}  // namespace yueqi::xiangqi
