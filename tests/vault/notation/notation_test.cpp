#include "vault/notation/notation.h"

#include <doctest/doctest.h>

#include "engine/xiangqi/board/move_text.h"
#include "tests/support/errors.h"
#include "tests/support/random_games.h"

namespace yueqi::vault {
namespace {

using testing::contains;
using xiangqi::start_fen;

constexpr std::string_view two_rooks = "3k5/9/9/9/2R6/9/9/2R6/9/4K4 w";
constexpr std::string_view three_pawns = "3k5/9/2P6/2P6/2P6/9/9/9/9/4K4 w";
constexpr std::string_view two_stacks = "3k5/9/9/2P1P4/2P1P4/9/9/9/9/4K4 w";
constexpr std::string_view black_stacks = "4k4/9/9/9/9/2p1p4/2p1p4/9/9/3K5 b";

Position at(std::string_view fen) { return xiangqi::parse_fen(fen).position; }
std::string read(std::string_view fen, std::string_view text) { return to_text(read_move(at(fen), text)); }
std::string refusal(std::string_view fen, std::string_view text) {
  return testing::error_of([&] { read(fen, text); });
}

void check_round_trips(const Position& position) {
  for (const Move move : legal_moves(position)) {
    for (const Notation notation :
         {Notation::iccs, Notation::wxf, Notation::chinese, Notation::traditional, Notation::vietnamese}) {
      REQUIRE(read_move(position, write_move(position, move, notation), notation) == move);
    }
  }
}

TEST_CASE("moves are written as each notation has them") {
  const std::vector<std::array<std::string_view, 5>> cases{
      {start_fen, "h2e2", "C2=5", "炮二平五", "炮二平五"},
      {start_fen, "h0g2", "H2+3", "马二进三", "馬二進三"},
      {two_rooks, "c5c8", "+R+3", "前车进三", "前車進三"},
      {two_rooks, "c2c1", "-R-1", "后车退一", "後車退一"},
      {three_pawns, "c6b6", "Pb=8", "中兵平八", "中兵平八"},
      {two_stacks, "e5d5", "Pb=6", "二兵平六", "二兵平六"},
      {two_stacks, "c6c7", "Pc+1", "三兵进一", "三兵進一"},
      {black_stacks, "c3c2", "Pa+1", "一卒进１", "一卒進１"},
      {"3k5/9/9/9/9/9/9/3A5/9/3AK4 w", "d2e1", "A6-5", "仕六退五", "仕六退五"}};
  for (const auto& [fen, iccs, wxf, chinese, traditional] : cases) {
    const Move move = read_move(at(fen), iccs);
    CHECK(write_move(at(fen), move, Notation::wxf) == wxf);
    CHECK(write_move(at(fen), move, Notation::chinese) == chinese);
    CHECK(write_move(at(fen), move, Notation::traditional) == traditional);
  }
}

TEST_CASE("every spelling of a move is read") {
  for (const auto* text :
       {"h2e2", "H2-E2", "H2e2", "C2=5", "c2.5", "Ｃ２＝５", "炮二平五", "砲2平5", " 包二平五! ", "Che2"}) {
    CHECK(read(start_fen, text) == "h2e2");
  }
  for (const auto* text : {"+R=1", "R+=1", "r+.1", "前車平一", "前俥七平一", "Ri5", "R5i5"}) {
    CHECK(read(two_rooks, text) == "c5i5");
  }
  for (const auto* text : {"三兵进一", "前七进一", "前兵七进一", "+7+1", "17+1", "兵七进一", "c7"}) {
    CHECK(read(two_stacks, text) == "c6c7");
  }
  CHECK(read(three_pawns, "P.=8") == "c6b6");
  CHECK(read("3k5/9/9/5P3/4P4/9/9/9/9/4K4 w", "e6") == "e5e6");
  CHECK(read("3k5/9/9/5P3/4P4/9/9/9/9/4K4 w", "fe6") == "f6e6");
}

TEST_CASE("a file number is enough where only one of two pieces can make the move") {
  CHECK(read(two_rooks, "车七进四") == "c5c9");
  CHECK(read(two_rooks, "R7+3") == "c5c8");
}

TEST_CASE("a refused move comes with its reason") {
  CHECK(refusal(two_rooks, "车七平一") == "车七平一 is ambiguous: it could be c2i2 or c5i5");
  CHECK(contains(refusal(two_stacks, "前兵进一"), "ambiguous"));
  CHECK(refusal(start_fen, "炮三平五") == "炮三平五 is illegal: Red has no cannon on file 3");
  CHECK(contains(refusal(start_fen, "前车进一"), "too few share a file"));
  CHECK(contains(refusal(start_fen, "H2+4"), "leg is blocked on g0"));
  CHECK(contains(refusal(start_fen, "车一退一"), "leaves the board"));
  CHECK(contains(refusal(start_fen, "马二进九"), "a knight moves"));
  for (const auto* text : {"", "hello", "炮二平", "\xE7\x82", "h2e2e3", "C0=5"}) {
    CHECK(contains(refusal(start_fen, text), "is not a move"));
    CHECK_FALSE(looks_like_move(text));
  }
  CHECK(looks_like_move("炮三平五"));
  CHECK(contains(testing::error_of([] { parse_notation("san"); }), "iccs, wxf"));
}

TEST_CASE("every legal move reads back from every notation") {
  for (const std::string_view fen : {two_rooks, three_pawns, two_stacks, black_stacks}) check_round_trips(at(fen));
  check_round_trips(at("3k5/P8/P8/P8/P8/P8/9/9/9/4K4 w"));
  check_round_trips(at("3k5/9/2P6/2P1P4/2P1P4/9/9/9/9/4K4 w"));
  testing::visit_random_games(5, 6, 150, [](const xiangqi::Game& game) { check_round_trips(game.position()); });
}

}  // namespace
}  // namespace yueqi::vault
