#include "tools/train/datagen/made_positions.h"

#include "engine/xiangqi/board/attacks.h"

namespace yueqi::training {
namespace {

using namespace xiangqi;

constexpr PieceSet any_rook = set_of(Kind::rook);
constexpr PieceSet any_minor = set_of(Kind::knight) | set_of(Kind::cannon);
constexpr PieceSet small_pieces = set_of(Kind::advisor) | set_of(Kind::bishop) | set_of(Kind::pawn);

bool is_playable(const Position& position) { return checkers_of(position, ~position.side_to_move()) == 0; }

bool anywhere(Side /*side*/, Square /*square*/) { return true; }
bool at_the_palace(Side side, Square square) {
  return rank_for(side, square) >= 6 && std::abs(file_of(square) - 4) <= 2;
}

// Does nothing if the side has all its pieces of that kind.
void put_at_random(Position& position, Side side, Kind kind, Random& random, bool (*fits)(Side, Square) = anywhere) {
  const int placed = count_of(position.pieces(side, kind));
  while (placed < pieces_of_kind[index(kind)]) {
    const Square square = square_at(static_cast<int>(random.below(point_count)));
    if (position.is_empty(square) && may_stand_on(side, kind, square) && fits(side, square)) {
      return position.put(make_piece(side, kind, placed), square);
    }
  }
}

// Both kings, and for each kind of guard as many as `count` says.
template <typename Count>
Position random_palaces(Random& random, const Count& count) {
  Position position;
  for (const Side side : both_sides) {
    put_at_random(position, side, Kind::king, random);
    for (const Kind guard : {Kind::advisor, Kind::bishop}) {
      for (auto left = count(); left > 0; --left) put_at_random(position, side, guard, random);
    }
  }
  if (random.below(2) == 0) position.pass();
  return position;
}

// Returns false if there are too few.
bool lift_at_random(Position& position, PieceSet among, int count, Random& random) {
  for (; count > 0; --count) {
    PieceSet left = position.pieces() & among;
    if (left == 0) return false;
    for (auto skipped = random.below(count_of(left)); skipped > 0; --skipped) pop_piece(left);
    position.lift(pop_piece(left));
  }
  return true;
}

void exchange_at_random(Position& position, Random& random) {
  struct Exchange {
    PieceSet given;
    PieceSet won;
    int count;  // of those won
  };
  constexpr Exchange rook{any_rook, any_rook, 1};
  constexpr Exchange minor{any_minor, any_minor, 1};
  constexpr std::array exchanges{rook,
                                 rook,
                                 rook,
                                 rook,
                                 minor,
                                 minor,
                                 minor,
                                 minor,
                                 minor,
                                 minor,
                                 Exchange{any_rook, any_minor, 2},
                                 Exchange{any_minor, small_pieces, 3}};
  const Exchange& exchange = exchanges[random.below(exchanges.size())];
  const Side giver = both_sides[random.below(2)];
  Position after = position;
  if (lift_at_random(after, exchange.given & set_of(giver), 1, random) &&
      lift_at_random(after, exchange.won & set_of(~giver), exchange.count, random) && is_playable(after)) {
    position = after;
  }
}

}  // namespace

Position random_ending(Random& random) {
  constexpr std::array attackers{Kind::rook, Kind::knight, Kind::cannon, Kind::pawn, Kind::pawn};
  while (true) {
    Position position = random_palaces(random, [&] { return random.below(3); });
    const std::uint64_t strength = 1 + random.below(3);
    for (const Side side : both_sides) {
      for (auto count = side == Side::red ? strength : random.below(strength + 1); count > 0; --count) {
        put_at_random(position, side, attackers[random.below(attackers.size())], random);
      }
    }
    if (is_playable(position)) return position;
  }
}

Position sharp_ending(Random& random) {
  constexpr std::array majors{Kind::rook, Kind::rook, Kind::knight, Kind::cannon};
  while (true) {
    Position position = random_palaces(random, [&] { return random.below(3) * random.below(2); });
    const std::uint64_t strength = random.below(3);
    for (const Side side : both_sides) {
      for (auto count = 1 + random.below(3); count > 0; --count) {
        put_at_random(position, side, Kind::pawn, random, at_the_palace);
      }
      for (auto count = random.below(3); count > 0; --count) put_at_random(position, side, Kind::pawn, random);
      for (auto count = strength + random.below(2); count > 0; --count) {
        put_at_random(position, side, majors[random.below(majors.size())], random);
      }
    }
    if (is_playable(position)) return position;
  }
}

Position thinned_out(const Position& position, int majors, Random& random) {
  constexpr int most_tries = 40;
  Position thinned = position;
  for (int tries = 0; tries < most_tries && count_of(thinned.pieces() & major_pieces) > majors; ++tries) {
    exchange_at_random(thinned, random);
  }
  if (random.below(2) == 0) return thinned;
  Position barer = thinned;
  for (const Side side : both_sides) {
    lift_at_random(barer, small_pieces & set_of(side), static_cast<int>(random.below(3)), random);
  }
  return is_playable(barer) ? barer : thinned;
}

}  // namespace yueqi::training
