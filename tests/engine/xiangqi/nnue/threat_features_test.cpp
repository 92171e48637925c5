#include "engine/xiangqi/nnue/threat_features.h"

#include <doctest/doctest.h>

#include <algorithm>

#include "engine/xiangqi/board/attack_map.h"
#include "engine/xiangqi/board/setup.h"
#include "tests/support/random_games.h"

using namespace yueqi;
using namespace yueqi::xiangqi;
using namespace yueqi::testing;

namespace {

// Networks depend on these numbers.
constexpr int first_prospect = first_located_threat + 3750;
constexpr int first_fork = first_prospect + 192;

// The feature in the first located slot of Red's piece on that point.
int located_feature(std::string_view fen, int file, int rank) {
  const Position position = parse_fen(fen).position;
  ThreatSlots slots;
  AttackMaps maps;
  threat_finder(ThreatSet::located, best_instructions())(position, maps, slots);
  return slots.rows[2 * ThreatSlots::per_side + index(position.at(make_square(file, rank))) - 16] / 2;
}

// As the side to move sees them.
std::vector<int> sorted_rows(const Position& position, ThreatSet set) {
  ThreatSlots slots;
  AttackMaps maps;
  threat_finder(set, best_instructions())(position, maps, slots);
  std::vector<int> rows;
  for (const int row : slots.rows) {
    if (row != ThreatSlots::empty) rows.push_back(row ^ index(position.side_to_move()));
  }
  std::ranges::sort(rows);
  return rows;
}

}  // namespace

TEST_CASE("a side's attack map agrees with the rules on who attacks each piece") {
  int mistakes = 0;
  int attacked = 0;
  visit_random_games(11, 6, 120, [&](const Game& game) {
    const Position& position = game.position();
    for (const Side side : both_sides) {
      AttackMap reach;
      reach.survey(position, side);
      for (PieceSet left = position.pieces(); left != 0;) {
        const Square square = position.square_of(pop_piece(left));
        const PieceSet attackers = attackers_of(position, square) & set_of(side);
        attacked += attackers != 0;
        mistakes += contains(reach.all, square) != (attackers != 0);
        mistakes += contains(reach.twice, square) != (count_of(attackers) > 1);
        for (const Kind kind : {Kind::knight, Kind::rook, Kind::cannon}) {
          mistakes += contains(reach.by(kind), square) != ((attackers & set_of(kind)) != 0);
        }
      }
    }
  });
  CHECK(attacked > 1000);
  CHECK(mistakes == 0);
}

TEST_CASE("a major piece gives check exactly when it stands on a checking point") {
  int checks = 0;
  visit_random_games(12, 10, 120, [&](const Game& game) {
    const Position& position = game.position();
    const Side us = position.side_to_move();
    const auto checking = checking_points(position, position.king(us));
    PieceSet found = 0;
    for (PieceSet left = position.pieces(~us) & major_pieces; left != 0;) {
      const Piece piece = pop_piece(left);
      if (contains(checking[index(kind_of(piece)) - index(Kind::knight)], position.square_of(piece))) {
        found |= set_of(piece);
      }
    }
    checks += found != 0;
    CHECK(found == (checkers_of(position, us) & major_pieces));
  });
  CHECK(checks > 10);
}

TEST_CASE("threat features are in range, and the same mirrored or with the colours swapped") {
  visit_random_games(13, 4, 150, [](const Game& game) {
    for (const auto& [set, end] : {std::pair{ThreatSet::flat, flat_threat_count},
                                   {ThreatSet::layered, threat_count},
                                   {ThreatSet::located, located_threat_end}}) {
      const auto rows = sorted_rows(game.position(), set);
      CHECK(rows.back() < 2 * end);
      CHECK(sorted_rows(mirrored(game.position()), set) == rows);
      CHECK(sorted_rows(flipped(game.position()), set) == rows);
    }
  });
}

TEST_CASE("located features add to the others, and name the points of the attacked pieces and the knights") {
  visit_random_games(14, 4, 150, [](const Game& game) {
    const Position& position = game.position();
    constexpr int folded_points = 50;
    std::vector<int> expected;
    for (PieceSet left = position.pieces() & ~set_of(Kind::king); left != 0;) {
      const Piece piece = pop_piece(left);
      const Side side = side_of(piece);
      const Square square = position.square_of(piece);
      const int point = 5 * rank_for(side, square) + std::min(file_of(square), 8 - file_of(square));
      if (kind_of(piece) == Kind::knight || (attackers_of(position, square) & set_of(~side)) != 0)
        expected.push_back(2 * point + (side != position.side_to_move()));
    }
    std::vector<int> others;
    std::vector<int> found;
    for (const int row : sorted_rows(position, ThreatSet::located)) {
      if (row < 2 * first_located_threat) {
        others.push_back(row);
      } else if (row < 2 * first_prospect) {
        found.push_back((row - 2 * first_located_threat) % (2 * folded_points));
      }
    }
    CHECK(others == sorted_rows(position, ThreatSet::layered));
    CHECK(std::ranges::is_permutation(found, expected));
  });
}

TEST_CASE("a major piece's feature says which kinds could attack it by a safe move") {
  constexpr int undefended_rook = first_prospect + 64;
  const auto attackers = [](std::string_view fen) { return located_feature(fen, 0, 2) - undefended_rook; };
  CHECK(attackers("3k5/9/9/9/9/9/9/R8/9/4K4 w") == 0);
  CHECK(attackers("3k5/9/9/2n6/9/9/9/R8/9/4K4 w") == 1);
  CHECK(attackers("3k5/9/9/2n6/2P6/9/9/R8/9/4K4 w") == 0);  // the knight's leg is blocked
  CHECK(attackers("3k5/8r/9/9/9/9/9/R8/9/4K4 w") == 0);     // the rook would be taken
  CHECK(attackers("3k5/8r/9/9/9/9/9/R8/8r/4K4 w") == 2);
  CHECK(attackers("3k5/9/9/9/9/pp7/9/R8/9/4K4 w") == 0);  // so would the pawn
  CHECK(attackers("3k5/9/9/9/9/p8/1p7/R8/9/4K4 w") == 4);
  CHECK(attackers("c1bk5/2n6/9/9/9/9/9/R8/9/4K4 w") == 8);  // a screen for the cannon
  CHECK(attackers("2rk5/9/9/9/9/9/9/R1C6/9/4K4 w") == 16);  // it is tied to the cannon
}

TEST_CASE("the king's feature counts the other side's threatening moves, and knows a fork") {
  const auto by_knight = [](std::string_view fen) { return (located_feature(fen, 4, 0) - first_fork) / 4; };
  CHECK(by_knight("3k5/9/9/9/9/9/9/C8/9/4K4 w") == 0);
  CHECK(by_knight("3k5/9/9/2n6/9/9/9/C8/9/4K4 w") == 1);
  CHECK(by_knight("3k5/9/9/2n6/9/9/9/2C6/9/4K4 w") == 2);
  CHECK(by_knight("3k5/9/9/9/9/2n6/9/9/1C7/4K4 w") == 3);
}

TEST_CASE("a piece is overloaded when it is attacked while it alone defends an attacked major piece") {
  const auto has_overloaded_rook = [](std::string_view fen) {
    return std::ranges::binary_search(sorted_rows(parse_fen(fen).position, ThreatSet::located),
                                      2 * (first_fork + 16 + 2));
  };
  CHECK(has_overloaded_rook("2rk5/9/9/9/9/1n7/9/R1C6/9/4K4 w"));
  CHECK(!has_overloaded_rook("2rk5/9/9/9/9/9/9/R1C6/9/4K4 w"));
  CHECK(!has_overloaded_rook("2rk5/9/9/9/9/1n7/9/R1C5R/9/4K4 w"));
}
