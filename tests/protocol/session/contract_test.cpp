// The session's promises, and the inputs that trip other engines.
#include <doctest/doctest.h>

#include "engine/base/files.h"
#include "engine/base/text.h"
#include "tests/support/engine_driver.h"
#include "tests/support/errors.h"
#include "tests/support/places.h"

using namespace yueqi;
using namespace yueqi::testing;
using Lines = EngineDriver::Lines;

namespace {

constexpr const char* middle_position =
    "position fen 2bakab2/9/2n1c1n2/p1p1p3p/6p2/2P4r1/P3P1P1P/2N1C1N2/3R5/2BAKAB2 w\n";

std::string knight_cycles(int count) {
  std::string line = "position startpos moves";
  for (int cycle = 0; cycle < count; ++cycle) line += " b0c2 b9c7 c2b0 c7b9";
  return line + "\n";
}

}  // namespace

TEST_CASE("a bad position gets its reason, and then the no-move reply") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"fen foobar", "1 rank, not 10"},
      {"fen 9/9/9/9/9/9/9/4R4/4K4 w", "9 ranks"},
      {"fen 9/9/9/9/9/9/9/9/4R4/4K4 w", "Black's king is missing"},
      {"fen 3k5/9/9/9/9/9/9/9/RRR6/4K4 w", "too many rooks"},
      {"fen 3k5/9/9/9/9/9/9/9/3R5/4K4 w", "Black is in check"},
      {"fen 4k4/9/9/9/9/9/9/9/R8/4K4 w", "kings are facing"},
      {"fen k8/9/9/9/9/9/9/9/1R7/4K4 w", "outside its palace"},
      {"startpos moves h2e2 a9a1 h9g7", "move 2"},
      {"fen", "FEN is missing"},
      {"", "'startpos' or 'fen FEN'"},
      {"startpos moves " + std::string(1 << 20, 'a'), "longer than the limit"},
  };
  EngineDriver engine;
  for (const auto& one : cases) {
    INFO(one.second);
    const Lines lines = engine.search("position startpos\nposition " + one.first + "\ngo depth 3");
    CHECK(count_starting(lines, "info string error: ") == 1);
    CHECK(contains(lines[0], one.second));
    CHECK(lines == Lines{lines[0], "bestmove (none)"});
  }
  engine.ask("ucci");
  const Lines lines = engine.search("position fen foobar\ngo depth 3");
  CHECK(lines[0].starts_with("info message error: "));
  CHECK(lines.back() == "nobestmove");
}

TEST_CASE("stalemate loses") {
  EngineDriver engine;
  CHECK(engine.search("position fen 3k5/4P4/9/9/9/9/9/9/9/4K4 b\ngo depth 3") ==
        Lines{"info depth 0 score mate 0", "bestmove (none)"});
  CHECK(engine.ask("judge") == Lines{"result 1-0 Black is stalemated, which loses"});
}

TEST_CASE("banmoves lasts until the next position") {
  EngineDriver engine;
  const std::string position = "position fen 3k5/9/9/9/9/9/9/9/R8/4K4 w\n";
  CHECK(last_value(engine.search(position + "banmoves a1d1 a1a8\ngo depth 6"), "mate") == "2");
  CHECK(last_value(engine.search("go mate 2"), "mate") == "2");
  CHECK(last_value(engine.search(position + "go depth 6"), "mate") == "1");
  CHECK(engine.search("position fen 3k5/9/9/9/9/9/9/9/9/4K4 b\nbanmoves d9d8\ngo depth 2") == Lines{"bestmove (none)"});
}

TEST_CASE("endless checks are no draw") {
  EngineDriver engine;
  const Lines lines = engine.search("position fen 4k4/8R/9/9/9/9/9/9/9/rrBA1K3 w\ngo depth 12");
  CHECK(std::stoi(last_value(lines, last_value(lines, "score"))) < (last_value(lines, "score") == "cp" ? -400 : 0));
}

TEST_CASE("Repetition Rule reaches the referee and the search") {
  EngineDriver engine;
  const std::string chase = "position fen 3k5/9/1c7/9/9/9/R8/9/9/5K3 w moves a3b3 b7a7 b3a3 a7b7 a3b3 b7a7 b3a3";
  for (const std::string rule : {"ChineseRule", "AllowChase", "SkyRule", "AsianRule"}) {
    INFO(rule);
    const bool allowed = rule == "AllowChase";
    const Lines verdict = engine.ask(formatted("setoption name Repetition Rule value {}\n{} a7b7\njudge", rule, chase));
    CHECK(last_value(verdict, "result") == (allowed ? "1/2-1/2" : "0-1"));
    CHECK(last_value(engine.search(chase + "\ngo depth 3 searchmoves a7b7"), "cp") == (allowed ? "0" : "19999"));
  }
}

TEST_CASE("a bad option value keeps the old one") {
  EngineDriver engine;
  for (const std::string value : {"1e3", "abc", ""}) {
    CHECK(contains(engine.ask("setoption name hash value " + value).at(0), "error: option Hash stays 16"));
  }
  const ScratchFolder folder;
  write_file_atomically(folder / "a b.bin", "rubbish");
  const std::string before = engine.ask("eval").back();
  for (const std::string option : {"EvalFile", "BookFile"}) {
    const Lines lines = engine.ask("setoption name " + option + " value " + path_text(folder / "a b.bin"));
    CHECK(contains(lines.at(0), "stays <empty>"));
    CHECK(contains(lines.at(0), "a b.bin"));
  }
  CHECK(engine.ask("eval").back() == before);
  CHECK(engine.ask("setoption name No Such Option value 3").empty());
  CHECK(last_value(engine.search(std::string(middle_position) + "go depth 3"), "depth") == "3");
}

TEST_CASE("commands during a search apply to the next one, and each go gets one reply") {
  EngineDriver engine;
  Lines lines = engine.ask(std::string(middle_position) +
                           "go infinite\ngo infinite\nsetoption name MultiPV value 2\n"
                           "setoption name Threads value 2\nposition startpos moves h2e2\neval");
  CHECK(count_starting(lines, "bestmove") == 1);
  CHECK(last_value(engine.search("stop"), "multipv") != "2");
  CHECK(engine.ask("stop\nstop\nponderhit").empty());
  lines = engine.search("go depth 2 searchmoves h9g7 b9c7");
  CHECK(last_value(lines, "multipv") == "2");
}

TEST_CASE("go infinite holds its reply even when there is nothing left to search") {
  EngineDriver engine;
  engine.send("position fen 3k5/9/9/9/9/9/9/9/R8/4K4 w\ngo infinite");
  engine.until("info depth 4");
  CHECK(count_starting(engine.ask(""), "bestmove") == 0);
  CHECK(count_starting(engine.ask("stop"), "bestmove") == 1);
}

TEST_CASE("there is always a move") {
  EngineDriver engine;
  for (const std::string& commands :
       {middle_position + std::string("go wtime 0 btime 0"), std::string("go wtime -50 btime -50"),
        std::string("go movetime 0"), std::string("go nodes 1"), std::string("go depth 0"), std::string("go depth x"),
        std::string("go mate 1"), std::string("go wtime 99999999999999999999999 winc 99999999999999999 depth 2"),
        knight_cycles(3) + "go depth 3", knight_cycles(1000) + "go depth 3",
        std::string("position fen 3k5/9/9/9/9/9/9/9/9/4K4 w\ngo depth 3")}) {
    INFO(commands.substr(0, 80));
    const Lines lines = engine.search(commands);
    CHECK(last_value(lines, "bestmove").size() == 4);
    CHECK(last_value(lines, "pv") == last_value(lines, "bestmove"));
  }
}

TEST_CASE("a short mate does not use up the time") {
  EngineDriver engine;
  CHECK(last_value(engine.search("position fen 3k5/9/9/9/9/9/9/9/R8/4K4 w\ngo movetime 1000000"), "depth") == "4");
}

TEST_CASE("the end of input finishes a bounded search and stops any other") {
  EngineDriver bounded;
  bounded.send(std::string(middle_position) + "go depth 9");
  const Lines lines = bounded.finish();
  CHECK(last_value(lines, "depth") == "9");
  CHECK(count_starting(lines, "bestmove") == 1);
  for (const std::string go : {"go infinite", "go", "go ponder depth 3", "go depth infinite", "go depth 99\nquit"}) {
    EngineDriver engine;
    engine.send(middle_position + go);
    CHECK(count_starting(engine.finish(), "bestmove") == 1);
  }
}

TEST_CASE("perft makes later commands wait, unless it would take hours") {
  EngineDriver engine;
  const Lines lines = engine.ask("go perft 2\nposition startpos moves H2-E2\ngo perft 0");
  CHECK(count_starting(lines, "Nodes searched: 1920") == 1);
  CHECK(lines.back() == "Nodes searched: 1");
  CHECK(engine.ask("go perft 9").empty());
  CHECK(contains(engine.ask("stop").at(0), "stopped"));
}

TEST_CASE("UCCI's static score, hash probe and seconds") {
  EngineDriver engine;
  engine.ask("ucci");
  const Lines fixed = engine.search(std::string(middle_position) + "go depth 0");
  CHECK(fixed.at(0).starts_with("info depth 0 score "));
  CHECK(fixed.at(1) == "nobestmove");
  const std::string probe = "probe" + std::string(middle_position).substr(8);
  CHECK(engine.ask(probe) == Lines{"pophash"});
  const std::string move = last_value(engine.search("go depth 6"), "bestmove");
  CHECK(engine.ask(probe).at(0).starts_with("pophash bestmove " + move + " lowerbound"));
  CHECK(last_value(engine.search("setoption usemillisec false\ngo time 3000 depth 11"), "depth") == "11");
}

TEST_CASE("a vault move is searched to the limit, or for a moment if there is a clock") {
  EngineDriver engine;
  CHECK(count_starting(engine.ask("vault"), "vault h2e2 games ") == 1);
  const std::string position = "setoption Book Variety 0\nposition startpos\n";
  const Lines timed = engine.search(position + "go wtime 36000000 btime 36000000");
  REQUIRE(timed.size() == 2);
  CHECK(split_words(timed[0].substr(timed[0].find(" pv ") + 4)).size() >= 3);
  CHECK(std::stoi(last_value(timed, "nodes")) <= 10000);
  const std::string known = last_value(timed, "bestmove");
  const Lines deep = engine.search("go depth 9");
  CHECK(count_starting(deep, "info depth") == 9);
  for (const std::string& line : deep) CHECK(contains(line, (line.starts_with("info") ? " pv " : "bestmove ") + known));
  CHECK(last_value(engine.search("go nodes 30000"), "nodes") == "30000");
  CHECK(last_value(engine.search("go depth 5 searchmoves a0a1"), "bestmove") == "a0a1");
  const auto first_nodes = [&] { return std::stoi(last_value(engine.search("ucinewgame\ngo depth 1"), "nodes")); };
  const int of_one_move = first_nodes();
  engine.ask("setoption name UCI_AnalyseMode value 1");
  CHECK(first_nodes() > of_one_move);
  CHECK(engine.ask(std::string(middle_position) + "vault").empty());
}

TEST_CASE("variant switches the game") {
  EngineDriver engine;
  CHECK(engine.ask("variant") == Lines{"variant xiangqi"});
  CHECK(contains(engine.ask("variant go").at(0), "unknown variant"));
  const Lines lines = engine.ask("go infinite\nvariant checkers 3\nvariant\ngo perft 1");
  CHECK(count_starting(lines, "bestmove") == 1);
  CHECK(count_starting(lines, "variant checkers") == 1);
  CHECK(lines.back() == "Nodes searched: 14");
  CHECK(engine.ask("variant xiangqi\ngo perft 1").back() == "Nodes searched: 44");
  CHECK(contains(join(engine.ask("help")), "judge"));
}
