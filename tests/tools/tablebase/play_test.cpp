// Games played out by the tables and judged by the referee.
#include <doctest/doctest.h>

#include "engine/xiangqi/board/move_text.h"
#include "engine/xiangqi/tablebase/offences.h"
#include "tests/tools/tablebase/small_tables.h"

using namespace yueqi;
using namespace yueqi::xiangqi;
using namespace yueqi::xiangqi::tablebase;
using namespace yueqi::testing;

namespace {

// The hero takes any best move. The other side takes any that keeps its result, and mostly a check or a chase.
Outcome play_out(const Tablebases& tablebases, Game& game, const Rules& rules, Side hero, Random& random) {
  while (!judge(game, rules).is_over()) {
    std::vector<TableMove> moves = tablebases.rank_moves(game, rules);
    REQUIRE(!moves.empty());
    const bool is_hero = game.position().side_to_move() == hero;
    std::erase_if(moves, [&, result = moves[0].result](const TableMove& move) {
      return is_hero ? !move.best : move.result != result;
    });
    random.shuffle(moves);
    auto chosen = std::ranges::find_if(moves, [&](const TableMove& move) {
      return game.position().is_empty(move.move.to()) && checks_or_chases(game.position(), move.move);
    });
    if (chosen == moves.end() || random.below(8) == 0) chosen = moves.begin();
    game.make(chosen->move);
  }
  return judge(game, rules);
}

template <typename Wanted>
Position position_where(const Tablebases& tablebases, const char* material, Random& random, const Wanted& wanted) {
  const Layout layout(Material::parse(material));
  while (true) {
    const Position position = random_position(layout, random);
    if (wanted(tablebases.probe(position, RepetitionRule::asian).value())) return position;
  }
}

}  // namespace

TEST_CASE("best moves mate in the stated number of plies") {
  Random random(1);
  for (const char* material : {"KN-KA", "KCA-KA", "KPP-K", "KR-KAA"}) {
    Game game(
        Fen{position_where(small_tables(), material, random, [](const TableProbe& probe) { return probe.dtm > 12; })});
    INFO(game.fen());
    const int dtm = small_tables().probe(game.position(), RepetitionRule::asian).value().dtm;
    while (!judge(game).is_over()) game.make(small_tables().rank_moves(game, {}).at(0).move);
    CHECK(judge(game).is_mate());
    CHECK(game.length() == dtm);
  }
}

TEST_CASE("a win is kept when the capture comes on the last ply before the limit, and is gone a ply later") {
  Random random(2);
  for (int trial = 0; trial < 5; ++trial) {
    const Position position = position_where(small_tables(), "KN-KA", random, [](const TableProbe& probe) {
      return probe.result == TableResult::win && probe.dtc > 8 && probe.dtm > probe.dtc + 4;
    });
    const TableProbe probe = small_tables().probe(position, RepetitionRule::asian).value();
    Game game(Fen{position, 100 - probe.dtc});
    INFO(game.fen());
    CHECK(small_tables().rank_moves(game, {}).at(0).result == TableResult::win);
    CHECK(play_out(small_tables(), game, {}, position.side_to_move(), random).winner == position.side_to_move());

    const Game late(Fen{position, 101 - probe.dtc});
    CHECK(small_tables().rank_moves(late, {}).at(0).result == TableResult::draw);
    CHECK(small_tables().rank_moves(late, {.no_capture_ply_limit = 0}).at(0).result == TableResult::win);
  }
}

TEST_CASE("wins by the repetition rule are won against checks and chases, and draws are held") {
  Random random(3);
  for (int trial = 0; trial < 12; ++trial) {
    const bool drawn = trial % 4 == 0;
    Game game(Fen{position_where(small_tables(), "KR-KN", random, [&](const TableProbe& probe) {
      return drawn ? probe.result == TableResult::draw : probe.by_rule && probe.result == TableResult::win;
    })});
    INFO(game.fen());
    const Side hero = game.position().side_to_move();
    const Outcome outcome = play_out(small_tables(), game, {}, hero, random);
    CHECK((drawn ? outcome.winner != ~hero : outcome.winner == hero));
  }
}

TEST_CASE("the winner steps round a third repetition") {
  const std::vector<std::string> moves{"f7e7", "d9d8", "e7f7", "d8d9", "f7e7", "d9d8", "e7f7", "d8d9"};
  Game game("3k5/9/5R3/9/9/9/9/9/9/5K3 w", moves);
  game.unmake();
  game.unmake();
  int repetitions = 0;
  for (const TableMove& move : small_tables().rank_moves(game, {})) {
    if (to_text(move.move) != "e7f7") continue;
    ++repetitions;
    CHECK(move.probe.value().result == TableResult::win);
    CHECK(move.result == TableResult::draw);
    CHECK(!move.best);
  }
  CHECK(repetitions == 1);
  CHECK(small_tables().rank_moves(game, {}).at(0).result == TableResult::win);
}

TEST_CASE("under another rule set a table answers only where the rule cannot matter") {
  Random random(4);
  const auto answers = [&](const Tablebases& tablebases, const char* material, TableResult result) {
    const Position position =
        position_where(tablebases, material, random, [&](const TableProbe& probe) { return probe.result == result; });
    return tablebases.probe(position, RepetitionRule::computer).has_value();
  };
  CHECK(answers(small_tables(), "KN-KA", TableResult::draw));
  CHECK(!answers(small_tables(), "KR-KN", TableResult::win));

  const ScratchFolder folder;
  generate({{"KP-KP"}, path_text(folder.path())});
  const Tablebases pawns(path_text(folder.path()));
  CHECK(answers(pawns, "KP-KP", TableResult::win));
  CHECK(!answers(pawns, "KP-KP", TableResult::draw));
}
