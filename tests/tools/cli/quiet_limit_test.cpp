// The no-capture limit, as rule sets, flags and stored games give it.
#include <doctest/doctest.h>

#include "engine/base/files.h"
#include "engine/base/text.h"
#include "protocol/games/xiangqi_referee.h"
#include "tests/support/errors.h"
#include "tests/support/places.h"
#include "tests/support/run.h"
#include "tools/play/saved_game.h"
#include "vault/records/write.h"

namespace yueqi::testing {
namespace {

int rounds_of_record(std::string_view pgn) {
  return xiangqi::xiangqi_rules(play::parse_saved_game(pgn).record.rules).no_capture_limit() / 2;
}

TEST_CASE("the rule set gives the limit, and the flag changes it") {
  const std::string fen = "3k5/9/9/9/9/9/9/1R7/9/4K4 w - - 110 80";
  const auto run = [&](std::vector<std::string> words, const std::vector<std::string>& rules) {
    words.insert(words.end(), rules.begin(), rules.end());
    const Ran ran = run_yueqi(words);
    CHECK(ran.errors.empty());
    return ran.output;
  };
  const std::vector<std::pair<std::vector<std::string>, bool>> cases{
      {{}, true},
      {{"--repetition-rule", "chinese"}, false},
      {{"--repetition-rule", "sky", "--quiet-round-limit", "55"}, true},
      {{"--quiet-round-limit", "56"}, false},
      {{"--quiet-round-limit", "0"}, false}};
  for (const auto& [rules, is_drawn] : cases) {
    const std::string flags = join(rules);
    INFO(flags);
    CHECK(contains(run({"analyse", fen, "--depth", "2", "--json"}, rules), "1/2-1/2") == is_drawn);
    CHECK(contains(run({"solve", fen, "--json"}, rules), "no-mate") == is_drawn);
    CHECK(contains(run({"diagram", fen}, rules), "1/2-1/2") == is_drawn);
  }
}

TEST_CASE("a stored game keeps its limit") {
  // 0.8.0 wrote this one under the computer rule, which then drew at 50 rounds.
  CHECK(rounds_of_record(read_file(fixture("formats/play-xiangqi-2.pgn"), 1 << 20)) == 50);
  CHECK(rounds_of_record("[RepetitionRule \"sky\"]\n[GameNumber \"1\"]\n1. h2e2 *") == 50);
  CHECK(rounds_of_record("[RepetitionRule \"sky\"]\n1. h2e2 *") == 60);
  for (const RepetitionRule rule : {RepetitionRule::asian, RepetitionRule::chinese}) {
    for (const std::optional<int> plies : {std::optional<int>(), {0}, {100}, {120}}) {
      vault::Record game({}, {"", {"h2e2"}}, {rule, plies});
      play::tag_rules(game);
      CHECK(rounds_of_record(write_pgn(game)) == plies.value_or(usual_no_capture_plies(rule)) / 2);
    }
  }
}

TEST_CASE("a review names the rules that it judged by") {
  const ScratchFolder folder;
  const std::string output = path_text(folder / "out.pgn");
  const auto rounds_after = [&](const std::string& flag, const std::string& value) {
    CHECK(run_yueqi({"review", "--depth", "1", "-o", output, flag, value}, "1. h2e2 h9g7 *\n").code == 0);
    return rounds_of_record(read_file(to_path(output), 1 << 20));
  };
  CHECK(rounds_after("--repetition-rule", "chinese") == 60);
  CHECK(rounds_after("--quiet-round-limit", "7") == 7);
}

}  // namespace
}  // namespace yueqi::testing
