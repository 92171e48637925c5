#include "vault/book/openings.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <set>

#include "engine/base/text.h"
#include "engine/xiangqi/board/move_text.h"
#include "tests/support/places.h"
#include "vault/book/explorer.h"
#include "vault/records/record.h"

namespace yueqi::vault {
namespace {

std::vector<Move> opening_line(std::string_view text) {
  std::vector<Move> moves;
  Position position = standard_start().position;
  for (const std::string_view word : split_words(text)) {
    moves.push_back(xiangqi::parse_legal_move(position, word));
    position.make(moves.back());
  }
  return moves;
}

std::string name_after(std::span<const Move> moves) {
  const Opening* opening = opening_of(standard_start().position, moves);
  return opening != nullptr ? std::string(opening->simplified) : "";
}

TEST_CASE("an opening has its name by any order of moves, in the mirror, and from the position alone") {
  const std::pair<std::string_view, std::string_view> lines[] = {
      {"g0e2", "飞相局"},
      {"g0e2 g9e7", "顺相局"},
      {"g0e2 c9e7", "列相局"},
      {"g0e2 h7d7", "飞相对过宫炮"},
      {"g0e2 b7d7", "飞相对士角炮"},
      {"h2f2", "仕角炮局"},
      {"h2d2", "过宫炮局"},
      {"c3c4 b7c7", "仙人指路对卒底炮"},
      {"c3c4 g6g5", "对兵局"},
      {"h2e2 h7e7", "顺炮"},
      {"h2e2 b7e7", "列炮"},
      {"h2e2 h7e7 h0g2 h9g7 i0h0 i9i8", "顺炮直车对横车"},
      {"h2e2 h9g7 h0g2 i9h9 i0h0 b9c7", "中炮对屏风马"},
      {"b0c2 b9c7 h2e2 h9g7", "中炮对屏风马"},
      {"h2e2 b9c7 h0g2 h7f7 i0h0 h9g7", "中炮对反宫马"},
      {"h2e2 h9g7 h0g2 i9h9 i0h0 b9c7 c3c4 g6g5 h0h6 h7i7", "中炮过河车对屏风马平炮兑车"},
      {"c3c4 g6g5 h2e2 h9g7 h0g2 i9h9 i0h0 b9c7 h0h6 h7i7", "中炮过河车对屏风马平炮兑车"},
      {"h2e2 h9g7 h0g2 i9h9 i0h0 b9c7 g3g4 c6c5 b0a2 a6a5 b2c2", "五七炮互进三兵对屏风马"},
      {"e0e1 e9e8", ""}};
  for (const auto& line : lines) {
    INFO(line.first);
    const auto& [text, name] = line;
    std::vector<Move> moves = opening_line(text);
    CHECK(name_after(moves) == name);
    for (Move& move : moves) move = mirrored(move);
    CHECK(name_after(moves) == name);
    Position position = standard_start().position;
    for (const Move move : moves) position.make(move);
    CHECK(opening_of(position) == opening_of(standard_start().position, moves));
  }
}

TEST_CASE("a game keeps its name as it goes on, and an ending has none") {
  CHECK(name_after(opening_line("g0e2 h7d7 h0g2 h9g7 i0h0 i9h9 h2h6 g6g5")) == "飞相对过宫炮");
  CHECK(name_after({}) == "");
  CHECK(opening_of(xiangqi::parse_fen("3k5/9/2n3n2/9/9/9/9/4C4/9/4K4 w").position) == nullptr);
}

TEST_CASE("no two openings share a number or a name") {
  std::set<int> numbers{0};
  std::set<std::string_view> english;
  std::set<std::string_view> simplified;
  for (const Opening& opening : openings()) {
    CHECK(numbers.insert(opening.number).second);
    CHECK(english.insert(opening.name(Language::english)).second);
    CHECK(simplified.insert(opening.name(Language::simplified_chinese)).second);
    CHECK(opening.name(Language::traditional_chinese).size() == opening.simplified.size());
  }
}

TEST_CASE("nearly every master game is named, and every name is used" * doctest::skip(!testing::has_public_data())) {
  const auto games = testing::read_table(testing::public_data("records/ccpd-games.tsv"));
  std::set<std::string> used;
  std::size_t unnamed = 0;
  for (std::size_t at = 0; at < games.size(); at += 3) {
    const std::string name = name_after(opening_line(games[at].at("moves").substr(0, 5 * opening_plies)));
    unnamed += name.empty();
    if (!name.empty()) used.insert(name);
  }
  CHECK(unnamed < 20);
  CHECK(used.size() == openings().size());
}

TEST_CASE("a position's shares add up to 100 without the twins") {
  for (const std::string_view line : {"", "h2e2"}) {
    double shares = 0;
    for (const ExploredMove& move : explore(Vault::embedded(), standard_start().position, opening_line(line))) {
      shares += move.is_twin ? 0 : move.share;
      CHECK(move.results->wins + move.results->draws + move.results->losses == doctest::Approx(100));
    }
    CHECK(shares == doctest::Approx(100));
  }
  const auto first = explore(Vault::embedded(), standard_start().position);
  CHECK(first.at(0).opening->simplified == "中炮局");
  CHECK(first.at(1).is_twin);
}

}  // namespace
}  // namespace yueqi::vault
