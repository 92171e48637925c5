// Comments, variations, handicaps, puzzles and Chinese commands.
#include <doctest/doctest.h>

#include "engine/base/files.h"
#include "engine/base/random.h"
#include "engine/base/text.h"
#include "tests/tools/play/seat.h"
#include "tools/play/puzzles.h"
#include "vault/records/read.h"

namespace yueqi::play {
namespace {

using testing::contains;

struct Student : testing::Seat {
  std::string study(const std::string& script, const char* variant = "xiangqi") {
    return run(script, {.variant = variant, .local = {.people = "all"}});
  }
  std::string drill(std::string_view file, const std::string& script) {
    write_file_atomically(folder / "puzzles.pgn", file);
    return run(script, {.puzzles = path_text(folder / "puzzles.pgn")});
  }
  Record newest() const { return saved(session.history().names().at(0)); }
  std::string move_text() const {
    const std::string pgn = read_file(session.history().path_of(session.history().names().at(0)), 1 << 20);
    return join(split_words(std::string_view(pgn).substr(pgn.find("\n\n"))));
  }
};

TEST_CASE("comments and nested variations are saved at once, and can be followed after a resume") {
  Student seat;
  seat.study(
      "comment Before {all}\nh2e2\nh9g7\nback\nvariation h7e7 h0g2\ncomment Same\nback\nb0c2\nmain\nnext\ncomment "
      "Solid\n");
  CHECK(seat.move_text() == "{Before ｛all｝} 1. H2-E2 H9-G7 {Solid} (1... H7-E7 2. H0-G2 {Same} (2. B0-C2)) *");
  const std::string text =
      seat.run("back\nvariation 1\nnext\nresign\ncut\ncut\ncut\nmain\nnext\nuncomment\n", {.resume = true});
  for (const char* part : {"Comment: Solid", "Variation 1: h7e7 h0g2", "Variation 1: b0c2", "Comment: Same",
                           "not for a variation", "belongs to the game"})
    CHECK(contains(text, part));
  CHECK(seat.move_text() == "{Before ｛all｝} 1. H2-E2 H9-G7 *");
}

TEST_CASE("a variation from the last move leaves the game, its result and the engine alone") {
  Student seat;
  seat.run("h2e2\nresign\nvariation\nh0g2\ngo\n");
  const Record game = seat.newest();
  CHECK(game.line().moves.size() == 2);
  CHECK(game.result == vault::Result::black_wins);
  CHECK(contains(seat.run("", {.load = seat.session.history().names().at(0)}), "Variation 1: h0g2 "));
}

TEST_CASE("a variation with a bad move adds nothing") {
  Student seat;
  const std::string text = seat.study("variation\nh2e2\nvariation h9g7 a0a5\nvariation 1\nuncomment\n");
  for (const char* part : {"needs a game with a move", "move 2: ", "no variation starts here", "no comment here"})
    CHECK(contains(text, part));
  CHECK(seat.move_text() == "1. H2-E2 *");
}

TEST_CASE("random notes come back from the file as they went in, in both games") {
  for (const char* name : {"xiangqi", "checkers", "checkers 3"}) {
    Random random(7);
    const Variant variant = parse_variant(name);
    std::vector<std::vector<std::string>> lines{{}};
    Record notes(variant, {});
    for (int added = 0; added < 30; ++added) {
      std::vector<std::string> line = lines[lines.size() - 1 - random.below(std::min<int>(std::ssize(lines), 4))];
      const std::vector<std::string> moves = referee_at(variant, {"", line})->legal_moves();
      line.push_back(moves[random.below(moves.size())]);
      notes.add_comment(notes.reach(line), formatted("note ({})", added));
      lines.push_back(line);
    }
    const std::string pgn = write_pgn(notes.with_main_line(lines[9]));
    const Record loaded = parse_saved_game(pgn).record;
    CHECK(loaded.line().moves == lines[9]);
    const Record joined = loaded.joined();
    for (const auto& line : lines) CHECK(comment_at(joined, line) == comment_at(notes, line));
    CHECK(write_pgn(loaded) == pgn);
    CHECK(write_pgn(joined.with_main_line(lines[9])) == pgn);
  }
}

TEST_CASE("commands are understood in both Chinese scripts, with or without a space") {
  for (const char* script : {"炮二平五\n马8进7\n悔棋\n注释：当头炮　好\n等级５\n变着　炮8平5\n主线\n认输\n",
                             "炮二平五\n馬8進7\n悔棋\n註解当头炮　好\n等級 5\n變著 炮8平5\n主線\n認輸\n"}) {
    Student seat;
    CHECK_FALSE(contains(seat.study(script), "Error"));
    CHECK(contains(seat.move_text(), "{当头炮"));
    CHECK(contains(seat.move_text(), "(1. H2-E2 H7-E7) 1-0"));
    CHECK(level_of(seat.newest()) == 5);
  }
  Student seat;
  seat.study("摆棋\n清空\n放子 红帅 e0\n放子 黑將 d9\n放子　红车　a1\n先走 黑\n完成\n");
  CHECK(seat.newest().fen().starts_with("3k5/9/9/9/9/9/9/9/R8/4K4 b"));
}

TEST_CASE("a handicap takes Red's pieces off, and gives the person Black") {
  for (const auto& [name, half] :
       {std::pair{"让单马", "/R1BAKABNR w"}, {"two-knights", "/R1BAKAB1R w"}, {"讓九子", "/9/9/9/1C5C1/9/RN2K2NR w"}}) {
    for (const bool by_flag : {true, false}) {
      Student seat;
      by_flag ? seat.run("", {.handicap = name}) : seat.run(formatted("handicap {}\n", name));
      CHECK(contains(seat.newest().fen(), half));
      CHECK(seat.newest().tag(people_tag) == "black");
      CHECK(seat.newest().line().moves.size() == 1);
    }
  }
  CHECK(contains(Student().run("让双马 红\n让三车\n"), "is no handicap"));
  CHECK(Student().run("", {.variant = "checkers", .handicap = "knight"}) == "only xiangqi has handicaps");
}

constexpr std::string_view puzzle_file =
    "[YueqiPuzzle \"1\"]\n[Goal \"win\"]\n[FEN \"3k5/9/9/9/9/9/9/9/R8/1R2K4 w\"]\n1. A1-A8 {Quiet} *\n\n"
    "[YueqiPuzzle \"2\"]\n1. H2-E2 *\n\n[Event \"No moves\"]\n*\n\n"
    "[Goal \"save\"]\n[FEN \"rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR b\"]\n1... H9-G7 2. H0-G2 "
    "*\n\n"
    "[Event \"Any record\"]\n1. C3-C4 *\n";

TEST_CASE("a drill judges the key, helps, comes back to what was skipped and keeps a tally") {
  Student seat;
  const std::string text = seat.drill(puzzle_file, "skip\nh7e7\nhint\nh9g7\nsolution\na1a1\nnonsense\na1a8\nh2e2\n");
  for (const char* part : {"game 2 is left out: it was saved in format '2'", "game 3 is left out: it has no moves",
                           "Puzzle 1 of 3", "move that wins", "move that saves", "h7e7 is not the move",
                           "move the knight on h9", "Solution: h9g7 h0g2", "Solution: c3c4", "Comment: Quiet",
                           "Solved 2 of 3: 1 at the first try, 1 after a hint or a wrong move. Given up: 1. Left: 0.",
                           "Worth another look: 2 3"})
    CHECK_MESSAGE(contains(text, part), std::string(part));
  CHECK(seat.session.history().names().empty());
  CHECK(contains(seat.drill(puzzle_file, "a1d1\n"), "Solved 1 of 3: 1 at the first try"));
  CHECK(contains(seat.drill("[Variant \"checkers\"]\n1. 3444 *", "hint\n3444\n"), "Solved 1 of 1"));
  CHECK(contains(seat.drill("[Event \"a\"]\n*\n", ""), "no game in it can be drilled"));
}

TEST_CASE("puzzles of format 1 still open") {
  const std::string file = read_file(testing::fixture("formats/puzzles-1.pgn"), 1 << 20);
  const std::vector<Puzzle> puzzles = read_puzzles(file, {}, [](const Sentence& warning) { FAIL(warning.english()); });
  REQUIRE(puzzles.size() == 1);
  CHECK(puzzles[0].goal == Puzzle::Goal::win);
  CHECK(puzzles[0].asks_every_move);
  CHECK(join(puzzles[0].solution.moves) == "a0a9");
  CHECK(puzzles[0].comment == "The game went a0a1 instead.");
}

TEST_CASE("a puzzle that a review wrote is played to the end of its solution") {
  const std::string text =
      Student().drill("[YueqiPuzzle \"1\"]\n1. H2-E2 H9-G7 2. H0-G2 {And so on} *\n", "h2e2\nb0c2\nhint\nh0g2\n");
  for (const char* part : {"The answer is h9g7.", "b0c2 is not the move", "knight on h0", "Comment: And so on",
                           "Solved 1 of 1: 0 at the first try"})
    CHECK_MESSAGE(contains(text, part), std::string(part));
}

}  // namespace
}  // namespace yueqi::play
