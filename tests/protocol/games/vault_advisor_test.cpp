#include "protocol/games/vault_advisor.h"

#include <doctest/doctest.h>

#include <map>

#include "engine/base/files.h"
#include "engine/xiangqi/board/move_generation.h"
#include "engine/xiangqi/board/move_text.h"
#include "tests/support/errors.h"
#include "tests/support/places.h"
#include "tools/collection/blunder_filter.h"
#include "vault/book/build/builder.h"

namespace yueqi {
namespace {

using xiangqi::Game;

constexpr std::string_view lopsided = "4k4/9/9/9/9/9/9/9/9/R2K5 w";

Game game_after(const std::vector<std::string>& moves) { return {lopsided, moves}; }

class Advised {
 public:
  Advised() {
    vault::Builder builder(1);
    const auto add = [&](const Game& game, std::string_view move, const vault::Counts& counts) {
      builder.add_entry(vault::make_entry(game.position(), vault::read_move(game.position(), move), counts));
    };
    add(game_after({}), "a0a9", {60, 40, 20, 0});
    add(game_after({}), "a0a8", {100, 30, 30, 40});
    add(game_after({}), "a0a7", {4, 2, 0, 2});
    add(game_after({}), "a0a6", {200, 0, 10, 190});
    add(game_after({"a0a9", "e9e8"}), "a9a8", {9, 9, 0, 0});
    write_file_atomically(folder / "v", encode_vault(std::move(builder).finish()));
  }

  void configure(int variety, std::uint64_t seed = 1) {
    advisor.configure({.seed = seed, .vault_file = path_text(folder / "v"), .vault_variety = variety});
  }

  std::string choose(const Game& game, std::string_view banned = "") {
    std::vector<xiangqi::Move> allowed;
    for (const xiangqi::Move move : legal_moves(game.position())) {
      if (to_text(move) != banned) allowed.push_back(move);
    }
    const auto move = advisor.choose(game, {}, allowed);
    return move ? to_text(*move) : "miss";
  }

  std::map<std::string, int> tally(int variety, std::uint64_t seed = 1) {
    configure(variety, seed);
    std::map<std::string, int> counts;
    for (int round = 0; round < 820; ++round) ++counts[choose(game_after({}))];
    return counts;
  }

  testing::ScratchFolder folder;
  VaultAdvisor advisor;
};

TEST_CASE_FIXTURE(Advised, "variety runs from the best move to every sound one") {
  CHECK(tally(0) == std::map<std::string, int>{{"a0a9", 820}});
  auto varied = tally(100);
  CHECK(varied.size() == 3);
  CHECK(varied["a0a8"] == doctest::Approx(500).epsilon(0.1));
  CHECK(varied["a0a9"] == doctest::Approx(300).epsilon(0.15));
  CHECK(tally(100) == varied);
  CHECK(tally(100, 2) != varied);
  CHECK_FALSE(tally(50).contains("a0a7"));
}

TEST_CASE_FIXTURE(Advised, "banned and repeating moves are not chosen") {
  configure(0);
  CHECK(choose(game_after({}), "a0a9") == "a0a8");
  CHECK(choose(game_after({"a0a1"})) == "miss");
  CHECK(choose(game_after({"a0a9", "e9e8"})) == "a9a8");
  CHECK(choose(game_after({"a0a9", "e9e8", "a9a8", "e8e9", "a8a9", "e9e8"})) == "miss");
}

TEST_CASE_FIXTURE(Advised, "a bad file is an error, and the old vault stays") {
  CHECK(choose(Game()) != "miss");
  configure(0);
  write_file_atomically(folder / "bad", "rubbish");
  for (const auto* name : {"bad", "absent", ""}) {
    CHECK(testing::contains(testing::error_of([&] { advisor.configure({.vault_file = path_text(folder / name)}); }),
                            path_text(folder / name)));
  }
  CHECK(choose(game_after({})) == "a0a9");
  CHECK(advisor.known_moves(game_after({})).size() == 4);
  advisor.configure({});
  CHECK(advisor.known_moves(Game()).at(0).move == "h2e2");
}

TEST_CASE("the blunder filter drops a move that gives a rook for a cannon, and keeps a quiet one") {
  BlunderFilter filter(1000, 200);
  const Game game("", std::vector<std::string>{"h2e2", "h9g7", "h0g2", "i9h9", "i0h0", "b9c7"});
  CHECK(filter.is_blunder(game.position(), vault::read_move(game.position(), "h0h7")));
  CHECK_FALSE(filter.is_blunder(game.position(), vault::read_move(game.position(), "c3c4")));
}

}  // namespace
}  // namespace yueqi
