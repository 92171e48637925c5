// One transcript for each client: what it sends, and what it needs of the answer.
#include <doctest/doctest.h>

#include <algorithm>

#include "engine/base/files.h"
#include "engine/base/text.h"
#include "engine/xiangqi/rules/game.h"
#include "tests/support/engine_driver.h"
#include "tests/support/errors.h"
#include "tests/support/places.h"

using namespace yueqi;
using namespace yueqi::testing;
using Lines = EngineDriver::Lines;

namespace {

constexpr const char* start = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR";
// Outside the vault, so that the engine searches.
constexpr const char* middle = "2bakab2/9/2n1c1n2/p1p1p3p/6p2/2P4r1/P3P1P1P/2N1C1N2/3R5/2BAKAB2";
constexpr const char* mate_in_one = "3k5/9/9/9/9/9/9/9/R8/4K4";

// No error, an info line before the reply, and a legal move and variation.
void check_reply(const Lines& lines, const std::string& fen, Lines moves = {}) {
  REQUIRE(lines.size() >= 2);
  CHECK_FALSE(contains(join(lines), "error"));
  const auto info = split_words(lines.end()[-2]);
  REQUIRE(info.size() > 2);
  CHECK(info[1] == "depth");
  const auto pv = std::ranges::find(info, "pv");
  REQUIRE(info.end() - pv > 1);
  CHECK(pv[1] == last_value(lines, "bestmove"));
  moves.insert(moves.end(), pv + 1, info.end());
  CHECK_NOTHROW(xiangqi::Game(fen, moves));
}

// What XBoard and TCHESS do with the handshake.
std::string echoed_defaults(const Lines& handshake, bool uci) {
  std::string commands;
  for (const std::string& line : handshake) {
    if (!line.starts_with("option") || contains(line, "type button")) continue;
    const std::string name = line.substr(7, line.find(" type ") - 7);
    commands += formatted("setoption {} {}{}\n", name, uci ? "value " : "", last_value({line}, "default"));
  }
  return commands;
}

}  // namespace

TEST_CASE("XBoard through uci2wb, over UCCI") {
  EngineDriver engine;
  const Lines handshake = engine.ask("ucci");
  CHECK(handshake.back() == "ucciok");
  CHECK(count_starting(handshake, "option usemillisec type check default true") == 1);
  CHECK(engine.ask(echoed_defaults(handshake, false) + "setoption hashsize 68\nsetoption ponder 1").empty());
  check_reply(engine.search(formatted("setoption newgame\nposition fen {} w - - 0 1 moves\n"
                                      "go time 500 opptime 500 oppincrement 0 increment 0",
                                      start)),
              start);
  check_reply(engine.search(formatted("fen {} w\ngo time 9748 opptime 10000 movetime 970 depth 4", middle)), middle);
  check_reply(engine.search("go time 1000 opptime 1000 movestogo 40"), middle);
}

TEST_CASE("XBoard through uci2wb, over UCI") {
  EngineDriver engine;
  const Lines handshake = engine.ask("uci");
  CHECK(handshake.back() == "uciok");
  CHECK_FALSE(contains(join(handshake), "UCI_Variant"));
  for (const std::string& line : handshake) CHECK(line.find(" default ") <= line.find(" var "));
  CHECK(engine
            .ask(echoed_defaults(handshake, true) +
                 "setoption name Debug Log File value\nsetoption name UCI_Variant value xiangqi\nucinewgame")
            .empty());
  check_reply(engine.search(formatted("position fen {} w moves b0c2 b7c7\ngo btime 491 wtime 467", start)), start,
              {"b0c2", "b7c7"});
  CHECK(engine.ask("position fen rheakaehr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RHEAKAEHR b 0 1\nd").end()[-3] ==
        formatted("Fen: {} b - - 0 1", start));
}

TEST_CASE("UCCILEAG") {
  EngineDriver engine;
  engine.send("ucci\nsetoption promotion false\nsetoption ponder false\nsetoption newgame\nsetoption usemillisec true");
  const Lines lines = engine.search(
      formatted("position fen {} w - - 0 1\nbanmoves a1d1 a1a8\ngo time 60000 increment 10 opptime 600 oppincrement 10",
                mate_in_one));
  check_reply(lines, mate_in_one);
  CHECK(last_value(lines, "score") == "9997");
  engine.send("stop\nquit");
  CHECK(engine.finish() == Lines{"bye"});
}

TEST_CASE("TCHESS") {
  EngineDriver engine;
  const Lines handshakes = engine.ask("uci\nucci");
  CHECK(count_starting(handshakes, "uciok") + count_starting(handshakes, "ucciok") == 2);
  for (const std::string& line : handshakes) CHECK_FALSE(line.ends_with("default"));
  const Lines lines = engine.search(
      formatted("stop\nsetoption Threads 2\nsetoption Hash 32\nposition fen {} w - - 0 1\ngo depth 6", middle));
  check_reply(lines, middle);
  CHECK(last_value(lines, "bestmove").size() == 4);
  CHECK_FALSE(last_value(lines, "nps").empty());
  check_reply(engine.search("go infinite\nstop"), middle);
}

TEST_CASE("cchess") {
  EngineDriver engine;
  engine.ask("\xEF\xBB\xBFucci\r");
  const Lines lines =
      engine.search(formatted("setoption name Threads value 1\r\nposition  fen {} w \r\ngo depth 5\r", middle));
  check_reply(lines, middle);
  CHECK(last_value(lines, "depth") == "5");
  CHECK(last_value(lines, "wdl").empty());
}

TEST_CASE("XQMagic") {
  EngineDriver engine;
  engine.ask("uci");
  CHECK(engine
            .ask("setoption name ScoreType value PawnValueNormalized\nsetoption name Ponder value false\n"
                 "setoption name Repetition Rule value AsianRule\nsetoption name UCI_LimitStrength value true\n"
                 "setoption name UCI_Elo value 1300")
            .empty());
  CHECK(contains(engine.ask("setoption name Repetition Rule value YitianRule").at(0), "stays AsianRule"));
  const Lines lines = engine.search(formatted("position fen {} w\ngo depth 30", middle));
  check_reply(lines, middle);
  CHECK(std::stoi(last_value(lines, "depth")) < 10);

  CHECK(engine.ask("setoption name Repetition Rule value ChineseRule\nsetoption name UCI_Elo value 5150") ==
        Lines{"info string option UCI_Elo is now 4800, the nearest to '5150' in its range"});
  const Lines analysis = engine.search(formatted("position fen {} w\ngo depth 8 movetime 100000", start));
  check_reply(analysis, start);
  CHECK(last_value(analysis, "depth") == "8");
  CHECK_FALSE(last_value(analysis, "ponder").empty());

  CHECK(last_value(engine.search("ucci\ngo depth 3"), "multipv").empty());
  CHECK(last_value(engine.search("setoption name MultiPV value 1\ngo depth 3"), "multipv") == "1");
}

TEST_CASE("gmchess") {
  EngineDriver engine;
  Lines text = engine.ask(
      "ucci\nsetoption idle large\nsetoption style solid\nsetoption knowledge large\n"
      "setoption pruning large\nsetoption randomness none\nsetoption usebook false\nsetoption newgame");
  text.push_back(engine.ask("draw resign bestmove").at(0));
  for (const char* word : {"draw", "resign", "bestmove"}) CHECK_FALSE(contains(join(text), word));
  check_reply(engine.search(formatted("position fen {} w -- 0 1  moves h2e2\ngo depth 3", start)), start, {"h2e2"});
  CHECK_FALSE(contains(engine.search("go draw").back(), "draw"));
  check_reply(engine.search("go ponder depth 3\nponderhit draw"), start, {"h2e2"});
  const std::string captured = "1rbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/7C1/9/RNBAKABNR";
  check_reply(engine.search(formatted("position fen {} w -- 0 1  -- 0 1  moves c3c4\ngo depth 3", captured)), captured,
              {"c3c4"});
  CHECK(engine.search("setoption concede true\nposition fen 3k5/9/9/9/9/9/9/9/4R4/4K4 b\ngo draw depth 2")
            .back()
            .ends_with(" draw"));
  CHECK(engine.search("go depth 8").back().ends_with(" resign"));
}

TEST_CASE("chinese-chess-android") {
  EngineDriver engine;
  engine.ask("uci\nucinewgame\nsetoption name MultiPV value 3");
  const Lines lines = engine.search(formatted("position fen {} w - - 0 1\ngo depth 4 searchmoves a3a4 i3i4", start));
  CHECK(last_value(lines, "multipv") == "2");
  CHECK(contains("a3a4 i3i4", last_value(lines, "bestmove")));
  const Lines terms = engine.ask("eval");
  CHECK(count_starting(terms, "Hollow cannon") == 1);
  CHECK(terms.back().starts_with("Final evaluation "));
  CHECK(parse_integer(split_words(terms.back()).at(2)).has_value());
}

TEST_CASE("python-chinese-chess") {
  EngineDriver engine;
  CHECK(contains(join(engine.ask("uci")), "option name UCI_ShowWDL type check"));
  const Lines pondering = engine.ask(
      formatted("setoption name UCI_ShowWDL value true\nposition fen {} w\ngo ponder wtime 50 btime 50", middle));
  CHECK(count_starting(pondering, "bestmove") == 0);
  const Lines lines = engine.search("ponderhit");
  const auto words = split_words(lines.end()[-2]);
  const auto wdl = std::ranges::find(words, "wdl");
  REQUIRE(words.end() - wdl > 3);
  CHECK(*parse_integer(wdl[1]) + *parse_integer(wdl[2]) + *parse_integer(wdl[3]) == 1000);
  CHECK(last_value(engine.search(formatted("position fen {} w\ngo mate 3", mate_in_one)), "mate") == "1");
  CHECK(last_value(engine.search("position fen 3k5/9/9/9/9/9/9/9/9/RRR1K4 w\ngo depth 1"), "score").empty());
}

TEST_CASE("Fairyground") {
  EngineDriver engine;
  engine.ask("ucci");
  check_reply(engine.search(formatted("uccinewgame\nposition fen {} w - - 0 1 moves d1d7\n"
                                      "go time 300 increment 10 oppotime 300000 oppoincrement 10",
                                      middle)),
              std::string(middle) + " w", {"d1d7"});
  CHECK(last_value(engine.search("go nodes 20000"), "nodes") == "20000");
}

TEST_CASE("LiGround, the cutechess fork and variantfishtest count ranks from one") {
  EngineDriver engine(Lines{"--ranks-from-one"});
  const Lines handshake = engine.ask("uci");
  CHECK(contains(join(handshake), "option name UCI_Variant type combo default xiangqi"));
  CHECK(engine.ask(echoed_defaults(handshake, true) + "setoption name clear hash").empty());
  CHECK(engine.ask("position startpos moves h3e3 h10g8\nd").end()[-3] ==
        "Fen: rnbakab1r/9/1c4nc1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR w - - 2 2");
  CHECK(last_value(engine.search("go wtime 500 btime 500 searchmoves a1a2"), "bestmove") == "a1a2");
  CHECK(last_value(engine.search("position startpos moves h3e3\ngo depth 2 searchmoves a10a9"), "bestmove") == "a10a9");
  CHECK(contains(engine.ask("position startpos moves h0g2").at(0), "ranks 1 to 10"));
}

TEST_CASE("variantfishtest takes a path alone, and a score of 0 with one move for a draw") {
  const ScratchFolder folder;
  const auto copy = folder / ("yueqi-ranks-from-one" + path_text(program("yueqi").extension()));
  std::filesystem::copy_file(program("yueqi"), copy);
  EngineDriver engine(match::Command{path_text(copy)});
  CHECK(contains(join(engine.ask("uci")), "option name UCI_Variant"));
  CHECK(last_value(engine.search("go depth 1 searchmoves a1a2"), "bestmove") == "a1a2");

  EngineDriver plain;
  CHECK_FALSE(
      last_value(plain.search("position startpos moves g3g4 c6c5 b2c2 h7e7 h2e2\ngo depth 1"), "ponder").empty());
  const Lines drawn = plain.search(formatted("position fen {} w - - 119 60\ngo depth 1 searchmoves a3a4", middle));
  CHECK(last_value(drawn, "cp") == "0");
  CHECK(last_value(drawn, "ponder").empty());
}

TEST_CASE("fairyfishtest speaks only XBoard's protocol, and is told so") {
  EngineDriver engine;
  CHECK(count_starting(engine.ask("xboard\nprotover 2"), "info string error: unknown command") == 2);
}
