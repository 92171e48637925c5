#include <doctest/doctest.h>

#include "engine/base/text.h"
#include "engine/xiangqi/board/move_generation.h"
#include "engine/xiangqi/board/move_text.h"
#include "engine/xiangqi/rules/outcome.h"
#include "tests/support/places.h"

using namespace yueqi;
using namespace yueqi::xiangqi;
using namespace yueqi::testing;

namespace {

std::string verdict_of(const std::string& fen, const std::string& moves, bool mirror, bool flip, RepetitionRule rule) {
  Position start = parse_fen(fen).position;
  if (mirror) start = mirrored(start);
  if (flip) start = flipped(start);
  Game game(Fen{start});
  for (const auto word : split_words(moves)) {
    Move move = parse_move(word).value();
    if (mirror) move = mirrored(move);
    if (flip) move = flipped(move);
    REQUIRE(is_legal(game.position(), move));
    game.make(move);
  }
  const Outcome outcome = judge(game, {rule});
  if (outcome.cause != Outcome::Cause::repetition) return "no repetition";
  return !outcome.winner ? "draw" : (outcome.winner == Side::red) != flip ? "red-wins" : "black-wins";
}

}  // namespace

TEST_CASE("published perft counts" * doctest::skip(!has_public_data())) {
#ifdef NDEBUG
  constexpr std::uint64_t most_nodes = UINT64_MAX;
#else
  constexpr std::uint64_t most_nodes = 2'000'000;
#endif
  for (auto& row : read_table(public_data("xiangqi/perft.tsv"))) {
    const std::uint64_t nodes = std::stoull(row["nodes"]);
    if (nodes > most_nodes) continue;
    INFO(row["name"], " depth ", row["depth"]);
    CHECK(perft(parse_fen(row["fen"]).position, std::stoi(row["depth"]), std::atomic<bool>()) == nodes);
  }
}

TEST_CASE("rulebook repetitions, also mirrored and with colours swapped" * doctest::skip(!has_public_data())) {
  for (auto& row : read_table(public_data("xiangqi/repetition.tsv"))) {
    if (row["disputed"] == "yes") continue;
    for (const int form : {0, 1, 2, 3}) {
      INFO(row["id"], " form ", form);
      CHECK(verdict_of(row["fen"], row["moves"], form & 1, form & 2, RepetitionRule::asian) == row["expected"]);
    }
  }
}

TEST_CASE("the computer rule draws the diagrams where it differs" * doctest::skip(!has_public_data())) {
  for (auto& row : read_table(public_data("xiangqi/repetition.tsv"))) {
    for (const char* id : {"wxf-037", "wxf-039", "wxf-040", "wxf-041", "wxf-050"}) {
      if (row["id"] != id) continue;
      INFO(id);
      CHECK(verdict_of(row["fen"], row["moves"], false, false, RepetitionRule::computer) == "draw");
    }
  }
}
