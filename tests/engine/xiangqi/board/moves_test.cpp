#include <doctest/doctest.h>

#include "engine/xiangqi/board/move_text.h"
#include "tests/support/errors.h"
#include "tests/support/random_games.h"

using namespace yueqi;
using namespace yueqi::xiangqi;
using namespace yueqi::testing;

TEST_CASE("perft from the start") { CHECK(perft(Game().position(), 3, std::atomic<bool>()) == 79666); }

TEST_CASE("the shortcuts agree with making every move") {
  int wrong = 0;
  int checks = 0;
  visit_random_games(1, 12, 160, [&](const Game& game) {
    Position position = game.position();
    const Side us = position.side_to_move();
    const MoveList generated = legal_moves(position);
    checks += game.in_check();
    wrong += game.in_check() != in_check(position);
    int legal = 0;
    for (PieceSet left = position.pieces(us); left != 0;) {
      const Piece piece = pop_piece(left);
      for (int point = 0; point < point_count; ++point) {
        const Move move(position.square_of(piece), square_at(point));
        const bool possible = is_pseudo_legal(position, move);
        if (belongs_to(position.at(move.to()), ~us))
          wrong += possible != is_in(piece, attackers_of(position, side_of(piece), move.to()));
        if (!possible) continue;
        const bool predicted_check = gives_check(position, move);
        const Piece captured = position.make(move);
        const bool safe = checkers_of(position, us) == 0;
        wrong += safe && predicted_check != in_check(position);
        position.unmake(move, captured);
        wrong += safe != generated.contains(move);
        wrong += safe && game.in_check() && !EvasionFilter(position).may_evade(move);
        legal += safe;
      }
    }
    wrong += legal != generated.size() || position.key() != game.position().key();
  });
  CHECK(checks > 20);
  CHECK(wrong == 0);
}

TEST_CASE("the quiet moves are the pseudo-legal ones to empty points") {
  visit_random_games(9, 6, 200, [](const Game& game) {
    std::vector<int> expected;
    visit_moves<Moves::quiets>(game.position(), game.position().pieces(), [&](Move move, bool possible) {
      if (possible) expected.push_back(move.code());
    });
    const QuietMoves quiets(game.position());
    std::vector<int> found;
    for (const Move move : quiets.all()) found.push_back(move.code());
    CHECK(std::ranges::is_permutation(found, expected));
  });
}

TEST_CASE("FENs, keys, symmetries and move text survive round trips") {
  visit_random_games(2, 4, 120, [](const Game& game) {
    const Position& position = game.position();
    const Game again(parse_fen(game.fen()));
    CHECK(again.fen() == game.fen());
    CHECK(again.position().key() == position.key());
    CHECK(flipped(flipped(mirrored(mirrored(position)))).key() == position.key());
    CHECK(perft(flipped(mirrored(position)), 2, std::atomic<bool>()) == perft(position, 2, std::atomic<bool>()));
    if (const Move move = game.ply().move) {
      for (const int first_rank : {0, 1}) CHECK(parse_move(to_text(move, first_rank), first_rank) == move);
    }
  });
}

TEST_CASE("FENs as clients write them") {
  for (const std::string tail : {"", " w", " r", "/ w - - 0 1", " w 0 1", " w -- 0 1", " w - - 0 0", " w - -"}) {
    CHECK(Game(parse_fen("rheakaehr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RHEAKAEHR" + tail)).fen() == start_fen);
  }
  const auto error_in = [](const char* fen) { return error_of([&] { parse_fen(fen); }); };
  CHECK(contains(error_in("3k5/9/9/9/9/9/9/9/99/4K4"), "rank 1 of the FEN, '99', has 18 files"));
  CHECK(contains(error_in("3k5/9/9/9/9/9/9/9/8Q/4K4"), "no piece or digit"));
  CHECK(contains(error_in("3k5/9/9/9/9/9/9/9/9/4K4 x"), "side to move"));
  CHECK(contains(error_in("3k5/9/9/9/9/9/9/9/9/4K4 w - - -3 1"), "counter"));
  CHECK(error_in("3k5/9/9/9/9/9/1P7/9/9/4K4") == "Red's pawn cannot stand on b3");
  CHECK(error_in("3k5/9/9/9/9/9/9/9/9/B3K4") == "Red's bishop cannot stand on a0");
}

TEST_CASE("an illegal move says why") {
  const auto why = [](std::string_view fen, const char* move) {
    return why_illegal(parse_fen(fen).position, parse_move(move).value()).english();
  };
  CHECK(why(start_fen, "b0d1") == "the knight's leg is blocked on c0");
  CHECK(why(start_fen, "b2b7") == "a cannon captures over exactly one piece");
  CHECK(why(start_fen, "a0a5") == "a piece stands in the rook's way");
  CHECK(why(start_fen, "a9a8") == "the rook on a9 is Black's, and Red is to move");
  CHECK(why("3k5/9/9/9/9/9/9/9/9/4K4", "e0d0") == "the kings would face each other");
  CHECK(why("3k5/4r4/9/9/9/9/9/9/4N4/4K4", "e1c2") == "Red would be in check from the rook on e8");
  CHECK(why(start_fen, "h2e2").empty());
}
