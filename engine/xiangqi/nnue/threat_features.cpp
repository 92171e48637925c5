#include "engine/xiangqi/nnue/threat_features.h"

#include <algorithm>
#include <cstring>

#include "engine/simd/vectorised.h"
#include "engine/xiangqi/board/attack_map.h"

namespace yueqi::xiangqi {
namespace {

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

// Where each family of relations starts. Networks depend on this numbering.
constexpr int threats = 0;                                 // victim's kind, 4 classes of attacker, 0 to 2 defenders
constexpr int safe_moves = threats + kind_count * 16 * 3;  // major piece's kind, attacked or not, 0 to 17 moves
constexpr int checks = safe_moves + 3 * 2 * 18;            // major piece's kind, 0 to 2 unsafe and 0 to 2 safe checks
constexpr int slider_lines = checks + 3 * 3 * 3;           // rook or cannon, 3 ways, first and second occupant
constexpr int king_lines = slider_lines + 6 * occupants * occupants;        // central or not, 2 ways, first and second
constexpr int far_king_lines = king_lines + 4 * occupants * occupants;      // 2 ways, second and third occupant
constexpr int against_guards = far_king_lines + 2 * occupants * occupants;  // our major pieces, their guards
constexpr int against_majors = against_guards + 27 * 9;                     // our major pieces, theirs
static_assert(against_majors + 27 * 27 == relation_count);

// Calls sink.add(relation) for each relation of the sink's side, at first Red, and sink.add(relation, 1) for the
// other's.
template <typename Sink>
class Finder {
 public:
  Finder(const Position& position, Sink& sink) : position_(position), sink_(sink) {}

  void find_all() {
    for (const Side side : both_sides) reach_[index(side)].survey(position_, side);
    for (const Side side : both_sides) {
      find_for(side);
      sink_.change_sides();
    }
    add_threats();
  }

 private:
  void add(std::size_t first, std::size_t offset) { sink_.add(first + offset); }

  std::size_t pair_on(Side us, Square nearer, Square farther) const {
    return occupant_pairs[index(us)][std::size_t{64} * index(position_.at(nearer)) + index(position_.at(farther))];
  }

  int pair_count(Side side, Kind kind) const {
    const unsigned bits = position_.pieces() >> index(make_piece(side, kind)) & 3;
    return static_cast<int>(bits - (bits >> 1));
  }

  int major_mix(Side side) const {
    return major_mixes[position_.pieces() >> index(make_piece(side, Kind::knight)) & 63];
  }

  void find_for(Side us) {
    const auto checking = checking_points(position_, position_.king(~us));
    add_majors<Kind::knight>(us, checking[0]);
    add_majors<Kind::rook>(us, checking[1]);
    add_majors<Kind::cannon>(us, checking[2]);
    add_king_lines(us);
    add(against_guards, 9 * major_mix(us) + 3 * pair_count(~us, Kind::advisor) + pair_count(~us, Kind::bishop));
    add(against_majors, 27 * major_mix(us) + major_mix(~us));
  }

  template <Kind kind>
  void add_majors(Side us, Bitboard checking) {
    constexpr int number = index(kind) - index(Kind::knight);
    const AttackMap& ours = reach_[index(us)];
    const AttackMap& theirs = reach_[index(~us)];
    // A knight or rook is itself one of those that reach its destination; a sliding cannon is not.
    const Bitboard defended = kind == Kind::cannon ? ours.all : ours.twice;
    const Bitboard unsafe = theirs.by_less_than(kind) | (theirs.all & ~defended);
    Bitboard reached{};
    for (int ordinal = 0; ordinal < 2; ++ordinal) {
      const Square from = position_.square_of(make_piece(us, kind, ordinal));
      if (from == Square::none) continue;
      Bitboard moves = ours.by_major[2 * number + ordinal];
      if (kind == Kind::cannon) moves = (moves & theirs.occupied) | (ours.cannon_slides[ordinal] & ~theirs.occupied);
      moves &= ~ours.occupied;
      add(safe_moves, 18 * (2 * number + contains(theirs.all, from)) + count_of(moves & ~unsafe));
      reached |= moves;
      if constexpr (kind != Kind::knight)
        add_slider_lines(us, ours.sights[2 * number - 2 + ordinal], kind == Kind::cannon);
    }
    const Bitboard checked_from = reached & checking;
    const Bitboard answered = (theirs.all & ~theirs.by_king) | theirs.twice | (theirs.by_king & ~defended);
    add(checks + 9 * number,
        3 * std::min(count_of(checked_from & answered), 2) + std::min(count_of(checked_from & ~answered), 2));
  }

  void add_slider_lines(Side us, const Sight& sight, bool is_cannon) {
#pragma GCC unroll 4
    for (int way = 0; way < 4; ++way) {
      const int bearing = way < 2 ? 0 : 1 + ((way - 2) ^ index(us));  // sideways, ahead or back
      add(slider_lines + (3 * is_cannon + bearing) * occupants * occupants,
          pair_on(us, sight.hit(way, 0), sight.hit(way, 1)));
    }
  }

  void add_king_lines(Side us) {
    const Square king = position_.king(us);
    const Sight sight(position_, king);
    const int ahead = 2 + index(us);
    // With the first piece of each line lifted, the second hit is the third piece.
    const Sight farther(king,
                        position_.rank_bits(king) & ~(bit_in_rank(sight.hit(0, 0)) | bit_in_rank(sight.hit(1, 0))),
                        position_.file_bits(king) & ~bit_in_file(sight.hit(ahead, 0)));
    const int first = king_lines + 2 * occupants * occupants * (file_of(king) == 4);
#pragma GCC unroll 3
    for (int turn = 0; turn < 3; ++turn) {
      const int way = turn < 2 ? turn : ahead;
      const int line = turn / 2 * occupants * occupants;
      add(first + line, pair_on(us, sight.hit(way, 0), sight.hit(way, 1)));
      add(far_king_lines + line, pair_on(us, sight.hit(way, 1), farther.hit(way, 1)));
    }
  }

  void add_threats() {
    std::array<std::array<Bitboard, 4>, 2> attackers;
    for (const int side : {0, 1}) {
      const AttackMap& reach = reach_[side];
      attackers[side] = {reach.by_small | reach.by_king, reach.by(Kind::cannon), reach.by(Kind::rook),
                         reach.by(Kind::knight)};
    }
    const Bitboard kings = points(position_.king(Side::red)) | points(position_.king(Side::black));
    const Bitboard victims = ((reach_[0].occupied & reach_[1].all) | (reach_[1].occupied & reach_[0].all)) & ~kings;
    // One loop for both words, since each loop's end is a branch that cannot be foreseen.
    for (std::uint64_t left = victims[0], later = victims[1]; (left | later) != 0;) {
      const std::size_t word = left == 0;
      const int bit = std::countr_zero(word != 0 ? later : left);
      later &= later - word;
      left &= left - 1;
      const Piece victim = position_.at(bitboard_tables.squares[64 * word + bit]);
      const int side = index(side_of(victim));
      const auto on = [&](const Bitboard& set) { return set[word] >> bit & 1; };
      std::size_t relation = index(kind_of(victim));
#pragma GCC unroll 4
      for (const Bitboard& set : attackers[side ^ 1]) relation = 2 * relation + on(set);
      sink_.add(threats + 3 * relation + on(reach_[side].all) + on(reach_[side].twice), side);
    }
  }

  const Position& position_;
  Sink& sink_;
  std::array<AttackMap, 2> reach_;
};

struct Lister {
  Relations& found;
  std::size_t waits;  // 1 if the sink's side is not to move

  void add(std::size_t relation, std::size_t theirs = 0) { found.list[found.size++] = 2 * relation + (waits ^ theirs); }
  void change_sides() { waits ^= 1; }
};

struct Adder {
  // Unsigned, so that a hostile network's sums wrap in a defined way.
  using Units = std::uint16_t __attribute__((vector_size(2 * relation_width), may_alias));

  const Units* weights;
  Units ours{};
  Units theirs{};

  void add(std::size_t relation, std::size_t is_theirs = 0) {
    ours += weights[2 * relation + is_theirs];
    theirs += weights[2 * relation + (is_theirs ^ 1)];
  }
  void change_sides() { std::swap(ours, theirs); }
};

[[gnu::always_inline]] inline void sum(const Position& position, const std::int16_t* weights, RelationSums& sums) {
  Adder adder{reinterpret_cast<const Adder::Units*>(weights)};
  Finder(position, adder).find_all();
  std::memcpy(sums[0].data(), &adder.ours, sizeof adder.ours);
  std::memcpy(sums[1].data(), &adder.theirs, sizeof adder.theirs);
}

[[gnu::flatten]] void sum_portably(const Position& position, const std::int16_t* weights, RelationSums& sums) {
  sum(position, weights, sums);
}

[[gnu::flatten]] YUEQI_AVX2 void sum_with_avx2(const Position& position, const std::int16_t* weights,
                                               RelationSums& sums) {
  sum(position, weights, sums);
}

}  // namespace

void list_relations(const Position& position, Relations& found) {
  found.size = 0;
  Lister lister{found, position.side_to_move() == Side::black};
  vectorised([&] { Finder(position, lister).find_all(); });
}

RelationSummer relation_summer(Instructions instructions) {
  return instructions == Instructions::avx2 ? sum_with_avx2 : sum_portably;
}

}  // namespace yueqi::xiangqi
