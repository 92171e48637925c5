// Files with a game, a position or a move on each line, and notes among the moves.
#include <doctest/doctest.h>

#include "tests/vault/readings.h"

namespace yueqi::vault {
namespace {

using testing::contains;
using testing::readings_of;

void check_listed(std::initializer_list<std::string> texts, std::string_view reading) {
  for (const std::string& text : texts) CHECK_MESSAGE(readings_of(text) == reading, text);
}

TEST_CASE("a game on each line is told from one game on several") {
  check_listed({"a1;h2e2,h9g7,h0g2\nb2;c3c4,g6g5,b0c2,h9g7\n", "Our games\n\n1\th2e2 h9g7 h0g2\n2\tc3c4 g6g5 b0c2 h9g7",
                "h2e2 h9g7 h0g2\n\nc3c4 g6g5 b0c2 h9g7\n", "one h2e2 h9g7 h0g2 1-0\ntwo c3c4 g6g5 b0c2 h9g7 0-1",
                "id,moves\r\nx,h2e2,h9g7,h0g2\r\ny,\"c3c4 g6g5 b0c2 h9g7\"\r\n",
                "炮二平五 马8进7 马二进三\n兵七进一 卒7进1 马八进七 马8进7"},
               "h2e2 h9g7 h0g2 | c3c4 g6g5 b0c2 h9g7");
  check_listed({"h2e2 h9g7\nc3c4 g6g5", "1,h2e2,h9g7\n2,c3c4,g6g5", "h2e2 h9g7 c3c4\ng6g5", "x;h2e2,h9g7,c3c4,g6g5"},
               "h2e2 h9g7 c3c4 g6g5");
  check_listed({"1.炮二平五,马8进7,马二进三", "h2e2 {https://a.org/#/3k5/9/9/9/9/9/9/9/R8/4K4%20w} h9g7 h0g2"},
               "h2e2 h9g7 h0g2");
  CHECK(read_record("a1;h2e2,h9g7,h0g2\nb2;c3c4,g6g5", 2).tag("Title") == "b2");
  CHECK(contains(readings_of("h2e2 h9g7 h0g2 i9h9\nc3c4 g6g5"), "warning: the lines were read as one game"));
  CHECK(readings_of("a;h2e2,h9g7,h0g2\nb;c3c4,g6g\nc;g0e2,h7e7").ends_with("'g6g' is not a move | g0e2 h7e7"));
}

TEST_CASE("links and rows of positions are games") {
  const std::string board = "3k5/9/9/9/9/9/9/9/R8/4K4";
  const std::string link = "https://xiangqiai.com/#/" + board + "%20w";
  check_listed(
      {formatted("{0}%20moves%20a1a2d9d8\n{0}\n{0}\n", link), formatted("{0} w;a1a2,d9d8\n{0} w,3\n{0} w,a1a2", board),
       formatted("FEN;Moves\n{0} w;a1a2 d9d8\n;\n{0} w;\n{0} w;\n", board)},
      "a1a2 d9d8 |  | ");
  for (const std::string& text : {board + "[] b - - 0 1", "题目 " + board + "[] b", board + " B", board + " black"})
    CHECK_MESSAGE(read_record(text).fen() == board + " b - - 0 1", text);
}

const std::string move_heading = "\"timestamp\",\"move_index\",\"move\",\"game_id\",\"red_player\",\"outcome\"\n";

std::string move_row(int index, std::string_view move, std::string_view game = "g1") {
  return formatted("2026-01-02T10:00:0{0}Z,{0},{1},{2},\"Lee, \"\"A\"\"\",RED_WINS\n", index, move, game);
}

TEST_CASE("a table of moves gives its games, whatever the order of its rows") {
  const std::string table = move_heading + move_row(1, "h9g7") + move_row(0, "c3c4", "g2") + move_row(0, "h2e2");
  check_listed(
      {table, "An export\n\n" + table, "Game ID\tMove\na\th2e2\nb\tc3c4\na\th9g7", "ply;move\n1;h2e2\n2;h9g7\n1;c3c4"},
      "h2e2 h9g7 | c3c4");
  const Record game = read_record(table);
  CHECK(game.result == Result::red_wins);
  CHECK(game.tag("Red") == "Lee, \"A\"");
  CHECK(game.tag("Date") == "2026.01.02");
  CHECK(contains(readings_of(table + move_row(3, "i9h9")), "line 5: it has move 3 of its game, where move 2 should"));
  CHECK(contains(readings_of(table + "2026,2,h0g2"), "line 5: the heading has 6 columns, and this row 3"));
  CHECK(contains(readings_of(table + "\"2026,2,h0g2\n" + move_row(2, "h0g2")), "not closed | h2e2 h9g7 h0g2"));
  CHECK(contains(readings_of(table + std::string(40'000, ',')), "limit of 32768 columns"));
}

TEST_CASE("a move that a note quotes is not the game's") {
  const std::string start = "1. 炮二平五 马8进7  2. 兵七进一 ";
  check_listed({start + " 车二进六,卒7进1也可。  ........ 卒7进1  3. 马二进三 车9平8",
                start + "\n马二进三，车9平8也可。\n2. …… 卒7进1\n3. 马二进三 车9平8",
                start + "卒7进1 也可走 马2进3，马八进七，互有顾忌。 3. 马二进三 车9平8",
                start + "如改走 马二进三，则局势平稳。 卒7进1 3. 马二进三 车9平8"},
               "h2e2 h9g7 c3c4 g6g5 h0g2 i9h9");
  CHECK(contains(testing::tree_of(start + "车二进六,卒7进1也可。 ... 卒7进1 3. 马二进三"),
                 "C3-C4 {车二进六,卒7进1也可}"));
  CHECK(readings_of(start + "卒7进1 以下 马二进三，车9平8，红方易走。").starts_with("h2e2 h9g7 c3c4 g6g5 warning"));
}

TEST_CASE("a record of another game is refused by its name") {
  for (const char* name : {"Janggi", "jieqi", "揭棋", "minixiangqi"}) {
    CHECK(contains(readings_of(formatted("[Variant \"{}\"]\n1. h2e2", name)), formatted("a game of '{}'", name)));
    CHECK(contains(readings_of(formatted("[Game \"{}\"]\n1. h2e2", name)), formatted("a game of '{}'", name)));
  }
  CHECK(readings_of("[Variant \"From Position\"]\n1. h2e2") == "h2e2");
  CHECK(contains(readings_of("xxxxkxxxx/9/1x5x1/x1x1x1x1x/9/2N6/X3X1X1X/1X5X1/9/XXXXKXXXX b R2r2N1 - 0 1"), "jieqi"));
}

TEST_CASE("a web page is decoded as its head says, and a doubtful one names --encoding") {
  const std::string block =
      "[DhtmlXQ][DhtmlXQ_red]\xBC\xD7[/DhtmlXQ_red][DhtmlXQ_result]\xBA\xEC\xCA\xA4[/DhtmlXQ_result]"
      "[DhtmlXQ_movelist]7747[/DhtmlXQ_movelist][/DhtmlXQ]";
  CHECK(read_record("<html><meta charset=\"gb2312\">" + block).tag("Red") == "甲");
  for (const char* encoding : {"", "utf-8"}) {
    std::string said;
    const std::string error = testing::error_of([&] {
      read_records(
          block, [&](Reading& game) { said = game.note.english(); }, encoding);
    });
    CHECK(contains(said + error, "--encoding"));
  }
  CHECK(contains(readings_of(block, "windows-1252"), "warning: the result"));
}

}  // namespace
}  // namespace yueqi::vault
