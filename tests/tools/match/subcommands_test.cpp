// `match rate`, `match suite` and fastchess's command lines, as a user runs them.
#include <doctest/doctest.h>

#include "engine/base/format.h"
#include "tests/support/run.h"
#include "tests/tools/match/scripted.h"
#include "tools/match/fastchess.h"
#include "tools/match/rating/game_pool.h"

namespace yueqi::match {
namespace {

using namespace testing;

std::vector<std::string> words_of_line(std::string_view line) {
  const std::vector<std::string_view> words = split_words(line);
  return {words.begin(), words.end()};
}

Ran run_in(const ScratchFolder& folder, std::string_view line) {
  return run_to_end({path_text(program("yueqi")), words_of_line(line), path_text(folder.path())});
}

std::string translated(std::string_view line) { return join(translate_fastchess(words_of_line(line)).arguments); }

TEST_CASE("a match's games and its result give the same list, alone or together") {
  ScriptedMatch match({scripted("a", {"resign=3"}), scripted("b", {"resign=20"}), scripted("c", {"resign=9"})}, 14);
  match.config.adjudication.max_moves = 20;
  const std::string standings = match.run().standings;
  const Ran from_games = run_in(match.folder, "match rate games.pgn");
  CHECK(from_games.errors == "");
  CHECK(standings.ends_with(from_games.output));
  CHECK(run_in(match.folder, "match rate result.json").output == from_games.output);
  const Ran from_both = run_in(match.folder, "match rate result.json games.pgn");
  CHECK(from_both.output == from_games.output);
  CHECK(contains(from_both.errors, "move for move: 42"));

  const std::string json = run_in(match.folder, "match rate games.pgn --json --anchor b=2000").output;
  CHECK(contains(json, R"("players":[{"name":"a","games":28,)"));
  CHECK(contains(json, R"("elo":2000.0,"elo_low":2000.0,"elo_high":2000.0)"));
  CHECK(contains(run_in(match.folder, "match rate games.pgn --anchor z=1").errors, "'z' is not among the players"));

  const Ran apart = run_in(match.folder, "match rate games.pgn " + path_text(fixture("formats/match-result-1.json")));
  CHECK(contains(apart.output, "not connected: no game joins the 2 groups"));
  const std::string old = path_text(fixture("formats/match-result-1.json"));
  CHECK(run_yueqi({"match", "rate", old, old}).output == run_yueqi({"match", "rate", old}).output);
  write_file_atomically(match.folder / "cut.json", text_of(match.config.json_file).substr(0, 900));
  const Ran damaged = run_in(match.folder, "match rate games.pgn cut.json");
  CHECK((damaged.code == 1 && damaged.output.empty() && contains(damaged.errors, "cut.json: it is damaged")));
}

TEST_CASE("a rating list reads results from any PGN") {
  GamePool pool;
  scan_pgn(R"([White "A"][Black "B"][Result "1-0"]

[Red "A"]
[Black "B"]
[Result "红胜"]
1. h2e2 {0-1 [Red "X"]} h9g7 (1... h7e7 0-1) 2. h0g2! $1

[Result "*"]
[Black "B"]
[Red "A"]
1.H2-E2 H9-G7 ; 0-1
2.H0-G2 1-0
[Red "A"]
[Black "B"]
1. h2e2 { never closed

[Red "A"]
[Black "?"]
0-1
[Army1 "A"]
[Army4 "B"]
1/2-1/2)",
           pool);
  CHECK(pool.names() == std::vector<std::string>{"A", "B"});
  REQUIRE(pool.meetings().size() == 1);
  CHECK(pool.meetings()[0].wins == 2);
  CHECK(pool.meetings()[0].draws == 1);
  CHECK(pool.meetings()[0].losses == 0);
  CHECK(pool.repeats() == 1);
  CHECK(pool.unrated() == 2);
}

TEST_CASE("a suite has the distinct positions within its window") {
  const ScratchFolder folder;
  // A game, its mirror image, a transposition, and one that throws a cannon away.
  write_file_atomically(folder / "games.txt",
                        "h2e2 h9g7 b0c2 i9h9 h0g2\nb2e2 b9c7 h0g2 a9b9\nb0c2 h9g7 h2e2 i9h9\nh2h6 h9g7 h6e6 g7e6\n");
  const std::string command = "match suite games.txt --plies 4 --nodes 2000 ";
  const Ran level = run_in(folder, command + "--max-score 150");
  CHECK(level.output == "startpos moves h2e2 h9g7 b0c2 i9h9\n");
  CHECK(contains(level.errors, "kept 1 of 2 distinct positions"));
  CHECK(run_in(folder, command + "--min-score 150 --max-score 9999").output == "startpos moves h2h6 h9g7 h6e6 g7e6\n");
  CHECK(run_in(folder, command + "--min-score 9000").code == 1);
  for (const std::string name : {"suite.epd", "suite.pgn", "suite.txt"}) {
    CHECK(run_in(folder, formatted("{}--max-score 9999 -o {}", command, name)).code == 0);
    CHECK(contains(run_in(folder, formatted("{}-o {}", command, name)).errors, "it exists already"));
    const std::string match = "match --each cmd=" + scripted_program() + " --engine name=a --engine name=b --depth 1 ";
    CHECK(contains(run_in(folder, formatted("{}--games 2 --maxmoves 4 --openings {}", match, name)).errors,
                   "openings: 2 distinct"));
  }
}

TEST_CASE("fastchess's flags become ours") {
  CHECK(translated("match --engine cmd=a --sprt -5,0") == "match --engine cmd=a --sprt -5,0");
  CHECK(translated("analyse -engine") == "analyse -engine");
  CHECK(translated("-engine cmd=a -each tc=1 -rounds 200 -repeat -recover --resume") ==
        "match --engine cmd=a --each tc=1 --resume --games 400 --rating-interval 10 --make-folders");
  CHECK(translated("--lang en match -sprt elo0=-1 elo1=5 -ratinginterval 0") ==
        "--lang en match --rating-interval 0 --sprt -1,5,0.05,0.05,normalized --make-folders");
  CHECK(contains(translated("-quick cmd=a cmd=b book=x.epd -rounds 3"),
                 "--games 6 --opening-order random --openings x.epd"));
  CHECK(translated("--compliance a -x") == "match compliance cmd=a arg=-x");
  CHECK(translate_fastchess(words_of_line("-use-affinity -pgnout min=true")).ignored ==
        std::vector<std::string>{"-use-affinity", "-pgnout min=true"});
  CHECK(contains(error_of([] { translated("-noswap"); }), "no counterpart"));
  CHECK(contains(error_of([] { translated("-openings flie=x"); }), "no setting 'flie'"));
  CHECK(contains(error_of([] { translated("-rounds"); }), "takes one value"));
}

TEST_CASE("a command line of fastchess plays its match") {
  const ScratchFolder folder;
  std::filesystem::copy_file(program("scripted_engine"), folder / "One.exe");
  write_file_atomically(folder / "book.epd",
                        "rnbakabnr/9/1c5c1/p1p1p1p1p/9/6P2/P1P1P3P/1C5C1/9/RNBAKABNR b - - bm b7c7; id \"one\";\n"
                        "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR b - -\n");
  const std::string line =
      "-engine cmd=One.exe name=One -engine cmd=One.exe name=Two args=resign=100 -each tc=300+5 -rounds 2 "
      "-openings file=book.epd format=epd order=random -draw movenumber=34 movecount=8 -sprt elo0=0 elo1=2 -event Test "
      "-concurrency 2 -epdout file=last.epd -pgnout notation=san nodes=true pv=true append=false file=./games/sprt.pgn";
  for (int run = 0; run < 2; ++run) CHECK(contains(run_in(folder, line).output, "Score of One: +4 =0 -0"));
  const std::string pgn = text_of(path_text(folder / "games/sprt.pgn"));
  CHECK(occurrences(pgn, "[Event \"Test\"]") == 4);
  CHECK(occurrences(pgn, "s, nodes=42, pv=\"") == 2);
  CHECK(occurrences(text_of(path_text(folder / "last.epd")), "\n") == 8);

  CHECK(occurrences(run_in(folder, "--compliance One.exe").output, "passed: ") == 6);
  CHECK(contains(run_in(folder, "--compliance One.exe act=illegal at=3").errors, "failed: a clock with moves to go"));
}

}  // namespace
}  // namespace yueqi::match
