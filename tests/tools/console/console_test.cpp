#include <doctest/doctest.h>

#include <algorithm>
#include <sstream>

#include "engine/base/text.h"
#include "tests/support/errors.h"
#include "tests/tools/console/text_source.h"
#include "tools/analysis/analyse.h"
#include "tools/analysis/solve.h"
#include "tools/console/printable.h"
#include "tools/display/board_view.h"
#include "vault/notation/position_line.h"

using namespace yueqi;
using namespace yueqi::terminal;
using namespace yueqi::testing;

namespace {

std::string without_colour(std::string text) {
  for (auto at = text.find('\x1b'); at != std::string::npos; at = text.find('\x1b'))
    text.erase(at, text.find('m', at) + 1 - at);
  return text;
}

bool is_plain_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](char letter) { return letter == '\n' || (letter >= ' ' && letter <= '~'); });
}

std::string analysed(const std::string& position, AnalyseOptions options) {
  options.search.depth = 3;
  std::ostringstream out;
  Analyser(options, {}, out).analyse(vault::parse_position_line(position));
  return out.str();
}

std::string solved(const SolveOptions& options) {
  std::ostringstream out;
  run_solve(options, {}, out);
  return out.str();
}

const char* const mate_in_three = "4k4/3P1P3/4P4/9/9/9/9/9/9/r2K5 w";

}  // namespace

TEST_CASE("plain boards are ASCII, and rich ones keep their columns") {
  for (const char* name : {"xiangqi", "checkers 6"}) {
    const Variant variant = parse_variant(name);
    const std::string fen = make_referee(variant)->fen();
    CHECK(is_plain_ascii(draw_board(variant, fen, {})));
    const std::string rich = without_colour(draw_board(variant, fen, {{true}}));
    const std::vector<std::string_view> rows = split(rich, '\n');
    for (int row = 1; row <= 11; ++row)
      CHECK(padded(rows[row], 80).size() - rows[row].size() == (variant == Variant{} ? 41 : 22));
  }
}

TEST_CASE("a flipped board is turned round and marks the last move") {
  const std::string board = draw_xiangqi("3k5/9/9/9/9/9/9/9/R8/4K4 b", {{}, true, "a0a1"});
  CHECK(contains(board, "\n 0  .  .  .  .  K  .  .  . [.]\n 1  .  .  .  .  .  .  .  . [R]\n"));
  CHECK(contains(board, "    i  h  g  f  e  d  c  b  a\n"));
}

TEST_CASE("other people's text cannot steer the terminal") {
  CHECK(printable("a\x1b[2Jb\xC2\x9B\n炮\xFF\xE7") == "a [2Jb  炮??");
}

TEST_CASE("scores read as pawns or moves") {
  CHECK(score_text({35}) == "+0.35");
  CHECK(score_text({0}) == "0.00");
  CHECK(score_text({30995, 5}) == "#3");
  CHECK(score_text({-30996, -4}) == "-#2");
  CHECK(score_text({-19995}) == "lost");
  CHECK(score_text({24977, std::nullopt, 23}) == "win in 12");
  CHECK(score_text({-24976, std::nullopt, -24}) == "loss in 12");
}

TEST_CASE("lines end in any way, wherever the chunks fall") {
  for (const std::size_t chunk : {1, 2, 4096}) {
    LineReader reader(text_source("\xEF\xBB\xBFone\r\ntwo\r\rthree\nfour", chunk));
    std::vector<std::string> lines;
    while (const auto line = reader.next()) lines.push_back(*line);
    CHECK(join(lines, ",") == "one,two,,three,four");
  }
}

TEST_CASE("analysis shows the board, the lines and the terms") {
  const std::string text =
      analysed("startpos moves 炮二平五 H8+7", {.notation = "wxf", .multi_pv = 2, .explain = true});
  CHECK(is_plain_ascii(text));
  for (const char* part : {"[n]", "Red is to move", "Hollow cannon", "Win Draw Loss", "Best move: "})
    CHECK(contains(text, part));
  CHECK(contains(analysed("3k5/9/9/9/9/9/9/9/R8/4K4 w", {.notation = "chinese"}), "#1  100%   0%   0%  车九"));
  CHECK(contains(analysed("3k5/4P4/9/9/9/9/9/9/9/4K4 b", {.json = true}), R"("bestmove":null,"depth":0,"lines":[])"));
  CHECK(error_of([] { analysed("startpos moves h2e2 h2e2", {}); }) ==
        "move 2: h2e2 is illegal: there is no piece on h2");
}

TEST_CASE("a batch reports bad lines by number and goes on") {
  std::ostringstream out;
  std::ostringstream errors;
  Analyser analyser({.search = {.depth = 2}, .json = true}, {}, out);
  LineReader lines(text_source("# two positions\nstartpos\n\n9/9\n" + std::string(LineReader::longest_line + 9, ' ') +
                               "x\nposition fen 3k5/9/9/9/9/9/9/9/R8/4K4 w\n"));
  const Tally tally = answer_lines(lines, analyser.list_task(), out, errors);
  CHECK(tally.positions == 2);
  CHECK(tally.faults == 2);
  CHECK(std::ranges::count(out.str(), '\n') == 4);
  CHECK(contains(out.str(), R"("mate":1)"));
  CHECK(errors.str().starts_with("line 4: "));
  CHECK(contains(errors.str(), "line 5: the line is longer"));
}

TEST_CASE("solve tells a mate, its absence and an open question apart") {
  CHECK(contains(solved({{mate_in_three}}), "Red mates in 3; proven shortest.\n  1. d0d1  a0a1\n"));
  CHECK(contains(solved({.fen = {mate_in_three}, .json = true}), R"("status":"mate","moves":3,"line":["d0d1",)"));
  CHECK(contains(solved({.fen = {mate_in_three}, .max_moves = 2}), "No mate: Red cannot force one within 2 moves."));
  CHECK(contains(solved({.fen = {mate_in_three}, .checks_only = true, .json = true}), R"("status":"no-mate")"));
  CHECK(contains(solved({.fen = {"startpos"}, .search = {.nodes = 100}, .json = true}), R"("status":"unknown")"));
  CHECK(contains(error_of([] { solved({{"9/9/9/9/9/9/9/9/9/4K4 w"}}); }), "king is missing"));
}
