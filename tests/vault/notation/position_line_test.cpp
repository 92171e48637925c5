#include "vault/notation/position_line.h"

#include <doctest/doctest.h>

#include "engine/base/text.h"

namespace yueqi::vault {
namespace {

std::string parts_of(const PositionText& line) { return line.fen + '|' + join(line.moves); }

TEST_CASE("a position line from the start may be written in many ways") {
  for (const char* text : {"position startpos moves h2e2 h9g7", "startpos h2e2 h9g7", "moves h2e2 h9g7", "h2e2\th9g7\r",
                           "1. h2e2 h9g7 1/2-1/2", "Position FEN startpos MOVES h2e2 h9g7", "fen h2e2 h9g7",
                           "\"ｓｔａｒｔｐｏｓ　moves h2e2 h9g7\""}) {
    CHECK(parts_of(parse_position_line(text)) == "|h2e2 h9g7");
  }
  CHECK(parts_of(parse_position_line(" ")) == "|");
}

TEST_CASE("a FEN ends where the moves begin, however many fields it has") {
  for (const char* fields : {"", " w", " b - - 0 1", " w - - 100 1000"}) {
    const std::string fen = std::string("3k5/9/9/9/9/9/9/9/R8/4K4") + fields;
    for (const char* between : {" moves ", " ", " 1. ", " 37... "}) {
      CHECK(parts_of(parse_position_line(fen + between + "a1a2")) == fen + "|a1a2");
      CHECK(parts_of(parse_position_line("position fen " + fen + between + "车九进一")) == fen + "|车九进一");
    }
  }
  CHECK(parts_of(parse_position_line("1/11/111 1 1000 moves 3444")) == "1/11/111 1 1000|3444");
  CHECK(parts_of(parse_position_line("fen junk w")) == "junk w|");
}

TEST_CASE("only a row of a table may begin with a label, and a move is never taken for one") {
  CHECK(parts_of(parse_position_line("B05 h2e2")) == "|B05 h2e2");
  CHECK(parts_of(parse_labelled_position_line("1520\th2e2 h9g7")) == "|h2e2 h9g7");
  CHECK(parts_of(parse_labelled_position_line("炮二平五 h9g7")) == "|炮二平五 h9g7");
  CHECK(parts_of(parse_labelled_position_line("3k5/9/9/9/9/9/9/9/R8/4K4 a1a2")) == "3k5/9/9/9/9/9/9/9/R8/4K4|a1a2");
}

}  // namespace
}  // namespace yueqi::vault
