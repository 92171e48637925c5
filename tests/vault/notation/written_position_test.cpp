#include <doctest/doctest.h>

#include "engine/base/text.h"
#include "engine/xiangqi/board/fen.h"
#include "tests/support/errors.h"
#include "vault/notation/position_line.h"

namespace yueqi::vault {
namespace {

using testing::contains;

const std::string rook_board = "3k5/9/9/9/9/9/9/9/R8/4K4";

// "id|fen|moves", where @ stands for the board.
std::string fields_of(std::string line) {
  if (const auto at = line.find('@'); at != std::string::npos) line.replace(at, 1, rook_board);
  const WrittenPosition written = read_written_position(line);
  if (!written.fault.empty()) return written.fault.english();
  std::string fen = written.line.fen;
  if (fen.starts_with(rook_board)) fen.replace(0, rook_board.size(), "@");
  return formatted("{}|{}|{}", written.id, fen == xiangqi::start_fen ? "" : fen, join(written.line.moves));
}

void check_fields(std::initializer_list<const char*> lines, std::string_view expected) {
  for (const char* line : lines) CHECK_MESSAGE(fields_of(line) == expected, std::string(line));
}

TEST_CASE("a line's id may stand before its position or after it") {
  check_fields({"@ w id \"图 1\";", "@ w bm a1d1; c0 \"a; id b\"; id \"图 1\"", "@ w; id 图 1", "@ w # 图 1",
                "@ w;variant xiangqi;eval #1;id 图 1", "图 1\t@ w", "图 1: @ w", "\"图 1\",@ w", "图 1,\"@ w\"",
                "图 1：@ w", "图 1 @ w # hard", "@ w,图 1,35", "图 1|@ w|0.5"},
               "图 1|@ w|");
  check_fields({"@ w id \"a;b\";"}, "a;b|@ w|");
  check_fields({"7 position fen @ w moves a1a2"}, "7|@ w|a1a2");
  check_fields({"h2e2 h9g7 # screen", "screen;h2e2,h9g7", "screen\th2e2 h9g7\t1-0", "screen,\"h2e2 h9g7\",12"},
               "screen||h2e2 h9g7");
  check_fields({"h2e2 startpos"}, "||h2e2 startpos");
}

TEST_CASE("a column after the FEN is played only if it is a list of moves") {
  check_fields({"@ b,35", "@ b\t-0.5", "@ b;1-0", "@ b,d9d8", "@ b\td9d8\t12", "@,b,35", "@[] b", "@ black", "@ 黑先"},
               "|@ b|");
  check_fields({"@ b - - 3 9 -120", "@\tb\t-\t-\t3\t9", "@ b - - 3 9;pv d9d8 a1a8"}, "|@ b - - 3 9|");
  check_fields({"@ w\ta1a2 d9d8", "@ w,a1a2 d9d8,7", "@ w;a1a2,d9d8", "@ w moves a1a2d9d8", "@ w,moves a1a2 d9d8"},
               "|@ w|a1a2 d9d8");
  // A mistyped move is left to be refused.
  check_fields({"h2e2,h9g7,h0g"}, "||h2e2 h9g7 h0g");
}

TEST_CASE("a site's link gives its position and its moves") {
  check_fields({"https://xiangqiai.com/#/@%20w%20moves%20a1a2d9d8", "https://xiangqiai.com/#/@ w moves a1a2d9d8",
                "xiangqiai.com/#/@%20w%20moves%20a1a2d9d8", "<https://www.chessdb.cn/query_en/?@_w_moves_a1a2_d9d8>",
                "http://www.chessdb.cn/chessdb.php?action=queryall&board=@+w+moves+a1a2+d9d8&showall=1",
                "https://www.pychess.org/analysis/xiangqi?fen=@_w&moves=a2a3_d10d9",
                "https://example.org/a/b?moves=a1a2,d9d8&fen=3k5%2F9%2F9%2F9%2F9%2F9%2F9%2F9%2FR8%2F4K4%20w"},
               "|@ w|a1a2 d9d8");
  check_fields({"https://www.pychess.org/analysis/xiangqi?moves=c4c5_g7g6", "https://example.org/?moves=c3c4g6g5"},
               "||c3c4 g6g5");
  check_fields({"@ w c0 \"https://example.org/game/1\";"}, "|@ w|");
  CHECK(contains(fields_of("https://www.pychess.org/abcd1234"), "holds no position"));
}

TEST_CASE("another game is refused by its name") {
  CHECK(contains(fields_of("https://www.pychess.org/analysis/janggi?fen=@_w"), "'janggi'"));
  CHECK(contains(fields_of("@ w;variant manchu;bm a1d1"), "'manchu'"));
  const auto refusal = [](std::string_view fen) { return testing::error_of([&] { xiangqi::parse_fen(fen); }); };
  CHECK(contains(refusal("xxxxkxxxx/9/1x5x1/x1x1x1x1x/9/2N6/X3X1X1X/1X5X1/9/XXXXKXXXX b R2r2 - 0 1"), "jieqi"));
  CHECK(contains(refusal(rook_board + "[Pp] w"), "pieces in hand"));
}

TEST_CASE("checkers keeps its commas and its landings") {
  const std::string star = "1/11/111/1111/././././././././././././. 1 12 finished=5,1";
  CHECK(fields_of(star + " moves a4b4c4d4 3444") == '|' + star + "|a4b4c4d4 3444");
  check_fields({"3444,9887"}, "||3444 9887");
}

}  // namespace
}  // namespace yueqi::vault
