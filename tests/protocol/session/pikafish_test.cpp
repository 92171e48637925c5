// What GUIs and scripts that were set up for Pikafish expect.
#include <doctest/doctest.h>

#include <set>

#include "engine/base/files.h"
#include "engine/base/text.h"
#include "tests/support/engine_driver.h"
#include "tests/support/errors.h"
#include "tests/support/places.h"
#include "tests/support/run.h"

using namespace yueqi;
using namespace yueqi::testing;

TEST_CASE("the search assumes sixty rounds until an option says otherwise, and the referee keeps its rule set's own") {
  const auto rooks_up_at = [](int plies) {
    return formatted("position fen 2baka3/9/4b4/9/9/9/9/9/RR7/3K5 b - - {} 90\n", plies);
  };
  EngineDriver engine;
  const auto score_at = [&](int plies) { return last_value(engine.search(rooks_up_at(plies) + "go depth 5"), "cp"); };
  CHECK(contains(join(engine.ask("uci")), "Quiet Round Limit type spin default 60"));
  CHECK(std::stoi(score_at(98)) < -300);
  CHECK(score_at(118) == "0");
  CHECK(std::stoi(score_at(124)) < -300);
  engine.ask("setoption name Sixty Move Rule value true");
  CHECK(std::stoi(score_at(98)) < -300);

  CHECK(engine.ask(rooks_up_at(100) + "judge").at(0).starts_with("result 1/2-1/2"));
  CHECK(engine.ask("setoption name Repetition Rule value ChineseRule\njudge").at(0).starts_with("result *"));
  CHECK(engine.ask(rooks_up_at(120) + "judge").at(0).starts_with("result 1/2-1/2"));

  engine.ask("setoption name Quiet Round Limit value 50");
  CHECK(score_at(98) == "0");
}

TEST_CASE("a search gives a ponder move wherever a reply exists") {
  EngineDriver engine;
  for (const char* limit : {"depth 1", "nodes 1", "nodes 9100", "nodes 12345"}) {
    const auto lines = engine.search(formatted("position fen 3ak4/4a4/4b4/9/9/9/2N6/9/R8/3K5 w\ngo {}", limit));
    CHECK(contains(lines.back(), " ponder "));
  }
}

TEST_CASE("go mate gives as many mates as MultiPV asks for") {
  const auto lines =
      EngineDriver().search("setoption name MultiPV value 3\nposition fen 4k4/9/9/9/9/9/1R7/9/6R2/3K5 w\ngo mate 2");
  REQUIRE(lines.size() == 4);
  std::set<std::string> first_moves;
  for (int number = 1; number <= 3; ++number) {
    CHECK(contains(lines[number - 1], formatted("multipv {} score mate 2", number)));
    first_moves.insert(last_value({lines[number - 1]}, "pv"));
  }
  CHECK(first_moves.size() == 3);
}

TEST_CASE("byo-yomi alone is a limit, and is used") {
  const auto lines =
      EngineDriver().search("setoption OwnBook false\nposition startpos\ngo wtime 0 btime 0 byoyomi 200");
  CHECK(std::stoi(last_value(lines, "time")) >= 150);
}

TEST_CASE("flip, comments, compiler, license, and the key and checkers of d") {
  EngineDriver engine;
  CHECK(engine.ask("# go, position and quit are only words here").empty());
  const auto before = engine.ask("position fen 4k4/9/9/9/9/9/9/9/4R4/3K5 b\nd");
  CHECK(before.back() == "Checkers: e1");
  const auto after = engine.ask("flip\nd");
  CHECK(after.end()[-3] == "Fen: 3k5/4r4/9/9/9/9/9/9/9/4K4 w - - 0 1");
  CHECK(after.back() == "Checkers: e8");
  CHECK(last_value(after, "Key:").size() == 16);
  CHECK(last_value(after, "Key:") != last_value(before, "Key:"));
  CHECK(engine.ask("compiler").at(0).starts_with("Compiled by"));
  CHECK(contains(engine.ask("license").at(0), "MIT"));
  CHECK(contains(engine.ask("variant checkers\nflip").at(0), "cannot be flipped"));
}

TEST_CASE("arguments are a command, and bench takes Pikafish's") {
  CHECK(contains(run_yueqi({"go", "depth", "2"}).output, "bestmove "));
  CHECK(contains(run_yueqi({"uci"}).output, "uciok"));
  const std::string by_depth = run_yueqi({"bench", "--depth", "3"}).output;
  const std::string positional = run_yueqi({"bench", "16", "1", "3"}).output;
  CHECK(positional.starts_with(by_depth.substr(0, by_depth.find(" nodes "))));
  CHECK(contains(positional, "Nodes searched  : "));

  const ScratchFolder folder;
  write_file_atomically(folder / "fens", "4k4/9/9/9/9/9/9/9/4R4/3K5 b\r\n\r\nstartpos moves h2e2\r\n");
  EngineDriver engine;
  CHECK(engine.ask(formatted("bench 1 2 3 {} depth", path_text(folder / "fens"))).size() == 6);
  CHECK(engine.ask("bench 1 1 500 current nodes").size() == 5);
  CHECK(contains(engine.ask("bench 1 1 3 default perft").at(0), "depth, nodes or movetime, not 'perft'"));
}

TEST_CASE("Debug Log File adds both sides of the conversation to a file") {
  const ScratchFolder folder;
  write_file_atomically(folder / "log", "earlier\n");
  EngineDriver engine;
  const auto log_to = [&](const std::string& file) {
    return engine.ask("setoption name Debug Log File value " + file);
  };
  log_to(path_text(folder / "log"));
  CHECK(contains(log_to(path_text(folder / "no/log")).at(0), "cannot write"));
  log_to("<empty>");
  const std::string logged = read_file(folder / "log", 9999);
  CHECK(join(split_words(logged)).starts_with("earlier >> isready << readyok >> setoption"));
}
