#include <doctest/doctest.h>

#include "engine/xiangqi/board/move_generation.h"
#include "tests/engine/xiangqi/rules/played.h"
#include "tests/support/places.h"

using namespace yueqi;
using namespace yueqi::xiangqi;
using namespace yueqi::testing;

namespace {

struct Agreement {
  int cases = 0;
  int right = 0;
  int wrong_losers = 0;
};

Agreement agreement_with_mainland_cases(RepetitionRule rule) {
  Agreement agreement;
  for (auto& row : read_table(public_data("xiangqi/chinese-cases.tsv"))) {
    if (row["rule_set"].starts_with("CXA") != (rule == RepetitionRule::chinese)) continue;
    INFO(row["id"]);
    const Game game = played(row["fen"], row["moves"]);
    const std::string result = result_in_form(game, 0, rule);
    for (const int form : {1, 2, 3}) CHECK(result_in_form(game, form, rule) == result);
    ++agreement.cases;
    agreement.right += result == row["verdict"];
    agreement.wrong_losers += result != row["verdict"] && result.ends_with("wins");
  }
  return agreement;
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
      CHECK(result_in_form(played(row["fen"], row["moves"]), form, RepetitionRule::asian) == row["expected"]);
    }
  }
}

TEST_CASE("the computer rule draws the diagrams where it differs" * doctest::skip(!has_public_data())) {
  for (auto& row : read_table(public_data("xiangqi/repetition.tsv"))) {
    for (const char* id : {"wxf-037", "wxf-039", "wxf-040", "wxf-041", "wxf-050"}) {
      if (row["id"] != id) continue;
      INFO(id);
      CHECK(result_in_form(played(row["fen"], row["moves"]), 0, RepetitionRule::computer) == "draw");
    }
  }
}

TEST_CASE("the mainland rule sets agree with most published rulings" * doctest::skip(!has_public_data())) {
  for (const RepetitionRule rule : {RepetitionRule::chinese, RepetitionRule::sky}) {
    const Agreement agreement = agreement_with_mainland_cases(rule);
    MESSAGE(formatted("{}: {} of {} right, {} with a wrong loser", names_of(rule).option, agreement.right,
                      agreement.cases, agreement.wrong_losers));
    CHECK(agreement.cases > 0);
    CHECK(100 * agreement.right >= 75 * agreement.cases);
    CHECK(100 * agreement.wrong_losers <= 3 * agreement.cases);
  }
}
