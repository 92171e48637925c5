#include <doctest/doctest.h>

#include <algorithm>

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
  for (const auto& row : read_table(public_data("xiangqi/chinese-cases.tsv"))) {
    if (row.at("rule_set").starts_with("CXA") != (rule == RepetitionRule::chinese)) continue;
    INFO(row.at("id"));
    const Game game = played(row.at("fen"), row.at("moves"));
    const std::string result = result_in_form(game, 0, rule);
    for (const int form : {1, 2, 3}) CHECK(result_in_form(game, form, rule) == result);
    ++agreement.cases;
    agreement.right += result == row.at("verdict");
    agreement.wrong_losers += result != row.at("verdict") && result.ends_with("wins");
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
  int checked = 0;
  for (const auto& row : read_table(public_data("xiangqi/perft.tsv"))) {
    const std::uint64_t nodes = std::stoull(row.at("nodes"));
    if (nodes > most_nodes) continue;
    INFO(row.at("name"), " depth ", row.at("depth"));
    CHECK(perft(parse_fen(row.at("fen")).position, std::stoi(row.at("depth")), std::atomic<bool>()) == nodes);
    ++checked;
  }
  CHECK(checked > 0);
}

TEST_CASE("rulebook repetitions, also mirrored and with colours swapped" * doctest::skip(!has_public_data())) {
  int checked = 0;
  for (const auto& row : read_table(public_data("xiangqi/repetition.tsv"))) {
    if (row.at("disputed") == "yes") continue;
    for (const int form : {0, 1, 2, 3}) {
      INFO(row.at("id"), " form ", form);
      CHECK(result_in_form(played(row.at("fen"), row.at("moves")), form, RepetitionRule::asian) == row.at("expected"));
    }
    ++checked;
  }
  CHECK(checked > 0);
}

TEST_CASE("the computer rule draws the diagrams where it differs" * doctest::skip(!has_public_data())) {
  const auto rows = read_table(public_data("xiangqi/repetition.tsv"));
  for (const std::string id : {"wxf-037", "wxf-039", "wxf-040", "wxf-041", "wxf-050"}) {
    INFO(id);
    const auto row = std::ranges::find_if(rows, [&](const auto& each) { return each.at("id") == id; });
    REQUIRE((row != rows.end()));
    CHECK(result_in_form(played(row->at("fen"), row->at("moves")), 0, RepetitionRule::computer) == "draw");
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
