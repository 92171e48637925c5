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

// As the side to move sees them.
std::vector<int> sorted_rows(const Position& position, Instructions instructions = best_instructions()) {
  ThreatSlots slots;
  AttackMaps maps;
  threat_finder(instructions)(position, maps, slots);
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
        const PieceSet attackers = attackers_of(position, side, square);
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

TEST_CASE("threat features are in range, and the same mirrored, with the colours swapped or by other instructions") {
  visit_random_games(13, 4, 150, [](const Game& game) {
    const auto rows = sorted_rows(game.position());
    CHECK(rows.back() < 2 * threat_count);
    CHECK(sorted_rows(mirrored(game.position())) == rows);
    CHECK(sorted_rows(flipped(game.position())) == rows);
    for (const Instructions instructions : usable_instructions())
      CHECK(sorted_rows(game.position(), instructions) == rows);
  });
}
