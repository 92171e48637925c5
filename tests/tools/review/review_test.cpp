#include <doctest/doctest.h>

#include <sstream>

#include "engine/base/files.h"
#include "engine/xiangqi/board/move_text.h"
#include "engine/xiangqi/classic/phase.h"
#include "engine/xiangqi/search/wdl.h"
#include "protocol/games/variant.h"
#include "tests/support/errors.h"
#include "tests/support/places.h"
#include "tools/review/review_reports.h"
#include "tools/review/run_review.h"
#include "vault/records/read.h"

using namespace yueqi;
using namespace yueqi::review;
using namespace yueqi::testing;

namespace {

// Red's third move puts a rook where Black's takes it for nothing.
constexpr std::string_view game_text =
    "[Red \"</script><b>Ann\x1b[2J\"]\n[Black \"Bo\"]\n[Result \"0-1\"]\n\n"
    "1. H2-E2 {<!--<script>@GAME@} H9-G7 (1... H7-E7) 2. H0-G2 I9-H9 3. I0-H0 H7-I7 4. H0-H6 H9-H6 0-1\n";

struct Reviewed {
  vault::Record record = vault::read_record(game_text);
  Subject input{record};
  std::vector<MoveReview> moves = review_game(input, *make_player({}, {.use_vault = false}), {.depth = 4});
};

}  // namespace

TEST_CASE("marks follow the share of the point that a move loses by the fitted model") {
  for (const std::string_view fen : {xiangqi::start_fen, std::string_view("3k5/9/9/9/9/9/9/9/R8/4K4 w")}) {
    const xiangqi::Position position = xiangqi::parse_fen(fen).position;
    // The least drop from a level score that loses this many thousandths of the point.
    const auto drop = [&](int loss) {
      for (int score = 0;; --score) {
        const Wdl wdl = xiangqi::wdl_of(score, xiangqi::phase_of(position));
        if (wdl.loss - wdl.win >= 2 * loss) return Score{score};
      }
    };
    CHECK(expectation({0}, position) == 0.5);
    CHECK(mark_for({0}, drop(50), position) == Mark::none);
    CHECK(mark_for({0}, drop(65), position) == Mark::inaccuracy);
    CHECK(mark_for({0}, drop(125), position) == Mark::mistake);
    CHECK(mark_for({0}, drop(205), position) == Mark::blunder);
    CHECK(mark_for({3000}, {2500}, position) == Mark::none);
    CHECK(mark_for({30999, 1}, {3000}, position) == Mark::inaccuracy);
    CHECK(mark_for({0}, {-30998, -2}, position) == Mark::blunder);
  }
}

TEST_CASE("a hung rook is a blunder in the summary, the PGN and the page") {
  const Reviewed reviewed;
  const ReviewedGame game{reviewed.input, reviewed.moves};
  REQUIRE(reviewed.moves.size() == 8);
  CHECK(reviewed.moves[6].mark == Mark::blunder);
  CHECK(reviewed.moves[7].mark == Mark::none);
  CHECK(reviewed.moves[7].played.score.value > 300);

  const std::string summary = summary_text(game, {});
  CHECK(contains(summary, "  4.   h0h6??  Blunder"));
  CHECK_FALSE(contains(summary, "\x1b"));

  const vault::Record annotated = vault::read_record(annotated_pgn(game));
  const auto nodes = annotated.main_nodes();
  CHECK(annotated.main_line() == reviewed.record.main_line());
  CHECK(annotated.notes(nodes[0]).comment.starts_with("<!--<script>"));
  CHECK(annotated.node(nodes[1]).alternative != vault::Record::root);
  CHECK(annotated.notes(nodes[6]).nags == std::vector{4});
  CHECK(to_text(annotated.node(annotated.node(nodes[6]).alternative).move) == reviewed.moves[6].best_line.front());

  const std::string page = review_page(std::vector{page_data(game)}, {}, game.notation);
  CHECK(contains(page, R"("mark":"Blunder")"));
  CHECK(contains(page, R"(\u003c/script\u003e\u003cb\u003eAnn)"));
  for (const char* part : {"<b>", "<!--", "innerHTML", "://"}) CHECK_FALSE(contains(page, part));
}

TEST_CASE("a review that was cut short says so") {
  const Reviewed reviewed;
  const ReviewedGame game{reviewed.input, std::span(reviewed.moves).first(3)};
  CHECK(contains(summary_text(game, {}), "Reviewed the first 3 of 8 moves"));
  CHECK(vault::read_record(annotated_pgn(game)).main_line().size() == 8);
}

TEST_CASE("review checks where it will write before it starts") {
  const ScratchFolder folder;
  const std::string record = path_text(folder / "games.pgn");
  write_file_atomically(record, std::string(game_text) + '\n' + std::string(game_text));
  std::ostringstream out;
  const auto run = [&](std::string_view name) {
    return error_of(
        [&] { run_review({.paths = {record}, .output = path_text(folder / name), .search = {.depth = 2}}, {}, out); });
  };
  CHECK(contains(run("out.txt"), "must end in .pgn or .html"));
  CHECK(contains(run("absent/out.pgn"), "there is no folder"));
  CHECK(contains(run("games.pgn"), "the record under review"));
  CHECK(out.str().empty());
  CHECK(run("out.HTML") == "no error");
  CHECK(read_file(folder / "out.HTML", 1 << 20).starts_with("<!DOCTYPE html>"));
  CHECK(contains(out.str(), "--game picks another"));
}
