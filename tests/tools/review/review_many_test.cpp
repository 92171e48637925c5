// Reviews of many games, why a move is bad, and puzzles.
#include <doctest/doctest.h>

#include "engine/base/files.h"
#include "engine/base/text.h"
#include "engine/xiangqi/board/move_text.h"
#include "tests/support/errors.h"
#include "tests/support/places.h"
#include "tests/support/run.h"
#include "tools/review/harm.h"
#include "tools/review/puzzles.h"
#include "vault/records/read.h"

namespace yueqi::review {
namespace {

using testing::contains;
using testing::Ran;
using testing::run_yueqi;

const std::string hung_rook =
    "[Red \"Ann\"]\n[Black \"Bo\"]\n[YueqiLevel \"3\"]\n[Result \"0-1\"]\n\n"
    "1. H2-E2 H9-G7 (1... H7-E7 $5 {Sharp} 2. H0-G2 (2. I0-I1)) 2. H0-G2 I9-H9 3. I0-H0 H7-I7 4. H0-H6 H9-H6 "
    "5. B0-C2 B9-C7 0-1\n\n";
// Red mates at once or is mated, and misses it.
const std::string missed_mate =
    "[Event \"Cup\"]\n[Red \"Bo\"]\n[Black \"Cy\"]\n[FEN \"3k5/4P4/9/9/9/9/9/7r1/8r/R1B1K4 w - - 0 30\"]\n"
    "[Result \"0-1\"]\n\n30. A0-A1 H2-H0 0-1\n\n";

struct Club : testing::ScratchFolder {
  Club() {
    write_file_atomically(*this / "a.pgn", hung_rook + "[Event \"Bad\"]\n\n1. H2-E3 *\n\n" + missed_mate);
    write_file_atomically(*this / "notes.txt", "Bring clocks.");
  }
  std::string file(std::string_view name = "") const { return path_text(*this / name); }
  std::string text(std::string_view name) const { return read_file(*this / name, 1 << 20); }
  static Ran review(std::vector<std::string> words, std::string_view input = "") {
    words.insert(words.begin(), {"review", "--depth", "3", "--hash", "1"});
    return run_yueqi(words, input);
  }
};

TEST_CASE("a folder gives an object a game, the same on any number of cores, and goes on past faults") {
  const Club club;
  const Ran ran = Club::review({club.file(), "--json", "--jobs", "3"});
  CHECK(ran.code == 0);
  CHECK(ran.output == Club::review({club.file(), "--json", "--jobs", "1"}).output);
  const std::vector<std::string_view> rows = split(trim(ran.output), '\n');
  REQUIRE(rows.size() == 2);
  for (const char* part :
       {R"("complete":true,"red":{"name":"Ann","moves":5,)", R"({"ply":10,"number":5,"side":"black")",
        R"("why":"loses-rook","reply":{"moves":["h9h6")"}) {
    CHECK(contains(rows[0], part));
  }
  for (const char* part : {R"("game":3,)", R"("why":"allows-mate")"}) CHECK(contains(rows[1], part));
  for (const char* part : {"a.pgn: game 2: ", "notes.txt: no game found", "skipped 1 game and 1 file"}) {
    CHECK(contains(ran.errors, part));
  }
  CHECK(Club::review({club.file(), "--strict"}).code == 1);
  CHECK(contains(Club::review({club.file(), "--game", "1"}).errors, "one file"));
  CHECK(contains(Club::review({}, "Bring clocks.").errors, "no game to review"));
}

TEST_CASE("piped games are summed up for each player") {
  const std::string text = Club::review({}, hung_rook + missed_mate).output;
  CHECK(contains(text, "standard input, game 2\nBo - Cy  0-1\n"));
  CHECK(contains(text, "Mean loss\nBo          2  1-0-1      6"));
  CHECK(contains(Club::review({"--summary"}, "[Red \"洪　智\"]\n1. h2e2 *\n\n[Black \"洪智　\"]\n1. h2e2 *\n").output,
                 "\n洪 智       2 "));
  CHECK(Club::review({"--summary", "--json"}, hung_rook + missed_mate)
            .output.starts_with(R"({"version":1,"name":"Bo","games":2,"wins":1,"draws":0,"losses":1,"moves":6,)"));
}

TEST_CASE("what a review writes into its folder is replaced by the next, and not read") {
  const Club club;
  for (const char* name : {"all.html", "all.pgn"}) {
    const std::vector<std::string> words{club.file(), "-o", club.file(name), "--puzzles", club.file("drills.pgn")};
    const Ran first = Club::review(words);
    const Ran second = Club::review(words);
    CHECK(second.code == 0);
    CHECK(second.output + second.errors == first.output + first.errors);
  }
  CHECK(vault::read_record(club.text("all.pgn"), 2).tag("Black") == "Cy");
  CHECK(contains(Club::review({club.file("a.pgn"), "-o", club.file("all.pgn")}).errors, "not an earlier review"));
  CHECK(contains(Club::review({"--puzzles", club.file("a.pgn")}, hung_rook).errors, "not an earlier file of puzzles"));
  CHECK(contains(Club::review({"--puzzles", club.file("x.pgn"), "-o", club.file("x.pgn")}).errors, "a file each"));

  const std::string page = club.text("all.html");
  for (const char* part :
       {R"("comment":"Sharp","own":"!?")", R"([{"move":"i0i1")", "It loses the rook on h6 to h9h6.", "Event: Cup"}) {
    CHECK(contains(page, part));
  }
  CHECK_FALSE(contains(page, "YueqiLevel"));
}

TEST_CASE("a review in one language replaces the verdicts of another") {
  const Club club;
  const auto annotate = [&](const char* from, const char* to, const char* language) {
    Club::review({club.file(from), "-o", club.file(to), "--lang", language, "--notation", "iccs"});
    return club.text(to);
  };
  CHECK(contains(annotate("a.pgn", "zh.pgn", "zh-TW"), "敗著。"));
  const std::string english = annotate("a.pgn", "direct.pgn", "en");
  CHECK(annotate("zh.pgn", "en.pgn", "en") == english);
  CHECK(contains(annotate("a.pgn", "zh.html", "zh-CN"), "<html lang=\"zh-CN\">"));
}

TEST_CASE("material is counted only where the exchanges have ended") {
  const auto why = [](const std::string& moves, int score = -200) {
    const std::vector<std::string_view> words = split_words(moves);
    MoveReview review{.fen = std::string(xiangqi::start_fen), .move = std::string(words[0]), .played = {{score}}};
    review.reply.assign(words.begin() + 1, words.end());
    return xiangqi_harm(review).key;
  };
  CHECK(why("h2h9 i9h9 b0c2") == "worsens-position");
  CHECK(why("a3a4 a6a5 c3c4 a5a4 c4c5 c6c5 h2e2") == "loses-material");
  CHECK(why("a0a1 b7b0 a1b1") == "loses-knight");
  CHECK(why("a0a1 b7b0 a1b1", -60) == "allows-advance");
  CHECK(why("h2e2 b7b0") == "worsens-position");
}

TEST_CASE("a reason names what is lost or threatened, and the move that does it") {
  const auto reason = [](const char* fen, const char* played, const char* better) {
    const auto line = [](const char* text) {
      const std::vector<std::string_view> words = split_words(text);
      return std::vector<std::string>(words.begin(), words.end());
    };
    MoveReview review{.fen = fen, .move = line(played)[0], .best_line = line(better), .played = {{-300}}};
    review.reply = line(played + 4);
    return xiangqi_harm(review).words.english();
  };
  CHECK(reason("3k5/9/9/9/4n4/9/9/2R3R2/9/4K4 w", "c2c3 e5d7", "g2g3") ==
        "It leaves the opponent the better game after e5d7.");
  CHECK(reason("3k5/9/9/9/3n5/9/9/2C3R2/9/4K4 w", "e0f0 d5e3", "c2c1") == "The answer d5e3 threatens to win the rook.");
  CHECK(reason("3k5/9/9/9/9/9/r8/8r/9/4K4 w", "e0f0 i2i1", "e0e1") == "The answer i2i1 threatens mate.");
  CHECK(reason("3k5/9/9/9/n8/9/9/9/9/R3K4 w", "e0e1 a5b7", "a0a5 d9d8") == "It misses a0a5, which takes the knight.");
}

TEST_CASE("a player's spellings are joined in the summary, and no two players") {
  const Club club;
  std::string games;
  for (const char* name : {"山東 王偉", "王伟", "王伟东", "Wang Wei", "Bot 1.10", "Bot 11.0"}) {
    games += formatted("[Red \"{}\"]\n1. h2e2 *\n\n", name);
  }
  const std::string summary = Club::review({"--summary", "--json"}, games).output;
  for (const char* part : {R"("王伟","games":2)", R"("王伟东","games":1)", R"("Bot 1.10","games":1)"}) {
    CHECK_MESSAGE(contains(summary, part), std::string(part));
  }
  run_yueqi({"games", "import", "-", "--db", club.file("c.db")}, games);
  run_yueqi({"games", "alias", "--db", club.file("c.db"), "王伟", "Wang Wei"});
  CHECK(
      contains(Club::review({"--summary", "--json", "--db", club.file("c.db")}, games).output, R"("王伟","games":3)"));
}

TEST_CASE("a review that fails, or finds no puzzle, replaces no earlier work") {
  const Club club;
  const std::vector<std::string> files{"-o", club.file("all.pgn"), "--puzzles", club.file("drills.pgn"), "--strict"};
  REQUIRE(Club::review(files, hung_rook + missed_mate).code == 0);
  const std::string review = club.text("all.pgn");
  const std::string puzzles = club.text("drills.pgn");
  const Ran failed = Club::review(files, "1. h2e2 *\n\n1. h2e3 *\n");
  CHECK(failed.code == 1);
  CHECK(contains(failed.output, "all.pgn as it was, since this review is unfinished"));
  CHECK(club.text("all.pgn") == review);
  CHECK(contains(club.text("all.unfinished.pgn"), "[%eval "));
  CHECK(contains(Club::review(files, "1. h2e2 *\n").output, "since no puzzle was found"));
  CHECK(club.text("drills.pgn") == puzzles);
}

#ifndef _WIN32
TEST_CASE("an interrupted review replaces no finished one") {
  const Club club;
  const std::vector<std::string> files{"-o", club.file("all.pgn"), "--puzzles", club.file("drills.pgn")};
  REQUIRE(Club::review(files, missed_mate + hung_rook).code == 0);
  const std::string before = club.text("all.pgn") + club.text("drills.pgn");
  // The signal comes when the first game has been reported, and the second would take minutes.
  const char* script =
      R"(mkfifo "$1/out"; "$0" review "$1/two.pgn" --all --movetime 9000 --hash 1 -j1 -o "$1/all.pgn" )"
      R"(--puzzles "$1/drills.pgn" >"$1/out" & { read -r line; kill -TERM $!; cat; } <"$1/out")";
  write_file_atomically(club / "two.pgn", "[FEN \"3k5/9/9/9/9/9/9/9/R8/4K4 w\"]\n1. a1d1 *\n\n" + hung_rook);
  const Ran ran = testing::run_to_end({"/bin/sh", {"-c", script, path_text(testing::program("yueqi")), club.file()}});
  CHECK(contains(ran.output, "since this review is unfinished"));
  CHECK(club.text("all.pgn") + club.text("drills.pgn") == before);
}
#endif

TEST_CASE("a puzzle has one move that wins or saves") {
  CHECK(goal_of(0.9, 0.5) == Goal::win);
  CHECK(goal_of(0.5, 0.1) == Goal::save);
  CHECK_FALSE(goal_of(1, 0.9));
  CHECK_FALSE(goal_of(0.6, 0.4));
  CHECK_FALSE(goal_of(0.2, 0));

  const Club club;
  const Ran ran = Club::review({"--puzzles", club.file("drills.pgn")}, missed_mate + missed_mate);
  CHECK(contains(ran.output, "Wrote 1 puzzle to "));
  const vault::Record puzzle = vault::read_record(club.text("drills.pgn"));
  CHECK(puzzle.tag("YueqiPuzzle") == "1");
  CHECK(puzzle.tag("Goal") == "win");
  CHECK(puzzle.tag("Event") == "Cup");
  CHECK(puzzle.start().move_number == 30);
  REQUIRE(puzzle.main_line().size() == 1);
  CHECK(to_text(puzzle.main_line()[0]) == "a0a9");
  CHECK(puzzle.notes(1).comment == "The game went a0a1 instead.");
}

}  // namespace
}  // namespace yueqi::review
