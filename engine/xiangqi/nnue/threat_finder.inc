// Finds the threat features, written once. threat_features.cpp includes it for each instruction set, with `ops` naming
// that set's blocks and YUEQI_TARGET its attribute.
//
// A block of a vector belongs to a side, so a vector of two finds both sides' features at once.

using ops::Bytes;
using ops::Ushorts;
using ops::Words;

// The same constant in each block.
YUEQI_TARGET inline Bytes each(BlockBytes bytes) { return Bytes(ops::joined(Bitboard(bytes), Bitboard(bytes))); }
YUEQI_TARGET inline Ushorts each(BlockShorts shorts) { return Ushorts(each(BlockBytes(shorts))); }

YUEQI_TARGET inline Bytes least_of(Bytes first, Bytes second) { return first < second ? first : second; }

// `factor` times each short's low byte, and its high byte.
YUEQI_TARGET inline Ushorts combined(Bytes pairs, std::uint16_t factor) {
  return (Ushorts(pairs) & 255) * factor + (Ushorts(pairs) >> 8);
}

// Sixteen squares, which are all tested against a bitboard at once. A square off the board is in none.
class PointLanes {
 public:
  YUEQI_TARGET explicit PointLanes(Bytes squares) {
    // A sum of these is the square's bit, or else at least 127, which is a bit that no bitboard has.
    const Bytes by_row = each(BlockBytes{128, 128, 128, 0, 9, 18, 27, 36, 64, 73, 82, 91, 100, 128, 128, 128});
    const Bytes by_column = each(BlockBytes{127, 127, 127, 0, 1, 2, 3, 4, 5, 6, 7, 8, 127, 127, 127, 127});
    const Bytes bits =
        least_of(ops::look_up(by_row, squares >> 4) + ops::look_up(by_column, squares & 15), Bytes{} + 127);
    bytes_ = Bytes(Ushorts(bits) >> 3) & 15;
    masks_ = ops::look_up(each(BlockBytes{1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128}), bits & 15);
  }

  // 255 in the lanes whose squares are in the set, and else 0.
  YUEQI_TARGET Bytes in(Words set) const { return Bytes((ops::look_up(Bytes(set), bytes_) & masks_) == masks_); }

 private:
  Bytes bytes_;
  Bytes masks_;
};

// `first` is the side of the first block.
template <Side first>
class Finder {
 public:
  YUEQI_TARGET Finder(const Position& position, const AttackMaps& maps, ThreatSlots& slots)
      : position_(position),
        maps_(maps),
        slots_(slots),
        squares_(Bytes(per_side([&](Side us) { return position.squares<Bitboard>(us); }))),
        pieces_(squares_) {}

  // A family may spill into the slots of those that follow it here.
  YUEQI_TARGET void find_all() {
    add_near_king();
    add_threats();
    add_majors();
    add_slider_lines();
    add_king();
    for (int block = 0; block < ops::blocks; ++block) {
      const Side us = block == 0 ? first : ~first;
      const std::uint64_t rows = material_rows(position_.pieces(), us);
      std::memcpy(slot_of(us, slot::material), &rows, sizeof rows);
    }
  }

 private:
  template <typename Function>
  YUEQI_TARGET static Words per_side(const Function& block_of) {
    return ops::joined(Bitboard(block_of(first)), Bitboard(block_of(~first)));
  }
  YUEQI_TARGET Words ours(Bitboard AttackMap::*set) const {
    return ops::joined(maps_[index(first)].*set, maps_[index(~first)].*set);
  }
  YUEQI_TARGET Words theirs(Bitboard AttackMap::*set) const {
    return ops::joined(maps_[index(~first)].*set, maps_[index(first)].*set);
  }
  YUEQI_TARGET Words theirs(Kind kind) const {
    return per_side([&](Side us) { return maps_[index(~us)].by(kind); });
  }

  std::uint16_t* slot_of(Side us, int at) { return &slots_.rows[index(us) * ThreatSlots::per_side + at]; }

  // Fills eight slots. A feature from no_feature on empties its slot.
  YUEQI_TARGET void add(int at, Ushorts features) {
    const Ushorts rows =
        2 * features + Ushorts(per_side([](Side us) { return us == Side::red ? BlockShorts{} : BlockShorts{} + 1; }));
    const Ushorts empty = Ushorts{} + ThreatSlots::empty;
    const auto words = Words(rows < empty ? rows : empty);
    for (int block = 0; block < ops::blocks; ++block) {
      const Bitboard own = ops::block_of(words, block);
      std::memcpy(slot_of(block == 0 ? first : ~first, at), &own, sizeof own);
    }
  }

  // A slot for each piece: a feature for its kind, with its state added, unless it `lacks` one.
  YUEQI_TARGET void add_by_piece(int at, const std::array<BlockShorts, 2>& firsts, Bytes states, Bytes lacks) {
    constexpr std::uint8_t none = no_feature >> 8;
    const Bytes high = lacks & none;
    add(at, each(firsts[0]) + ops::first_pairs(states, high));
    add(at + 8, each(firsts[1]) + ops::last_pairs(states, high));
  }

  // Our attackers that have crossed the river, with the board turned so that they move up. No other piece ever has.
  YUEQI_TARGET void add_near_king() {
    const auto flip = Bytes(per_side([](Side us) { return us == Side::red ? BlockBytes{} : BlockBytes{} + 0xF0; }));
    const Bytes squares = squares_ ^ flip;
    const Bytes king =
        ops::look_up(Bytes(per_side([&](Side us) { return position_.squares<Bitboard>(~us); })), Bytes{}) ^ flip;
    const Bytes sixes = each(BlockBytes{0, 6, 12, 18, 24, 30, 36, 42});
    const Bytes ranks = ops::look_up(sixes, squares >> 4) - ops::look_up(sixes, king >> 4) + 12;
    const Bytes files = least_of((squares & 15) - (king & 15), (king & 15) - (squares & 15));
    add_by_piece(slot::near_king - 5, near_king_firsts, ranks + files + (Bytes((king & 15) == 7) & 72),
                 Bytes(ops::SignedBytes(squares) < 16));
  }

  // Who attacks and who defends each of our pieces.
  YUEQI_TARGET void add_threats() {
    const Bytes attackers = (pieces_.in(theirs(&AttackMap::by_small) | theirs(&AttackMap::by_king)) & 24) +
                            (pieces_.in(theirs(Kind::cannon)) & 12) + (pieces_.in(theirs(Kind::rook)) & 6) +
                            (pieces_.in(theirs(Kind::knight)) & 3);
    add_by_piece(slot::threats, threat_firsts,
                 attackers - pieces_.in(ours(&AttackMap::all)) - pieces_.in(ours(&AttackMap::twice)),
                 Bytes(attackers == 0));
  }

  // Each major piece's safe moves, and each kind's checks.
  YUEQI_TARGET void add_majors() {
    const std::array checking{checking_points(position_, position_.king(~first)),
                              checking_points(position_, position_.king(first))};
    const Words enemies = theirs(&AttackMap::occupied);
    const Words attacked = theirs(&AttackMap::all);
    const Words by_king = theirs(&AttackMap::by_king);
    Words safe_moves[2]{};
    Words checks{};
#pragma GCC unroll 3
    for (int number = 0; number < 3; ++number) {
      const auto kind = Kind(index(Kind::knight) + number);
      // A knight or rook is itself one of those that reach its destination; a sliding cannon is not.
      const Words defended = ours(kind == Kind::cannon ? &AttackMap::all : &AttackMap::twice);
      const Words unsafe =
          per_side([&](Side us) { return maps_[index(~us)].by_less_than(kind); }) | (attacked & ~defended);
      Words reached{};
#pragma GCC unroll 2
      for (int major = 2 * number; major < 2 * number + 2; ++major) {
        Words moves = per_side([&](Side us) { return maps_[index(us)].by_major[major]; });
        if (kind == Kind::cannon) {
          moves = (moves & enemies) |
                  (per_side([&](Side us) { return maps_[index(us)].cannon_slides[major % 2]; }) & ~enemies);
        }
        moves &= ~ours(&AttackMap::occupied);
        safe_moves[major / 4] |= ops::bit_counts(moves & ~unsafe) << 16 * (major % 4);
        reached |= moves;
      }
      const Words checked_from = reached & ops::joined(checking[0][number], checking[1][number]);
      const Words answered = (attacked & ~by_king) | theirs(&AttackMap::twice) | (by_king & ~defended);
      checks |= (ops::bit_counts(checked_from & answered) | ops::bit_counts(checked_from & ~answered) << 8)
                << 16 * number;
    }

    constexpr std::uint16_t if_loose = family::loose_moves - family::safe_moves;
    const Bytes majors = each(BlockBytes{5, 5, 6, 6, 7, 7, 8, 8, 9, 9, 10, 10});
    const auto is_gone = Ushorts(ops::look_up(Bytes(squares_ == 0), majors));
    const auto is_attacked = Ushorts(ops::look_up(pieces_.in(attacked), majors));
    const auto is_defended = Ushorts(ops::look_up(pieces_.in(ours(&AttackMap::all)), majors));
    add(slot::safe_moves, each(BlockShorts{0, 0, 36, 36, 72, 72} + family::safe_moves) + (is_gone & no_feature) +
                              (~is_defended & if_loose) + (is_attacked & 18) +
                              Ushorts(ops::word_sums(safe_moves[0], safe_moves[1])));
    add(slot::checks, each(BlockShorts{0, 9, 18} + family::checks) +
                          combined(least_of(Bytes(ops::word_sums(checks, checks)), Bytes{} + 2), 3));
  }

  // Each short of `lanes` is a nearer and a farther square. Gives what stands on both, in one number.
  YUEQI_TARGET Ushorts occupant_pairs(const PointLanes& lanes) const {
    Bytes found = lanes.in(theirs(&AttackMap::occupied)) & kind_count;
#pragma GCC unroll 3
    for (int bit = 0; bit < 3; ++bit) {
      const Bitboard set = maps_[0].kind_bits[bit] | maps_[1].kind_bits[bit];
      found += lanes.in(ops::joined(set, set)) & (Bytes{} + 1) << bit;
    }
    return combined(found, occupants);
  }

  // The rooks' four lines, and then the cannons'.
  YUEQI_TARGET void add_slider_lines() {
#pragma GCC unroll 2
    for (int cannons = 0; cannons < 2; ++cannons) {
      const auto hits = Bytes(per_side([&](Side us) {
        return both_sights(maps_[index(us)].sights[2 * cannons], maps_[index(us)].sights[2 * cannons + 1]);
      }));
      // Sideways twice, ahead and back.
      const auto order = Bytes(per_side([](Side us) {
        return us == Side::red ? BlockBytes{0, 2, 1, 3, 4, 6, 5, 7, 8, 10, 9, 11, 12, 14, 13, 15}
                               : BlockBytes{0, 2, 1, 3, 5, 7, 4, 6, 8, 10, 9, 11, 13, 15, 12, 14};
      }));
      const BlockShorts bearings =
          cannons == 0 ? BlockShorts{0, 0, 1, 2, 0, 0, 1, 2} : BlockShorts{3, 3, 4, 5, 3, 3, 4, 5};
      const Ushorts is_gone = Ushorts(hits) == 0;
      add(slot::slider_lines + 8 * cannons, each(bearings * family::pairs + family::slider_lines) +
                                                (is_gone & no_feature) +
                                                occupant_pairs(PointLanes(ops::look_up(hits, order))));
    }
  }

  // The first three pieces on our king's lines sideways and ahead, its flights and its palace.
  YUEQI_TARGET void add_king() {
    const auto hits = Bytes(per_side([&](Side us) { return king_sights(position_, us); }));
    const auto order = Bytes(per_side([](Side us) {
      return us == Side::red ? BlockBytes{0, 2, 1, 3, 4, 6, 2, 10, 3, 11, 6, 14}
                             : BlockBytes{0, 2, 1, 3, 5, 7, 2, 10, 3, 11, 7, 15};
    }));
    const Bytes king = ops::look_up(squares_, Bytes{});
    const Bytes is_step = each(BlockBytes(Bitboard{0, 0xFFFFFFFF00000000}));
    const Bytes steps = each(BlockBytes{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 255, 1, 240, 16});
    const PointLanes lanes((ops::look_up(hits, order) & ~is_step) | ((king + steps) & is_step));

    constexpr std::uint16_t pairs = family::pairs;
    const Ushorts central = Ushorts((king & 15) == 7) & each(BlockShorts{2, 2, 2} * pairs);
    add(slot::king_lines,
        each(BlockShorts{0, 0, 1, 4, 4, 5} * pairs + family::king_lines) + central + occupant_pairs(lanes));

    // Outside the palace, or else free or taken by one of ours, and attacked or not.
    const auto flights = Words(lanes.in(ours(&AttackMap::by_king)) &
                               (1 + (lanes.in(ours(&AttackMap::occupied)) & 2) - lanes.in(theirs(&AttackMap::all))));
    for (int block = 0; block < ops::blocks; ++block) {
      const Side us = block == 0 ? first : ~first;
      const auto states = static_cast<std::uint32_t>(ops::block_of(flights, block)[1] >> 32);
      slot_of(us, slot::king_safety)[0] = 2 * flights_feature(states, us) + index(us);
      slot_of(us, slot::king_safety)[1] = 2 * palace_feature(position_, maps_[index(~us)], us) + index(us);
    }
  }

  const Position& position_;
  const AttackMaps& maps_;
  ThreatSlots& slots_;
  Bytes squares_;  // by piece number
  PointLanes pieces_;
};

[[gnu::flatten]] YUEQI_TARGET void fill_slots(const Position& __restrict position, AttackMaps& __restrict maps,
                                              ThreatSlots& __restrict slots) {
  maps[0].survey(position, Side::red);
  maps[1].survey(position, Side::black);
  Finder<Side::red>(position, maps, slots).find_all();
  if constexpr (ops::blocks == 1) Finder<Side::black>(position, maps, slots).find_all();
}

#undef YUEQI_TARGET
