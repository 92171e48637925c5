#include "engine/xiangqi/mate/mate_solver.h"

#include <doctest/doctest.h>

#include "engine/base/random.h"
#include "engine/base/text.h"
#include "engine/xiangqi/board/move_generation.h"
#include "engine/xiangqi/board/move_text.h"
#include "tests/support/errors.h"
#include "tests/support/places.h"

using namespace yueqi;
using namespace yueqi::xiangqi;
using namespace yueqi::testing;
using Status = MateSolution::Status;

namespace {

Game game_of(std::string_view fen, std::string_view moves = "") {
  const auto words = split_words(moves);
  return {fen, std::vector<std::string>(words.begin(), words.end())};
}

// Solves, and replays the line of any mate under the full rules.
MateSolution solved(Game game, MateProblem problem = {}) {
  if (!problem.max_nodes) problem.max_nodes = 300'000;
  const Side attacker = game.position().side_to_move();
  MateSolution solution = solve_mate(game, problem, SearchControl());
  REQUIRE(solution.line.empty() == (solution.status != Status::mate));
  for (const Move move : solution.line) {
    REQUIRE_FALSE(judge(game, problem.rules).is_over());
    REQUIRE(is_legal(game.position(), move));
    game.make(move);
    if (problem.checks_only && game.position().side_to_move() != attacker) REQUIRE(game.in_check());
  }
  if (solution.status == Status::mate) {
    REQUIRE_FALSE(has_legal_move(game.position()));
    REQUIRE(judge(game, problem.rules).winner == attacker);
  }
  return solution;
}

// Plain minimax, to compare with.
bool mates_within(Position position, int moves, bool checks_only) {
  if (moves == 0) return false;
  return std::ranges::any_of(legal_moves(position), [&](Move attack) {
    if (checks_only && !gives_check(position, attack)) return false;
    Position attacked = position;
    attacked.make(attack);
    return std::ranges::all_of(legal_moves(attacked), [&](Move defence) {
      Position defended = attacked;
      defended.make(defence);
      return mates_within(defended, moves - 1, checks_only);
    });
  });
}

// The two kings and the given pieces, on random points, with Red to move.
Position scattered(std::string_view letters, Random& random) {
  for (;;) {
    Setup setup;
    for (const char letter : "Kk" + std::string(letters)) {
      const Setup::Occupant piece = parse_piece_letter(letter).value();
      Square square = Square::none;
      while (!may_stand_on(piece.side, piece.kind, square) || setup[square]) {
        square = square_at(static_cast<int>(random.below(point_count)));
      }
      setup[square] = piece;
    }
    if (error_of([&] { build_position(setup); }) == "no error") return build_position(setup);
  }
}

void compare_with_minimax(const Position& position, int moves, bool checks_only) {
  INFO(to_fen(position));
  const MateSolution solution = solved(Game(Fen{position}), {.max_moves = moves, .checks_only = checks_only});
  REQUIRE(solution.status != Status::unknown);
  if (solution.status == Status::no_mate) {
    CHECK_FALSE(mates_within(position, moves, checks_only));
    return;
  }
  CHECK(solution.shortest);
  // Each defence in the line holds out for as long as the line says.
  Position later = position;
  for (int played = 0; played < solution.moves(); ++played) {
    CHECK(mates_within(later, solution.moves() - played, checks_only));
    CHECK_FALSE(mates_within(later, solution.moves() - played - 1, checks_only));
    if (played + 1 == solution.moves()) break;
    later.make(solution.line[2 * played]);
    later.make(solution.line[2 * played + 1]);
  }
}

constexpr std::string_view lone_rook = "3k5/9/9/9/9/9/9/9/R8/4K4 w";

}  // namespace

TEST_CASE("the solver agrees with minimax on random endings") {
  Random random(7);
  for (int round = 0; round < 40; ++round) {
    compare_with_minimax(scattered("RNCPaabn", random), 4, true);
    compare_with_minimax(scattered("RNPap", random), 2, false);
  }
}

TEST_CASE("a refutation without a bound is never undone by a bounded search, even in a small table") {
  Random random(11);
  int refuted = 0;
  int mated = 0;
  for (int round = 0; round < 100; ++round) {
    const Game game(Fen{scattered("RNCaabbr", random)});
    INFO(game.fen());
    const Status open = solved(game, {.checks_only = true, .megabytes = 1, .max_nodes = 20'000}).status;
    const Status bounded = solved(game, {.max_moves = 12, .checks_only = true, .max_nodes = 20'000}).status;
    if (open == Status::no_mate) CHECK(bounded != Status::mate);
    refuted += open == Status::no_mate;
    mated += open == Status::mate;
  }
  CHECK(refuted > 50);
  CHECK(mated > 3);
}

TEST_CASE("endless checks are no mate") {
  CHECK(solved(game_of("4k4/8R/9/9/9/9/9/9/9/rrBA1K3 w"), {.checks_only = true}).status == Status::no_mate);
  CHECK(solved(Game(), {.checks_only = true}).status == Status::no_mate);
}

TEST_CASE("endless checks are no defence") {
  const Game game = game_of("4k4/3P1P3/4P4/9/9/9/9/9/9/r2K5 w");
  const MateSolution solution = solved(game);
  REQUIRE(solution.status == Status::mate);
  CHECK(solution.shortest);
  CHECK_FALSE(mates_within(game.position(), solution.moves(), false));
}

TEST_CASE("endless checks are no defence under any rule set") {
  const Game game = game_of("4k4/3P1P3/4P4/9/9/9/9/9/9/r2K5 w");
  for (const RepetitionRule rule : {RepetitionRule::chinese, RepetitionRule::sky, RepetitionRule::allow_chase}) {
    INFO(names_of(rule).option);
    const MateSolution solution =
        solve_mate(game, {.rules = {rule}, .shorten = false, .max_nodes = 300'000}, SearchControl());
    CHECK(solution.status == Status::mate);
  }
}

TEST_CASE("under SkyRule a mate may not start with a rook's seventh check in a row") {
  const Game game =
      game_of("3k5/9/9/9/9/9/9/9/R8/4K4 w", "a1a9 d9d8 a9a8 d8d7 a8a7 d7d8 a7a8 d8d9 a8a9 d9d8 a9a8 d8d7");
  MateProblem problem{.root_moves = {parse_move("a8a7").value()}};
  CHECK(solved(game, problem).status == Status::mate);
  problem.rules.repetition = RepetitionRule::sky;
  CHECK(solved(game, problem).status == Status::no_mate);
  problem.root_moves.clear();
  CHECK(solved(game, problem).status == Status::mate);
}

TEST_CASE("under SkyRule the solver agrees with minimax on short mates") {
  Random random(13);
  for (int round = 0; round < 20; ++round) {
    const Position position = scattered("RNCPaabn", random);
    INFO(to_fen(position));
    const MateProblem problem{.rules = {RepetitionRule::sky}, .max_moves = 3, .checks_only = true};
    CHECK((solved(Game(Fen{position}), problem).status == Status::mate) == mates_within(position, 3, true));
  }
}

TEST_CASE("a drawn ending is refuted with quiet moves allowed") {
  CHECK(solved(game_of("P3k4/9/9/9/9/9/9/9/9/3K5 w")).status == Status::no_mate);
  CHECK(solved(game_of("3k5/9/9/9/9/9/9/9/4A4/4K4 w")).status == Status::no_mate);
}

TEST_CASE("quiet moves and stalemate count unless only checks are allowed") {
  const Game pawn = game_of("3k5/9/9/4P4/9/9/9/9/9/4K4 w");
  CHECK(solved(pawn, {.checks_only = true}).status == Status::no_mate);
  const MateSolution solution = solved(pawn);
  CHECK(solution.shortest);
  CHECK(mates_within(pawn.position(), solution.moves(), false));
  CHECK_FALSE(mates_within(pawn.position(), solution.moves() - 1, false));
}

TEST_CASE("root moves and the bound on the length are kept to") {
  const Game game = game_of(lone_rook);
  CHECK(solved(game).moves() == 1);
  MateProblem problem{.root_moves = {parse_move("a1a2").value()}};
  const MateSolution slower = solved(game, problem);
  CHECK(slower.moves() == 2);
  CHECK(to_text(slower.line[0]) == "a1a2");
  problem.max_moves = 1;
  CHECK(solved(game, problem).status == Status::no_mate);
}

TEST_CASE("a mate must come before the no-capture limit") {
  const MateProblem problem{.root_moves = {parse_move("a1a2").value()}};
  CHECK(solved(game_of("3k5/9/9/9/9/9/9/9/R8/4K4 w - - 97 60"), problem).moves() == 2);
  CHECK(solved(game_of("3k5/9/9/9/9/9/9/9/R8/4K4 w - - 98 60"), problem).status == Status::no_mate);
  CHECK(solved(game_of("3k5/9/9/9/9/9/9/9/R8/4K4 w - - 99 60")).moves() == 1);
}

TEST_CASE("a mate may not pass through a third repetition") {
  const Game game = game_of("3k5/9/9/9/9/9/9/R8/9/4K4 b", "d9d8 a2a1 d8d9 a1a2 d9d8 a2a1 d8d9");
  CHECK(solved(game, {.root_moves = {parse_move("a1a2").value()}}).status == Status::no_mate);
  CHECK(solved(game, {.root_moves = {parse_move("a1a3").value()}}).moves() == 2);
}

TEST_CASE("limits and a stop give up without a verdict") {
  const MateSolution limited = solved(Game(), {.max_nodes = 500});
  CHECK(limited.status == Status::unknown);
  CHECK(limited.nodes == 500);
  CHECK(solve_mate(Game(), {.max_time = Milliseconds(0)}, SearchControl()).status == Status::unknown);
  SearchControl stopped;
  stopped.stop();
  CHECK(solve_mate(Game(), {}, stopped).status == Status::unknown);
}

TEST_CASE("published all-checks problems" * doctest::skip(!has_public_data())) {
  int problems = 0;
  int mates = 0;
  for (auto& row : read_table(public_data("xiangqi/puzzles.tsv"))) {
    if (row["all_checks"] != "yes") continue;
    INFO(row["fen"]);
    const Game game = game_of(row["fen"]);
    const MateSolution solution = solved(game, {.checks_only = true});
    ++problems;
    mates += solution.status == Status::mate;
    // Some published lines take a weak defence for granted.
    if (solution.status != Status::mate) CHECK_FALSE(mates_within(game.position(), 7, true));
    if (solution.status == Status::mate && solution.moves() <= 4) compare_with_minimax(game.position(), 4, true);
  }
  CHECK(problems > 0);
  CHECK(100 * mates >= 99 * problems);
}
