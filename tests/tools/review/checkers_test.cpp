// `analyse` and `review` for Chinese checkers.
#include <doctest/doctest.h>

#include "engine/base/files.h"
#include "tests/support/checkers_positions.h"
#include "tests/support/errors.h"
#include "tests/support/places.h"
#include "tests/support/run.h"
#include "tools/review/harm.h"

namespace yueqi::review {
namespace {

using testing::contains;
using testing::run_yueqi;

// Army 1 could step into its goal, but steps back, and Army 4 finishes first.
std::string thrown_race() {
  return formatted(
      "[Game \"Chinese Checkers\"]\n[Army1 \"Ann\"]\n[Army4 \"Bo\"]\n[Result \"0-1\"]\n[FEN \"{}\"]\n\n"
      "1. c9b9 {{Why?}} (1. c9c8 $2) 4737 0-1\n\n",
      to_fen(testing::position_with({{1, "c9"}, {4, "47"}})));
}

testing::Ran review_piped(const std::string& games, std::vector<std::string> words = {}) {
  words.insert(words.begin(), {"review", "--nodes", "300", "--hash", "1"});
  return run_yueqi(words, games);
}

TEST_CASE("analyse gives each army's chance, or each team's, under the house rules") {
  const auto analyse = [](std::vector<std::string> words) {
    words.insert(words.begin(), {"analyse", "startpos", "--nodes", "300", "--hash", "1", "--variant"});
    const testing::Ran ran = run_yueqi(words);
    return ran.output + ran.errors;
  };
  CHECK(contains(analyse({"checkers:3"}), "\nChance to win: Army 1 "));
  for (const char* part : {R"("chances":[)", R"("armies":["1","3","5"])"})
    CHECK(contains(analyse({"checkers:3", "--json"}), part));
  CHECK(contains(analyse({"checkers:4", "--teams", "1+4,2+5"}), "%, Team 2+5 "));
  CHECK(contains(analyse({"checkers:3", "--teams", "1+4"}), "army 4, which does not play"));
  CHECK(contains(analyse({"checkers", "--moves", "3444", "dccc", "2464"}), "illegal move"));
  CHECK(contains(analyse({"checkers", "--long-hops", "--moves", "3444", "dccc", "2464"}), "Rules: long-hops=true\n"));
  CHECK(contains(analyse({"xiangqi", "--places"}), "give --variant checkers"));
}

TEST_CASE("a thrown race is a blunder, and a bad game does not stop the next") {
  const std::string games = "[Variant \"checkers\"]\n1. 3444 (3445 *\n\n[Event \"Chess\"]\n1. e4 *\n\n" + thrown_race();
  const testing::Ran ran = review_piped(games);
  for (const char* part : {"game 1: a variation is never closed", "game 2: its tags do not say checkers"})
    CHECK(contains(ran.errors, part));
  CHECK(contains(ran.output, "Ann - Bo  0-1\n"));
  CHECK(contains(ran.output, "  1. Army 1  c9b9??  Blunder    100% -> 0%   better: c9d"));
  const std::string json = review_piped(games, {"--json"}).output;
  for (const char* part : {R"("variant":"checkers")", R"({"side":"4","won":true,"name":"Bo")", R"("chances":[0,1000])",
                           R"("why":"allows-win")"})
    CHECK_MESSAGE(contains(json, part), std::string(part));
}

TEST_CASE("a checkers review keeps the record's notes, and a second review replaces the first") {
  const testing::ScratchFolder folder;
  const auto written = [&](const std::string& games, const char* name) {
    review_piped(games, {"-o", path_text(folder / name)});
    return read_file(folder / name, 1 << 20);
  };
  const std::string once = written(thrown_race(), "once.pgn");
  CHECK(contains(once, "c9b9 $4 {Why? [%chance 0%] Blunder. Better is c9d"));
  CHECK(contains(once, "(1. c9c8 $2)"));
  CHECK(written(once, "twice.pgn") == once);
  const std::string page = written(once, "page.html");
  for (const char* part : {R"("shape":"star")", R"("comment":"Why?")", R"("own":"?")", R"("variations":[1])"})
    CHECK_MESSAGE(contains(page, part), std::string(part));
  const std::string of_match =
      written("[Variant \"checkers\"]\n[GameNumber \"1\"]\n1. 3444 {book} dccc {+0.35/6 0.110s Slow} *", "match.html");
  CHECK(contains(of_match, R"("comment":"Slow")"));
  CHECK_FALSE(contains(of_match, R"("comment":"book")"));
}

TEST_CASE("a record's own rules hold in a review, and flags give rules to one that has none") {
  const std::string moves = "[Variant \"checkers\"]\n\n1. 3444 dccc 2. 2464 *\n";
  CHECK(contains(review_piped(moves).errors, "move 3: illegal move"));
  CHECK(review_piped(moves, {"--long-hops"}).code == 0);
  CHECK(review_piped("[YueqiRules \"long-hops=true\"]\n" + moves, {"--goal-lock"}).code == 0);
  CHECK(contains(review_piped("[Variant \"checkers 1\"]\n1. 3444 *").errors, "a game with a rival"));
}

TEST_CASE("a checkers move is blamed for the hop that it gives or misses") {
  const std::string fen = to_fen(testing::position_with({{1, "44 54 67 87"}, {4, "97 b7"}}));
  const Subject game(vault::Record({"checkers"}, {fen, {"4445"}}));
  const auto why = [&](const char* move, const char* reply, std::vector<std::string> better) {
    return star_harm(game, {.fen = fen, .move = move, .best_line = std::move(better), .reply = {reply}}).key;
  };
  CHECK(why("4455", "9757", {"8788", "9787"}) == "allows-hop");
  CHECK(why("4445", "b7a7", {"4464", "b7a7"}) == "misses-hop");
  CHECK(why("4445", "b7a7", {"5464", "b7a7"}) == "gains-nothing");
  CHECK(why("5464", "b7a7", {"4455", "b7a7"}) == "leaves-last-man");
}

}  // namespace
}  // namespace yueqi::review
