#include <doctest/doctest.h>

#include "tests/support/random_games.h"
#include "tests/vault/readings.h"

namespace yueqi::vault {
namespace {

using namespace std::string_literals;
using testing::contains;
using testing::readings_of;
using testing::tree_of;

constexpr std::string_view opening = "h2e2 h9g7 h0g2";

TEST_CASE("move text gives one game however it is laid out") {
  for (const auto* text : {
           "h2e2 h9g7 h0g2",
           "(1)\nh2e2 h9g7 h0g2",
           "1.炮二平五马8进72.马二进三",
           "1、炮二平五，馬８進７；２、傌二進三。",
           "1) C2.5 h8+7\r2) H2+3\r",
           "1. Che2 Hg7 2. Hg2 *\n=====\nVisit https://example.org/a1/",
           "1. H2-E2 {a} 1. ...H9-G7 2. H0-G2 1-0 thanks for watching",
           "第1局 炮二平五对屏风马 {上\n\n[Event \"x\"]\n1. 炮二平五 马8进7 2. 马二进三 红胜",
           "1. The central cannon\n1. h2e2 h9g7\n2. h0g2 (红胜)",
           "Game: 1\n\n[Game \"Chinese Chess\"][Red \"a \"b\" c\\\"]\n% note\n1. h2e2 ; so\nh9g7 2. h0g2",
           "［Ｅｖｅｎｔ　＂ｘ＂］\n１．　Ｃ２＝５　Ｈ８＋７　２．　Ｈ２＋３　１－０",
           "FORMAT WXF\nRED a ; 1200 ;;\nSTART{\n 1. C2.5 h8+7 2. H2+3 }END\n",
           "position startpos moves h2e2 h9g7 h0g2",
           "h2e2\n{[fen=3k5/9/9/9/9/9/9/9/9/4K4 w]}\nh9g7\u00A0h0g2",
           "h2e2 h9g7 h0g2 1-0\nSite: an advert",
       }) {
    INFO(std::string(text));
    CHECK(readings_of(text) == opening);
  }
}

TEST_CASE("every encoding gives the same game") {
  const std::string gbk = "[Red \"\xD0\xED\"]\r\n1. \xC5\xDA\xB6\xFE\xC6\xBD\xCE\xE5";
  // The name's second byte is a backslash.
  const std::string big5 = "[Red \"\xB3\x5C\"]\r\n1. \xAC\xB6\xA4\x47\xA5\xAD\xA4\xAD";
  const std::u16string wide = u"[Red \"許\"]\r\n1. 炮二平五";
  const std::string little(reinterpret_cast<const char*>(wide.data()), 2 * wide.size());
  std::string big = little;
  for (std::size_t at = 0; at < big.size(); at += 2) std::swap(big[at], big[at + 1]);

  using Case = std::pair<std::string, const char*>;
  for (const auto& [bytes, encoding] : {Case(gbk, "gbk"),
                                        {big5, "big5"},
                                        {little, "utf-16le"},
                                        {big, "utf-16be"},
                                        {"\xFF\xFE" + little, ""},
                                        {"\xFE\xFF" + big, "gbk"},
                                        {"\uFEFF[Red \"許\"]\n炮二平五\x1A", ""}}) {
    CHECK(readings_of(bytes, encoding) == "h2e2");
    CHECK(read_record(bytes, 1, encoding).tag("Red") == (bytes == gbk ? "许" : "許"));
  }
  CHECK(readings_of(gbk + " \xC2\xED\xA3\xB8\xBD\xF8\xA3\xB7 2. \xC2\xED\xB0\xCB\xBD\xF8\xC6\xDF") == "h2e2 h9g7 b0c2");
  CHECK(readings_of(big5 + " \xB0\xA8\xA2\xB7\xB6\x69\xA2\xB6") == "h2e2 h9g7");
  // One move is too little for the detector.
  CHECK(contains(testing::error_of([&] { read_record(gbk); }), "--encoding"));
  CHECK(contains(readings_of(little), "--encoding utf-16le"));
  CHECK(readings_of("\xA2\xD1\xA2\xB1\xA1\xD7\xA2\xB4", "big5") == "h2e2");  // full-width C2=5
}

TEST_CASE("headers give the tags, the start and the result") {
  const Record record = read_record("局面：3将5/9/9/3车5/4車1炮2/9/9/9/9/4帅4 黑\n红方：甲\n1. 车4平3\n结果：红胜");
  CHECK(write_move_list(record) == "3k5/9/9/3r5/4R1C2/9/9/9/9/4K4 b - - 0 1 moves d6c6");
  CHECK(record.tag("Red") == "甲");
  CHECK(record.result == Result::red_wins);
  CHECK(readings_of(write_move_list(record) + '\n' + write_move_list(record)) == "d6c6 | d6c6");
  CHECK(read_record("[White \"a\"][Result \"0-1\"] h2e2 *").result == Result::black_wins);
  CHECK(read_record("[White \"a\"] h2e2").tag("Red") == "a");
  CHECK(readings_of("1. ... 马8进7") == "h9g7");
  CHECK(contains(readings_of("[Result \"0-1\"] h2e2 1-0"), "warning: the Result tag says 0-1"));
  CHECK(contains(readings_of("h3e3 h10g8 h1g3"), "h2e2 h9g7 h0g2 warning: ranks were read as 1 to 10"));
}

TEST_CASE("comments, variations and marks are kept") {
  CHECK(tree_of("{a} 1. h2e2!? {b}{c} ({d} 1. c3c4 g6g5 (1... b7c7 $18)) (1. g0e2) h9g7 1-0 {e}") ==
        "{a} 1. H2-E2 $5 {b c} ({d} 1. C3-C4 G6-G5 (1... B7-C7 $18)) (1. G0-E2) 1... H9-G7 {e} 1-0");
}

TEST_CASE("a bad game is refused with its ply and cause, and the others go through") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"1. h2e2 h9h5", "ply 2: h9h5 is illegal: a knight moves"},
      {"1. 炮二平X 马8进7\n2. 马二进三", "ply 1: '炮二平X' is not a move"},
      {"1. 炮二平X\n1. 马8进7", "ply 1: '炮二平X' is not a move"},
      {"炮二平五\n马8", "ply 2: '马8' is not a move"},
      {"h2e2\nor else\nh9g7", "ply 2: 'or else' is not a move"},
      {"1. h2e2 {cut", "ply 2: truncated: a comment is not closed"},
      {"1. h2e2 (1. c3c4", "truncated: a variation is not closed"},
      {"1. h2e2 ) h9g7", "')' closes no variation"},
      {"[Red \"cut", "truncated: the tag 'Red' is not closed"},
      {"START{ C2.5", "truncated: START{ has no }END"},
      {"[FEN \"4k4/9/9/9/9/9/9/9/9/9 w\"] *", "bad start position: Red's king is missing"},
      {"h2e2 " + std::string(Record::max_nesting + 1, '('), "variations nest deeper than the limit"}};
  for (const auto& [moves, cause] : cases) {
    const std::string readings =
        readings_of("[Event \"a\"]\nc3c4\n\n[Event \"b\"]\n" + moves + "\n\n[Event \"c\"]\n{x} g3g4");
    INFO(readings);
    CHECK(readings.starts_with("c3c4 | error: "));
    CHECK(contains(readings, cause));
    CHECK(readings.ends_with(" | g3g4"));
  }
}

TEST_CASE("a faulty variation costs a warning and not the game") {
  const std::string_view text = "1. h2e2 (1. c3c4 a9a0 (1... g6g5) 2. h0g2) h9g7";
  CHECK(readings_of(text).starts_with("h2e2 h9g7 warning: ply 2 of a variation"));
  CHECK(tree_of(text) == "1. H2-E2 (1. C3-C4) 1... H9-G7 *");
}

TEST_CASE("games without tags are told apart, and other files are refused") {
  CHECK(readings_of("1. h2e2 h9g7 2. h0g2\n\n1. c3c4 1-0 1. g3g4") == "h2e2 h9g7 h0g2 | c3c4 | g3g4");
  CHECK(readings_of("A - B\nh2e2 h9g7\n\nC - D\nSome cup\nc3c4") == "h2e2 h9g7 | c3c4");
  CHECK(readings_of("") == "file error: the file is empty");
  for (const std::string& bytes :
       {"Dear reader,\nDate: today\n* a list"s, std::string(5000, '\0'), "\x89PNG\0\0\0\1"s}) {
    CHECK(readings_of(bytes).starts_with("file error: no game found"));
  }
  CHECK(testing::error_of([] { read_record("h2e2", 2); }) == "there is no game 2: the file has 1");
}

TEST_CASE("written PGN reads back as the same tree in every notation") {
  Random random(7);
  for (int round = 0; round < 20; ++round) {
    Record record = testing::random_tree(random);
    record.set_tag("Event", "a \"b\"] \\ ”] c");
    record.result = static_cast<Result>(round % 4);
    for (const Notation notation :
         {Notation::iccs, Notation::wxf, Notation::chinese, Notation::traditional, Notation::vietnamese}) {
      REQUIRE(write_pgn(read_record(write_pgn(record, notation))) == write_pgn(record));
    }
  }
}

TEST_CASE("a brace in a comment stays text") {
  Record record;
  record.add_comment(Record::root, "} h2e2 {");
  CHECK(tree_of(write_pgn(record)) == "{｝ h2e2 ｛} *");
}

}  // namespace
}  // namespace yueqi::vault
