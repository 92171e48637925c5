// Games that repeat, and engines that join a finished tournament.
#include <doctest/doctest.h>

#include "tests/tools/match/scripted.h"

namespace yueqi::match {
namespace {

using namespace testing;

// The scripted engines always play alike, and the suite has seven openings.
struct RepeatingMatch : ScriptedMatch {
  explicit RepeatingMatch(std::int64_t games)
      : ScriptedMatch({scripted("a", {"resign=3"}), scripted("b", {"resign=20"})}, games) {}
};

TEST_CASE("repeated games are counted, and change neither the rating nor the SPRT") {
  RepeatingMatch once(14);
  const Rating rating = once.run().rating;
  CHECK(once.saved().repeated_games() == 0);

  RepeatingMatch often(14);
  often.config.sprt = Sprt{0, 100};
  often.config.resume = true;
  often.run();
  often.config.games = 141;
  often.config.concurrency = 3;
  const MatchResult result = often.run();
  CHECK(result.tally.games() == 141);
  CHECK(result.decision == Sprt::Decision::none);
  CHECK(often.config.sprt->decide(result.tally) == Sprt::Decision::h1);
  CHECK(result.rating.elo == rating.elo);
  CHECK(result.rating.interval.low == rating.interval.low);
  CHECK(result.rating.superiority == rating.superiority);
  CHECK(contains(result.standings, "Repeated games: 127 of 141"));
  CHECK(contains(join(often.warnings), "openings run out after 14 games"));
  CHECK(often.saved().evidence(0).pairs == once.saved().total(0).pairs);
}

TEST_CASE("a game that repeats one of another shard is found by the merge") {
  RepeatingMatch match(60);
  match.run();
  const Results whole = match.saved();
  std::vector<std::string> files;
  for (int shard = 1; shard <= 3; ++shard) {
    match.config.shard = {shard, 3};
    match.config.json_file = files.emplace_back(match.file(std::to_string(shard)));
    match.run();
  }
  const Results merged = parse_results(to_json(load_and_merge(files)));
  CHECK(merged.repeated_games() == 46);
  CHECK(merged.evidence(0) == whole.evidence(0));
}

TEST_CASE("an engine joins a finished tournament, and only its games are played") {
  const std::vector engines{scripted("a", {"resign=3"}), scripted("b", {"resign=20"}), scripted("c"),
                            scripted("d", {"resign=9"})};
  ScriptedMatch whole(engines, 8);
  const std::string standings = whole.run().standings;
  CHECK(contains(standings, "Rank  Player"));

  ScriptedMatch match({engines[0], engines[1]}, 5);
  match.config.resume = true;
  match.run();
  match.config.engines.push_back(engines[2]);
  CHECK(match.run().finished);
  CHECK(occurrences(match.pgn(), "[Result ") == 15);
  match.config.engines.push_back(engines[3]);
  match.config.games = 8;
  bool enough = false;
  match.run({.interrupted = [&] { return enough; },
             .game_over = [&](const Results& results) { enough = results.games_played() == 22; }});
  match.config.engines.push_back(scripted("e"));
  CHECK(contains(match.error(), "only once it is finished"));
  match.config.engines.pop_back();
  CHECK(match.run().standings == standings);
  CHECK(match.saved().tallies == whole.saved().tallies);
  CHECK(occurrences(match.pgn(), "[Result ") == 48);

  match.config.engines.insert(match.config.engines.begin(), scripted("e"));
  CHECK(contains(match.error(), "it differs in engine 1"));
}

TEST_CASE("a result file of version 2 opens, and its log must fit its counts") {
  std::string text = text_of(path_text(fixture("formats/match-result-2.json")));
  const Results results = parse_results(text);
  CHECK(results.games_played() == 17);
  CHECK(results.repeated_games() == 3);
  CHECK(results.fingerprints.size() == 14);
  text.insert(text.find("\"0:") + 1, "99:000000000000:11 ");
  CHECK(contains(error_of([&] { parse_results(text); }), "contradict"));
  text.insert(text.find("\"99:") + 1, "x");
  CHECK(contains(error_of([&] { parse_results(text); }), "log of games is damaged"));
}

}  // namespace
}  // namespace yueqi::match
