#include <doctest/doctest.h>

#include <array>
#include <optional>

#include "engine/base/random.h"
#include "engine/xiangqi/rules/labels.h"
#include "tests/engine/xiangqi/rules/played.h"
#include "tests/support/random_games.h"

using namespace yueqi;
using namespace yueqi::xiangqi;
using namespace yueqi::testing;

namespace {

constexpr Rules chinese{RepetitionRule::chinese};
constexpr Rules sky{RepetitionRule::sky};
constexpr Rules allow_chase{RepetitionRule::allow_chase};

Label last_label(std::string_view fen, std::string_view moves, Scrutiny scrutiny = Scrutiny::full) {
  const Game game = played(fen, moves);
  return Labeller(game).label(scrutiny).label;
}

// Two random moves and their reversals, played twice over; nothing if that is not legal.
std::optional<Game> random_loop(const Position& position, Random& random) {
  Game game(Fen{position});
  for (int ply = 0; ply < 8; ++ply) {
    const MoveList moves = legal_moves(game.position());
    if (moves.empty()) return std::nullopt;
    const Move move =
        ply < 2 ? moves[random.below(moves.size())] : Move(game.ply(1).move.to(), game.ply(1).move.from());
    if (!moves.contains(move) || !game.position().is_empty(move.to())) return std::nullopt;
    game.make(move);
  }
  return game;
}

}  // namespace

TEST_CASE("perpetual check loses under every rule set") {
  const Game game = played("3k5/R8/9/9/9/9/9/9/9/5K3 w", "a8a9 d9d8 a9a8 d8d9", 2);
  for (const Rules& rules : {chinese, sky, allow_chase}) CHECK(verdict(game, rules) == "0-1 Red checks on every move");
}

TEST_CASE("only AllowChase allows the perpetual chase of one piece") {
  const Game game = played("3k5/9/1c7/9/9/9/R8/9/9/5K3 w", "a3b3 b7a7 b3a3 a7b7", 2);
  CHECK(verdict(game, chinese) == "0-1 Red chases the cannon on b7 on every move");
  CHECK(verdict(game, sky) == "0-1 Red chases on every move, and would chase the cannon on b7 more than 6 times");
  CHECK(verdict(game, allow_chase) == "1/2-1/2 third repetition, and neither side checks throughout");
}

TEST_CASE("both mainland rule sets forbid checks mixed with chases") {
  const Game game = played("3k5/9/9/9/nR7/9/9/9/9/5K3 w", "b5b9 d9d8 b9b5 d8d9", 2);
  CHECK(verdict(game).starts_with("1/2-1/2"));
  CHECK(verdict(game, chinese) == "0-1 Red checks or chases on every move");
  CHECK(verdict(game, sky) == "0-1 Red checks or chases on every move");
}

TEST_CASE("only ChineseRule forbids mate threats, and chasing two pieces in turn") {
  const Game two_victims = played("3k5/9/1c5c1/9/9/9/1R7/9/9/5K3 w", "b3h3 d9d8 h3b3 d8d9", 2);
  CHECK(verdict(two_victims, chinese) == "0-1 Red chases one piece or another on every move");
  CHECK(verdict(two_victims, sky) ==
        "1/2-1/2 third repetition, and neither side would ever pass a cap on checks or chases");
  const Game threats = played("2bk5/9/9/9/9/9/4p4/8r/5K3/9 b", "e3f3 f1e1 f3e3 e1f1", 2);
  CHECK(verdict(threats, chinese) == "1-0 Black threatens mate on every move");
  CHECK(verdict(threats, sky).starts_with("1/2-1/2"));
  CHECK(verdict(played("9/9/r3k4/9/9/9/9/9/3K5/9 b", "a7a1 d1d2 a1a7 d2d1", 2), chinese) ==
        "1-0 Black checks or threatens mate on every move");
}

TEST_CASE("ChineseRule draws when neither side forces throughout, or both do") {
  CHECK(verdict(played(start_fen, "b0c2 b9c7 c2b0 c7b9", 2), chinese) ==
        "1/2-1/2 third repetition, and neither side checks, threatens mate or chases throughout");
  CHECK(verdict(played("9/9/1N1k3c1/1r7/9/R8/n8/9/9/4K4 b", "b6d6 a4a8 d6b6 a8a4", 2), chinese) ==
        "1/2-1/2 third repetition, and both sides offend alike: each checks, threatens mate or chases on every move");
}

TEST_CASE("a chase is a new threat to win material") {
  CHECK(last_label("3aka3/9/1c7/9/9/9/R8/9/9/3K5 w", "a3b3") == Label::chase);
  // The cannon is guarded; it was attacked before; the rooks are an offer to exchange; a pawn may chase.
  CHECK(last_label("3aka3/9/1c6r/9/9/9/R8/9/9/3K5 w", "a3b3") == Label::idle);
  CHECK(last_label("3aka3/9/1c7/9/9/9/1R7/9/9/3K5 w", "b3b4") == Label::idle);
  CHECK(last_label("3aka3/9/1r7/9/9/9/R8/9/9/3K5 w", "a3b3") == Label::idle);
  CHECK(last_label("3aka3/9/1c7/P8/9/9/9/9/9/3K5 w", "a6b6") == Label::idle);
  // A pawn counts once it has crossed the river.
  CHECK(last_label("3aka3/9/9/2p6/9/9/9/R8/9/3K5 w", "a2c2") == Label::idle);
  CHECK(last_label("3aka3/9/9/9/9/2p6/9/R8/9/3K5 w", "a2c2") == Label::chase);
  // Knight takes cannon, rook takes knight, rook takes rook.
  CHECK(last_label("3aka3/9/1c6r/9/9/9/1R1N5/9/9/5K3 w", "d3c5") == Label::joint_chase);
}

TEST_CASE("only a full look sees a gain by checks, or that a capture would be mated") {
  // The rook gets out from behind its pawn, and threatens to check on the rank of the loose knight.
  constexpr std::string_view skewer = "3a1a3/4k3n/9/9/9/9/P8/9/9/R2K5 w";
  CHECK(last_label(skewer, "a0b0") == Label::chase);
  CHECK(last_label(skewer, "a0b0", Scrutiny::quick) == Label::idle);
  // Once the rook has left its rank for the cannon, it cannot block a mate on the king's file.
  constexpr std::string_view tied = "4k4/1c7/9/7r1/9/9/R8/9/9/3K5 w";
  CHECK(last_label(tied, "a3b3") == Label::idle);
  CHECK(last_label(tied, "a3b3", Scrutiny::quick) == Label::chase);
}

TEST_CASE("SkyRule ends a run that passes its cap, with no repetition") {
  // The cannon flees along its rank, and the rook follows.
  constexpr std::string_view fen = "4k4/9/1c7/9/9/9/R8/9/9/3K5 w";
  constexpr std::string_view six_chases = "a3b3 b7c7 b3c3 c7g7 c3g3 g7h7 g3h3 h7i7 h3i3 i7a7 i3a3 a7c7";
  Game game = played(fen, six_chases);
  CHECK(verdict(game, sky) == "* Red is to move");
  game.make(parse_move("a3c3").value());
  CHECK(verdict(game, sky) == "0-1 Red chases the cannon on c7 more than 6 times in a row");
  CHECK(judge(game, sky, Scope::of_search(1)).winner == Side::black);
  CHECK(verdict(game, chinese) == "* Black is to move");

  Game checks = played("3k5/9/9/9/9/9/9/9/R8/5K3 w", "a1a9 d9d8 a9a8 d8d7 a8a7 d7d8 a7a8 d8d9 a8a9 d9d8 a9a8 d8d7");
  CHECK(verdict(checks, sky) == "* Red is to move");
  checks.make(parse_move("a8a7").value());
  CHECK(verdict(checks, sky) == "0-1 Red checks more than 6 times in a row");
  CHECK(judge(checks, sky, Scope::of_search(13)).winner == Side::black);
}

TEST_CASE("rulings are the same in the mirror and with the colours swapped") {
  Random random(3);
  std::array<int, repetition_rule_names.size()> decisive{};
  visit_random_games(5, 6, 200, [&](const Game& reached) {
    const auto game = random_loop(reached.position(), random);
    if (!game) return;
    INFO(reached.fen(), " ", to_text(game->ply(7).move), " ", to_text(game->ply(6).move));
    const std::string by_checks = result_in_form(*game, 0, RepetitionRule::allow_chase);
    const int form = 1 + static_cast<int>(random.below(3));
    for (std::size_t row = 0; row < decisive.size(); ++row) {
      const auto rule = static_cast<RepetitionRule>(row);
      const std::string result = result_in_form(*game, 0, rule);
      CHECK(result_in_form(*game, form, rule) == result);
      if (by_checks != "draw") CHECK(result == by_checks);
      decisive[row] += result != "draw";
    }
  });
  for (const int count : decisive) CHECK(count > 0);
}
