#include "protocol/api/engine.h"

#include <doctest/doctest.h>

#include <numeric>
#include <thread>

#include "engine/base/text.h"
#include "protocol/games/wording.h"
#include "protocol/games/xiangqi_referee.h"
#include "tests/support/errors.h"

namespace yueqi::testing {
namespace {

void set(Engine& engine, const std::string& text) {
  const auto [option, value] = parse_option_change(text);
  engine.set_option(*option, value);
}

TEST_CASE("an engine searches on the caller's thread, within its options and bans") {
  Engine engine(all_games);
  set(engine, "MultiPV 2");
  engine.set_position({"3k5/9/9/9/9/9/9/9/R8/4K4 w", {}});
  SearchControl control;
  std::thread::id searcher;
  const Report report =
      engine.search({.depth = 3}, control, [&](const Report&) { searcher = std::this_thread::get_id(); });
  CHECK((searcher == std::this_thread::get_id()));
  REQUIRE(report.lines.size() == 2);
  CHECK(report.lines[0].score.mate_plies == 1);

  engine.ban_moves({report.lines[0].moves[0]});
  const Engine::Task task = engine.prepare({.depth = 3});
  engine.set_position({});
  const std::string other = engine.run(task, control).lines.at(0).moves[0];
  CHECK(other != report.lines[0].moves[0]);
  CHECK(error_of([&] { engine.referee_at(task.position)->play(other); }) == "no error");
}

TEST_CASE("a refused option keeps its value, and a refused position leaves none") {
  Engine engine(all_games);
  CHECK(contains(error_of([&] { set(engine, "EvalFile absent.yqnn"); }), "absent.yqnn"));
  CHECK(engine.options().settings.network_file.empty());
  CHECK(contains(error_of([&] { engine.set_position({"", {"h2e2", "h2e2"}}); }), "move 2"));
  CHECK(contains(error_of([&] { engine.evaluate(); }), "no position"));
  engine.set_variant(parse_variant("checkers 3"));
  CHECK(engine.referee()->seat_count() == 3);
}

TEST_CASE("outcomes, vault moves and evaluation terms come as data") {
  Engine engine(all_games);
  const BookMove known = engine.book_moves().at(0);
  CHECK(known.move == "h2e2");
  CHECK(known.games >= known.wins + known.draws + known.losses);
  CHECK(vault_line(known).starts_with(formatted("vault h2e2 games {} wins ", known.games)));

  engine.set_position({"3k5/4P4/9/9/9/9/9/9/9/4K4 b", {}});
  const Verdict verdict = engine.referee()->verdict();
  CHECK(verdict.winner == 0);
  CHECK(std::any_cast<xiangqi::Grounds>(verdict.grounds).outcome.cause == xiangqi::Outcome::Cause::stalemate);
  CHECK(ruling_of(verdict).english() == "Black is stalemated, which loses");

  engine.set_variant(parse_variant("checkers 3"));
  const Evaluation evaluation = engine.explain();
  CHECK(join(evaluation.seats) == "Army 1 Army 3 Army 5");
  CHECK(evaluation.network == engine.evaluate());
  const auto add = [](int sum, const Evaluation::Term& term) { return sum + term.by_seat.at(2); };
  CHECK(std::accumulate(evaluation.terms.begin(), evaluation.terms.end(), 0, add) == evaluation.totals.at(2));
}

TEST_CASE("every rule set in the table can be chosen, and reaches the rules and the match result") {
  Engine engine(all_games);
  for (const RepetitionRuleNames& names : repetition_rule_names) {
    set(engine, formatted("Repetition Rule {}", names.option));
    const RuleSettings& rules = engine.options().settings.rules;
    CHECK(names_of(xiangqi::xiangqi_rules(rules).repetition).flag == names.flag);
    const int rounds = names.flag == "computer" || names.flag == "chinese" || names.flag == "sky" ? 60 : 50;
    CHECK(traits_of({}).rules_text(rules) == formatted("repetition={} quiet-rounds={}", names.flag, rounds));
  }
}

}  // namespace
}  // namespace yueqi::testing
