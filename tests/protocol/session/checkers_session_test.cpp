#include <doctest/doctest.h>

#include <sstream>

#include "protocol/games/variant.h"
#include "protocol/session/serve.h"
#include "tests/support/errors.h"

using namespace yueqi;
using namespace yueqi::testing;

namespace {

std::string answer_to(const std::string& commands) {
  std::istringstream input(commands);
  std::ostringstream output;
  serve(input, output);
  return output.str();
}

std::string start_cells() { return std::string(10, '0') + std::string(101, '.') + std::string(10, '1'); }

}  // namespace

TEST_CASE("variant names checkers with any seating") {
  CHECK(parse_variant("Checkers:3").text() == "checkers 3");
  CHECK(parse_variant("checkers 2, 4").text() == "checkers 2,4");
  for (const char* text : {"chess", "xiangqi 2", "checkers 7"})
    CHECK(error_of([&] { parse_variant(text); }) != "no error");
  const auto referee = make_referee(parse_variant("checkers 2,4"));
  referee->play("4948");
  CHECK(referee->seat_name(referee->seat_to_move()) == "Army 4");
  CHECK(error_of([&] { referee->set_position({"", {"3444"}}); }) != "no error");
  CHECK(referee->seat_to_move() == 1);
}

TEST_CASE("the common commands serve checkers") {
  CHECK(contains(answer_to("variant checkers 6\ngo perft 3\n"), "Nodes searched: 2828\n"));
  CHECK(
      contains(answer_to("variant checkers\nposition startpos moves 3445 dccc 14-34-56\nd\n"), "Fen: 1/.1/111/.111/"));
  CHECK(contains(answer_to("variant checkers 3\njudge\n"), "result * Army 1 is to move"));
  CHECK(contains(answer_to("variant checkers\neval\n"), "Network evaluation"));
  CHECK(contains(answer_to("variant checkers\nsetoption name MultiPV value 2\ngo depth 3\n"), "multipv 2"));
  CHECK(contains(answer_to("variant checkers\nposition startpos moves 3435\n"), "error: move 1: illegal move"));
}

TEST_CASE("the protocol gives each army's chance, and takes teams and places") {
  const std::string lines = answer_to("variant checkers 3\nsetoption name MultiPV value 2\ngo depth 1\n");
  CHECK(contains(lines, "\ninfo string chances "));
  CHECK(contains(lines, " multipv 2 "));
  const std::string doorsteps =
      "variant checkers 4\nposition fen ./../.../..../.......4...../............/.........../........../........./"
      "........../.....5...../...2......../.....1......./..../.../../. 1 moves c9d9 b7b6 4737\njudge\n";
  CHECK(contains(answer_to("setoption name Checkers Places value true\n" + doorsteps), "in the order 1, 2, 4, 5"));
  CHECK(contains(answer_to("setoption name Checkers Teams value 1+4,2+5\n" + doorsteps), "result 1+4 Team 1+4"));
  CHECK(contains(answer_to("setoption name Checkers Teams value 1+9\n"), "not an army"));
}

TEST_CASE("CCP shakes hands, and answers with every landing") {
  const std::string answer = answer_to("ccp\nisready\nposition cells " + start_cells() +
                                       " player 0 ply 0 moves 6-15 114-106\ngo depth 2 searchmoves 1-28\n");
  CHECK(answer.starts_with("id name Yueqi"));
  CHECK(contains(answer, "ccpok\nreadyok\n"));
  CHECK(answer.ends_with("bestmove 1-6-28\n"));
  CHECK(contains(answer_to("ccp\nposition cells " + start_cells() + " player 1 ply 1\ngo nodes 200\n"), "bestmove 11"));
}

TEST_CASE("CCP plays by CCERL's rules, and another handshake ends that") {
  CHECK(contains(answer_to("ccp\nposition cells " + start_cells() + " player 0 ply 240\njudge\n"),
                 "1/2-1/2 the limit of 120"));
  const std::string cells = std::string(113, '.') + "10" + std::string(6, '.');
  CHECK(contains(answer_to("ccp\nposition cells " + cells + " player 0 ply 0\ngo perft 2\n"), "Nodes searched: 11\n"));
  CHECK(contains(answer_to("ccp\nvariant xiangqi\n"), "error: CCP has only one game"));
  CHECK(contains(answer_to("ccp\nuci\nvariant xiangqi\ngo perft 1\n"), "Nodes searched: 44\n"));
}

TEST_CASE("CCP's analysis is one line") {
  const std::string answer = answer_to("ccp\nposition startpos\nanalyze topk 2 depth 3\n");
  const std::string analysis = answer.substr(answer.find("ccpok\n") + 6);
  CHECK(analysis.starts_with(R"(analysis {"value":)"));
  CHECK(contains(analysis, R"(},{"move":")"));
  CHECK(analysis.find('\n') == analysis.size() - 1);
}

TEST_CASE("a bad CCP position is refused, and not replaced by the last one") {
  for (const std::string& bad :
       {std::string("cells"), std::string("cells .01 player 0 ply 0"), "cells " + start_cells() + " player 2 ply 0",
        "cells " + start_cells() + " player 0 ply x", "cells 2" + start_cells().substr(1) + " player 0",
        std::string("startpos moves 6-121")}) {
    const std::string answer = answer_to("ccp\nposition " + bad + "\ngo depth 1\n");
    INFO(bad);
    CHECK(contains(answer, "info string error: bad "));
    CHECK(answer.ends_with("bestmove none\n"));
  }
}
