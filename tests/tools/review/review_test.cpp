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
#include "vault/records/write.h"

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

TEST_CASE("the score changes only by what a move loses, and a mark is such a loss") {
  const Subject game(vault::read_record(
      "h2e2 h9g7 h0g2 i9h9 i0h0 g6g5 h0h6 b9c7 b2d2 a9b9 b0c2 b7a7 e3e4 h7h8 d2d1 h8e8 h6g6 c6c5 g2e3 h9h7 a0a1 a6a5 "
      "d1g1 "
      "c7d5 g6g5 d5e3 c2e3 c9e7 g5d5 h7h3 e3g4 e8g8 d5d7 a7a8 g4f6 f9e8 d7d3 e8f7 g1g7 a8f8 e4e5 f8f6 e5e6 f6f4"));
  const auto player = make_player({}, {.use_vault = false});
  std::vector<MoveReview> moves = review_game(game, *player, {.depth = 2});
  reconcile(moves, game, *player, {.depth = 2});
  int marks = 0;
  for (std::size_t ply = 1; ply + 1 < moves.size(); ++ply) {
    const MoveReview& move = moves[ply];
    const double fall = moves[ply - 1].played.shares[move.seat] - move.played.shares[move.seat];
    CHECK(move.loss == doctest::Approx(std::max(fall, 0.0)));
    CHECK((move.mark != Mark::none) == (fall >= 0.06));
    CHECK(move.best.score.value >= move.played.score.value);
    marks += move.mark != Mark::none;
  }
  CHECK(marks > 0);
}

TEST_CASE("a game that went on past its limit is reviewed without it") {
  const auto subject = [](std::string_view moves) {
    return Subject(vault::read_record(formatted(R"([FEN "3k5/9/9/9/9/9/9/9/R8/4K4 w - - 98 70"] {})", moves)));
  };
  CHECK_FALSE(subject("a1a2 d9d8").rules.no_capture_ply_limit);
  const Subject game = subject("a1b1 d9d8 b1b2");
  const std::vector<MoveReview> moves = review_game(game, *make_player({}, {.rules = game.rules}), {.depth = 4});
  CHECK(moves[0].played.score.value > 300);
  CHECK_FALSE(contains(annotated_pgn({game, moves}), "quiet-rounds"));
}

TEST_CASE("the review of a review is a fresh review, and keeps what the record had") {
  const auto reviewed = [](const std::string& text, int depth, vault::Notation notation) {
    const Subject game(vault::read_record(text));
    const auto moves = review_game(game, *make_player({}, {.use_vault = false}), {.depth = depth});
    return annotated_pgn({game, moves, notation});
  };
  const std::string own = "h2e2 h9g7 h0g2 i9h9 i0h0 h7i7 h0h6 $4 $19 (h0h9 g7h9 b0c2 b9c7) a6a5 (a9a8) b2b9 a9b9";
  const std::string fresh = reviewed(own, 5, vault::Notation::iccs);
  CHECK(reviewed(reviewed(own, 1, vault::Notation::chinese), 5, vault::Notation::iccs) == fresh);
  Subject bare(vault::read_record(fresh));
  bare.record.tags.clear();
  CHECK(write_pgn(bare.record) == write_pgn(vault::read_record(own)));

  Subject old(vault::read_record(read_file(fixture("formats/review-0.8.pgn"), 1 << 20)));
  old.record.tags.clear();
  CHECK(write_pgn(old.record) == write_pgn(vault::read_record("h2e2 h9g7 (h7e7) h0g2 i9h9 i0h0 h7i7 h0h6 h9h6")));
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
