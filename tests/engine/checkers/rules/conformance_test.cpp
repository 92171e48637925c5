#include <doctest/doctest.h>

#include "engine/checkers/rules/fen.h"
#include "engine/checkers/rules/move_generation.h"
#include "tests/support/places.h"

using namespace yueqi;
using namespace yueqi::checkers;
using namespace yueqi::testing;

TEST_CASE("published checkers perft counts" * doctest::skip(!has_public_data())) {
#ifdef NDEBUG
  constexpr std::uint64_t most_nodes = UINT64_MAX;
#else
  constexpr std::uint64_t most_nodes = 20'000'000;
#endif
  std::map<std::string, int> ccerl_moves;
  for (auto& row : read_table(public_data("checkers/perft.tsv"))) {
    const Position position = parse_fen(row["position"]).position;
    INFO(row["name"], " depth ", row["depth"]);
    CHECK(to_fen(position) == row["position"]);
    const std::uint64_t nodes = std::stoull(row["nodes"]);
    if (nodes <= most_nodes) CHECK(perft(position, {}, std::stoi(row["depth"]), SearchControl()) == nodes);
    if (row["name"].starts_with("two-")) ccerl_moves[row["name"]] = legal_moves(position, Rules::ccerl()).size();
  }
  CHECK(ccerl_moves["two-race"] == 50);
  CHECK(ccerl_moves["two-scattered"] == 48);
}
