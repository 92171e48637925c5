// The forms that people's records take beside the standard ones.
#include <doctest/doctest.h>

#include "tests/support/places.h"
#include "tests/vault/readings.h"
#include "vault/records/encoding.h"
#include "vault/records/write_foreign.h"

namespace yueqi::vault {
namespace {

using testing::contains;
using testing::readings_of;
using testing::tree_of;

constexpr std::string_view handicap = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/R1BAKABNR";

std::string from_board(std::string_view board, std::string_view moves) {
  return readings_of(formatted("[FEN \"{} w\"]\n{}", board, moves));
}

void check_all_read(std::initializer_list<std::string_view> texts, std::string_view reading) {
  for (const std::string_view text : texts) {
    INFO(std::string(text));
    CHECK(readings_of(text) == reading);
  }
}

TEST_CASE("Vietnamese notation is told from WXF for the whole game") {
  check_all_read({"1. P2-5 M8.7 2. B7.1 Tg5.1", "1.P2-5 m8.7 2.C7.1 tg5.1",
                  "1. Pháo 2 bình 5 Mã 8 tấn 7\n2. Tốt 7 tiến 1 Tướng 5 tấn 1",
                  "PHÁO 2 BÌNH 5, Ma\u0303 8 ta\u0302\u0301n 7, binh 7 tan 1, tuong 5 tan 1"},
                 "h2e2 h9g7 c3c4 e9e8");
  CHECK(readings_of("1. P2-5 P8-5 2. B7.1") == "h2e2 h7e7 c3c4");
  CHECK(readings_of("1. C2.5 C8.5") == "h2e2 h7e7");
  CHECK(readings_of("1. T3.5 V3.5 2. S4.5 X1.1 3. X1.1 X1/1") == "g0e2 c9e7 f0e1 a9a8 i0i1 a8a9");
  CHECK(from_board("3k5/9/9/9/2R6/9/9/2R6/9/4K4", "Xs-2") == "c2h2");
  CHECK(from_board("3k5/9/9/9/2R6/9/9/2R6/9/4K4", "Xe trước bình 2") == "c5h5");
  CHECK(contains(from_board("3k5/9/9/9/9/9/6P2/6C2/9/4K4", "C3.1"), "g2i2 warning: the moves were read as WXF"));
  CHECK(contains(readings_of("1. P2-5 P8-5 2. B7.2"), "ply 3: B7.2 is illegal"));
  CHECK(write_move_list(read_record("h2e2 h9g7 e0e1"), Notation::vietnamese).ends_with(" P2-5 M8.7 Tg5.1"));
}

TEST_CASE("the older forms of WXF are read") {
  constexpr std::string_view five = "3k3P1/7P1/7P1/7P1/7P1/9/9/9/9/4K4";
  using Case = std::pair<std::string_view, std::string_view>;
  for (const auto& [text, move] : {Case("++.1", "h9i9"),
                                   {"P+.1", "h8i8"},
                                   {"P2.1", "h7i7"},
                                   {"P-.1", "h6i6"},
                                   {"--.1", "h5i5"},
                                   {"+P.1", "h9i9"}}) {
    CHECK(from_board(five, formatted("1. {}", text)) == move);
  }
  constexpr std::string_view two_files = "3k5/9/1P4P2/1P4P2/6P2/9/9/9/9/4K4";
  CHECK(from_board(two_files, "1. 8-.9") == "b6a6");
  CHECK(from_board(two_files, "1. 33.4") == "g5f5");
  CHECK(from_board(two_files, "1. 33.4 K4+1 2. 8+.9") == "g6f6 d9d8 b7a7");
  CHECK(from_board("3k5/9/9/9/2R6/9/9/2R6/9/4K4", "fR=2 K4+1 R7+1 K4-1 R2.7 K4+1 rR=1") ==
        "c5h5 d9d8 c2c3 d8d9 h5c5 d9d8 c3i3");
  CHECK(readings_of("1. M3+5 g4+5 2. C24 c85") == "g0e2 d9e8 h2f2 h7e7");
  CHECK(readings_of("C25\n1. C25 H8+7") == "h2e2 h9g7");
  CHECK(write_move_list(read_record("SETUP{\nKe0 Gd0 kf9\nMOVE 7 BLACK\n}\nSTART{ K6+1 }END")) ==
        "5k3/9/9/9/9/9/9/9/9/3AK4 b - - 0 7 moves f9f8");
  CHECK(contains(readings_of("SETUP{ Ke0 kz9 }\nSTART{ K5+1 }END"), "'kz9' is not a piece and a square"));
}

TEST_CASE("a site's tags say that ranks count from 1") {
  const std::string game = "[FEN \"4k4/9/9/r8/9/9/9/8R/9/3K5 w\"]\n1. Ri6 Ra2 *";
  CHECK(readings_of("[Variant \"Xiangqi\"]" + game) == "i2i5 a6a1");
  CHECK(readings_of("[Variant \"xiangqi\"]" + game) == "i2i6 a6a2");
  CHECK(readings_of(write_pgn(read_record("[Site \"https://www.pychess.org/a\"]" + game))) == "i2i5 a6a1");
}

TEST_CASE("later moves settle an ambiguous one, or it is refused") {
  constexpr std::string_view pawns = "4k4/9/2P6/9/9/9/2P6/9/9/3K5";
  CHECK(from_board(pawns, "P7+1 K5.6 P7.6 K6.5 P6+1 K5.6 P6+1").starts_with("c3c4 "));
  CHECK(from_board("4k4/9/9/2R6/9/9/2R6/9/9/3K5", "R7.8 K5.6 (K5+1) R8-6").starts_with("c6b6 "));
  CHECK(from_board("4k4/9/9/2R6/9/9/2R6/9/9/3K5", "R7.8 K5.6 (K5+1) R8+6").starts_with("c3b3 "));
  CHECK(from_board(pawns, "P7+1 K5.6") == "error: ply 1: P7+1 is ambiguous: it could be c3c4 or c7c8");
  CHECK(contains(from_board(pawns, "P7+1 K5.6 R1+1"), "ply 3: R1+1 is illegal"));
}

TEST_CASE("a start position is found under any label, or warned of") {
  for (const std::string_view line :
       {"开局 Fen 串：{} w - - 0 1", "开始局面:{} w", "Start position = \"{} w\"", "[StartFen \"{} w - - 0 1\"]",
        "开局：{} w", "题目{}", "https://example.org/board?fen={}%20w", "[Event \"a\"]\nSetup ({} w)"}) {
    INFO(std::string(line));
    const std::string text = formatted(fmt::runtime(line), handicap) + "\n1. 炮二平五 马8进7";
    CHECK(to_fen(read_record(text).start().position).starts_with(handicap));
    CHECK(readings_of(text) == "h2e2 h9g7");
    CHECK(readings_of(formatted("{0}\n\n{0}", text)) == "h2e2 h9g7 | h2e2 h9g7");
  }
  CHECK(readings_of(formatted("Problem 1: {0} b\n1. 马8进7\nProblem 2: {0} w\nProblem 3: {0} w", handicap)) ==
        "h9g7 |  | ");
  CHECK(contains(readings_of(formatted("图: {} w\n1. 马八进七", handicap)), "b0c2 warning: the position"));
  CHECK(contains(readings_of(formatted("{{from {} w}} 1. h2e2", handicap)), "was not taken for the start"));
  CHECK(read_record(formatted("Final position: {} w\n1. h2e2", handicap)).start().position.key() ==
        standard_start().position.key());
}

TEST_CASE("each line of EPD is a game that keeps its operations") {
  const std::string text =
      "3k5/9/9/9/9/9/9/9/8R/4K4 w - - bm i1d1; id \"t 1\";\n4k4/9/9/9/9/9/9/9/9/3K5 b - - c0 \"x\";";
  CHECK(readings_of(text) == " | ");
  CHECK(read_record(text).tag("Title") == "t 1");
  CHECK(tree_of(text) == "{bm i1d1; id \"t 1\";} *");
  CHECK(read_record(text, 2).start().position.side_to_move() == Side::black);
}

TEST_CASE("prose between moves becomes a comment, and hides no move") {
  CHECK(tree_of("1、炮二平五 马8进7\n黑方平炮，意在牵制。\n2、马二进三") ==
        "1. H2-E2 H9-G7 {黑方平炮，意在牵制。} 2. H0-G2 *");
  check_all_read({"1. 炮二平五 中炮开局 马8进7\n2. 马二进三", "1. h2e2 h9g7 Black defends the pawn.\n2. h0g2",
                  "1. 炮二平五 马8进7\n如改走 炮8平5 则成顺炮。\n\n另一段。\n2. 马二进三",
                  "h2e2\nThis is the central cannon.\nh9g7 h0g2"},
                 "h2e2 h9g7 h0g2");
  CHECK(contains(readings_of("1. 炮二平五 马8进7\n红方再走马二进三之后\n马八进七"),
                 "is kept as a comment, but may hold a move"));
  CHECK(contains(readings_of("1. 炮二平五 马8进7\n2. 跳起右马 马2进3\n3. 兵七进一 卒7进1"),
                 "error: ply 3: '跳起右马' is not a move"));
  CHECK(contains(readings_of("1. 炮二平五 马8进7 2. 马进三"), "'马进三' is not a move"));
}

TEST_CASE("damage that leaves a legal game is warned of") {
  CHECK(contains(readings_of("1. 炮二平五 马8进7\n3. 兵三进一 卒7进1"),
                 "warning: ply 3: move 3 comes 2 plies after move 1"));
  CHECK(contains(readings_of("2. 兵三进一 卒7进1"), "warning: the game begins with move 2"));
  CHECK(readings_of("1. h2e2 2. h9g7 3. h0g2") == "h2e2 h9g7 h0g2");
  CHECK(contains(readings_of("h2e2 *\n" + std::string(40, '\0')), "from line 2 it has 40 zero bytes"));
  CHECK(contains(readings_of("h2e2 *\n" + std::string(400, '\0') + std::string(60, ' ') + "c3c4 *"), "400 zero bytes"));
  CHECK(contains(readings_of("[YueqiFormat \"1\"]\n1. H2-E2 H9-G7"), "warning: truncated"));
  CHECK(contains(readings_of("[Game \"Chinese Checkers\"]\n*"), "a game of Chinese checkers"));
}

TEST_CASE("a dpxq.com page keeps its moves in a script") {
  const auto page = [](std::string_view script, std::string_view fields = "") {
    return formatted(
        "[DhtmlXQ][DhtmlXQ_red]a[/DhtmlXQ_red][DhtmlXQ_movelist][/DhtmlXQ_movelist]{}[/DhtmlXQ]\n"
        "<script>var DhtmlXQ_movelist = {};</script>\n",
        fields, script);
  };
  for (const std::string_view script : {"'[DhtmlXQ_movelist]77477062[/DhtmlXQ_movelist]'", "'[0_1_0]77477062[/0_1_0]'",
                                        "\"77477062\"", "'[DhtmlXQ_move'+'list]77477062[/DhtmlXQ_move' + 'list]'"}) {
    CHECK(readings_of(page(script) + page("'2625'")) == "h2e2 h9g7 | c3c4");
    CHECK(read_record(page(script)).tag("Red") == "a");
  }
  CHECK(tree_of(page("'[0_1_0]77477062[/0_1_0][0_2_1]7242[/0_2_1]'")) == "1. H2-E2 H9-G7 (1... H7-E7) *");
  CHECK(contains(readings_of(page("''", "[DhtmlXQ_length]9[/DhtmlXQ_length]")), "should have 9 plies, but only 0"));
  CHECK(to_fen(read_record(page("'7747'", formatted("[DhtmlXQ_fen]{} w[/DhtmlXQ_fen]", handicap))).start().position)
            .starts_with(handicap));
  check_all_read({"77477062\n", "[DhtmlXQ][DhtmlXQ_move_0_1_0]77477062[/DhtmlXQ_move_0_1_0][/DhtmlXQ]"}, "h2e2 h9g7");
}

TEST_CASE("CCBridge's XML gives the moves, the comments and the tags") {
  const std::string text =
      "<?xml version=\"1.0\"?><ChineseChessRecord><Head><Red>A &amp; "
      "B</Red><Black/><RecordResult>3</RecordResult></Head>"
      "<MoveList><Move value=\"00-00\"><![CDATA[a]]></Move><Move value=\"77-47\"/>"
      "<Move value=\"70-62\" end=\"1\"><![CDATA[<b>]]></Move></MoveList></ChineseChessRecord>";
  CHECK(tree_of(text) == "{a} 1. H2-E2 H9-G7 {<b>} 1/2-1/2");
  CHECK(read_record(text).tag("Red") == "A & B");
  CHECK(contains(readings_of(text.substr(0, 200)), "damaged or truncated at line 1"));
  CHECK(contains(readings_of(text + std::string(4 << 20, ' ')), "over the limit of 4194304"));
}

TEST_CASE("names are decoded as --encoding says, and without it come with a message") {
  struct Name {
    const char* bytes;
    const char* encoding;
    std::string text;
  };
  for (const Name& name : {Name{"Jo\xE3o O\x92"
                                "Brien",
                                "windows-1252", "João O’Brien"},
                           {"\x97\xEE\xB9\xD9\xAD\x55", "gbk", "楊官璘"},
                           {"\xB3\x5C\xBB\xC8\xA4\x74", "big5", "許銀川"},
                           {"\xC8\xE2\xE0\xED", "windows-1251", "Иван"},
                           {"1\x80", "gbk", "1€"},
                           {"许银川\xE9", "utf-8", "许银川\uFFFD"}}) {
    const std::string bytes = formatted("[Red \"{}\"]\n1. H2-E2 *", name.bytes);
    CHECK(read_record(bytes, 1, name.encoding).tag("Red") == name.text);
    // So little text may be misread, but never in silence.
    std::string note;
    const std::string error =
        testing::error_of([&] { read_records(bytes, [&](Reading& game) { note = game.note.english(); }); });
    CHECK(contains(note + error, "--encoding"));
  }
  CHECK(contains(testing::error_of([] { check_encoding("klingon"); }), "does not know the encoding 'klingon'"));
}

TEST_CASE("XQF and DhtmlXQ read back as the same tree") {
  Random random(9);
  for (int round = 0; round < 20; ++round) {
    const Record line = testing::random_tree(random);
    const Position start = round % 2 == 0 ? line.start().position : line.final_game().position();
    Record record = testing::random_tree(random, {start});
    for (Record::NodeId id = 0; id < record.size(); ++id) {
      record.notes(id) = {record.notes(id).comment.empty() ? "" : formatted("楊官璘 &nbsp;\n{}", id)};
    }
    record.set_tag("Red", "許銀川");
    record.result = static_cast<Result>(round % 4);
    Losses losses;
    REQUIRE(write_pgn(read_record(write_xqf(record, losses))) == write_pgn(record));
    REQUIRE(write_pgn(read_record(write_dhtmlxq(record, losses))) == write_pgn(record));
    CHECK(losses.report().empty());
  }
}

TEST_CASE("what XQF and DhtmlXQ cannot hold is cut whole, or stays text") {
  Record record = read_record("[Red \"测试名字很长的人\"] h2e2!? {<i>[/DhtmlXQ]}");
  Losses losses;
  CHECK(read_record(write_xqf(record, losses)).tag("Red") == "测试名字很长的");
  CHECK(contains(losses.report().english(), "the ends of the tags Red"));
  CHECK(tree_of(write_dhtmlxq(record, losses)) == "1. H2-E2 {!? ＜i＞［/DhtmlXQ］} *");
  CHECK(contains(write_dhtmlxq(record, losses), "8979695949392919097717866646260600102030405060708012720323436383"));
}

TEST_CASE("the reported records are read as published" * doctest::skip(!testing::has_public_data())) {
  int checked = 0;
  for (const auto& row : testing::read_table(testing::public_data("records/faults/expected.tsv"))) {
    if (!contains(row.at("command"), "--to moves")) continue;
    CHECK(write_move_list(load_record(testing::public_data("records/faults/" + row.at("file")))) == row.at("expected"));
    ++checked;
  }
  CHECK(checked >= 15);
}

}  // namespace
}  // namespace yueqi::vault
