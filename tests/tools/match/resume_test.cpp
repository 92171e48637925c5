// Results on disk: resuming, shards and the file format.
#include <doctest/doctest.h>

#include <algorithm>
#include <atomic>

#include "engine/base/random.h"
#include "tests/tools/match/scripted.h"
#include "tools/match/append_file.h"

namespace yueqi::match {
namespace {

using namespace testing;

// Its games are won, drawn and lost, and the same each time.
struct VariedMatch : ScriptedMatch {
  explicit VariedMatch(std::int64_t games = 14)
      : ScriptedMatch({scripted("a", {"resign=5"}), scripted("b", {"resign=12"})}, games) {}

  MatchResult run_until(std::int64_t games) {
    std::atomic<bool> enough = false;
    return run({.interrupted = [&] { return enough.load(); },
                .game_over = [&](const Results& results) { enough = results.games_played() >= games; }});
  }

  std::string run_shard(Shard shard, const std::string& name) {
    config.shard = shard;
    config.json_file = file(name);
    run();
    return config.json_file;
  }

  void check_each_game_is_in_the_pgn_once() const {
    const std::string text = pgn();
    CHECK(occurrences(text, "[Game ") == config.games);
    for (int number = 1; number <= config.games; ++number)
      CHECK(contains(text, formatted("[GameNumber \"{}\"]", number)));
  }
};

std::string merge_error(const std::vector<std::string>& files) {
  return error_of([&] { load_and_merge(files); });
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  return text.replace(text.find(from), from.size(), to);
}

TEST_CASE("an interrupted match resumes to the result of an unbroken one") {
  const Tally whole = VariedMatch().run().tally;
  REQUIRE((whole.wins > 0 && whole.draws > 0 && whole.losses > 0));

  VariedMatch match;
  match.config.resume = true;
  CHECK(!match.run_until(3).finished);
  CHECK(match.saved().games_played() == 3);
  match.config.concurrency = 3;
  CHECK(!match.run_until(8).finished);
  CHECK(match.run().tally == whole);
  match.check_each_game_is_in_the_pgn_once();

  VariedMatch extended(5);
  CHECK(extended.run().tally.games() == 5);
  extended.config.resume = true;
  extended.config.games = 14;
  CHECK(extended.run().tally == whole);
}

TEST_CASE("resuming removes a game that reached only the PGN file, and nothing else") {
  for (const std::size_t length : {std::size_t{10}, std::size_t{300}, std::string::npos}) {
    VariedMatch match(4);
    match.config.resume = true;
    match.run_until(1);
    AppendFile(match.config.pgn_file).append(match.pgn().substr(0, length));
    match.run();
    match.check_each_game_is_in_the_pgn_once();
  }
  VariedMatch match(4);
  match.config.resume = true;
  match.run_until(1);
  AppendFile(match.config.pgn_file).append("[Event \"Somebody's own\"]\n\n*\n\n");
  match.run();
  CHECK(contains(match.pgn(), "Somebody's own"));
}

TEST_CASE("an unfinished match is neither overwritten nor resumed as another") {
  VariedMatch match;
  match.run_until(1);
  const std::string saved = text_of(match.config.json_file);
  CHECK(contains(match.error(), "unfinished match (1 of 14 games): add --resume"));
  match.config.resume = true;
  match.config.games = 12;
  CHECK(contains(match.error(), "may only be raised"));
  match.config.shard = {1, 2};
  CHECK(contains(match.error(), "it holds shard 1/1"));
  match.config.engines[1].depth = 2;
  CHECK(contains(match.error(), "it differs in engine 2"));
  match.config.openings.shuffle = true;
  CHECK(contains(match.error(), "it differs in openings"));
  CHECK(text_of(match.config.json_file) == saved);
}

TEST_CASE("a match that was begun with 50 rounds is resumed with them, under any rule set") {
  VariedMatch match(4);
  match.config.resume = true;
  match.config.rules = {.repetition = RepetitionRule::computer, .no_capture_ply_limit = 100};
  match.run_until(1);
  match.config.rules.no_capture_ply_limit.reset();
  CHECK(match.run().finished);
  CHECK(occurrences(match.pgn(), "quiet-rounds=50") == 4);
}

TEST_CASE("merged shards give the result of the whole match") {
  VariedMatch match(13);
  const Tally whole = match.run().tally;
  const std::vector files{match.run_shard({3, 3}, "3"), match.run_shard({1, 3}, "1"), match.run_shard({2, 3}, "2")};
  const Results merged = parse_results(to_json(load_and_merge(files)));
  CHECK(merged.total(0) == whole);
  CHECK(contains(to_json(merged), "\"complete\": true"));
  CHECK(contains(to_json(load_and_merge(std::span(files).first(2))), "\"complete\": false"));

  CHECK(contains(error_of([&] { match.run_shard({1, 3}, "2"); }), "give each shard its own file"));
  Results reordered = load_results(files[0]);
  std::reverse(reordered.settings.begin(), reordered.settings.end());
  CHECK(first_difference(reordered, merged).empty());

  CHECK(contains(merge_error({files[1], files[2], files[1]}), "shard 1/3 is given twice"));
  CHECK(contains(merge_error({files[1], match.run_shard({2, 4}, "x")}), "one of 4 shards"));
  match.config.force = true;
  match.config.games = 6;
  CHECK(contains(merge_error({files[1], match.run_shard({2, 3}, "x")}), "--games 6"));
  match.config.rules.repetition = RepetitionRule::computer;
  CHECK(contains(merge_error({files[1], match.run_shard({2, 3}, "x")}), "it differs in rules"));
}

TEST_CASE("a shard leaves the SPRT's decision to the merge") {
  VariedMatch match(40);
  match.config.engines = {scripted("weak", {"resign=100"}), scripted("strong")};
  match.config.sprt = Sprt{0, 200};
  match.config.openings.file.clear();
  const std::vector files{match.run_shard({1, 2}, "1"), match.run_shard({2, 2}, "2")};
  CHECK(match.saved().games_played() == 20);
  CHECK(match.saved().decision() == Sprt::Decision::none);
  CHECK(load_and_merge(files).decision() == Sprt::Decision::h0);
}

TEST_CASE("a result file of version 1 opens") {
  const Results results = load_results(path_text(fixture("formats/match-result-1.json")));
  CHECK(results.engines.at(1).name == "old");
  CHECK(results.total(0) == Tally{5, 0, 0, {0, 0, 0, 0, 2}});
  CHECK(results.incidents.size() == 5);
  CHECK((results.progress && results.progress->waiting.size() == 1));
}

TEST_CASE("a damaged result file is refused") {
  const std::string good = text_of(path_text(fixture("formats/match-result-1.json")));
  const auto error_for = [](const std::string& text) { return error_of([&] { parse_results(text); }); };
  CHECK(contains(error_for(""), "empty"));
  CHECK(contains(error_for("[1]"), "not a match result"));
  CHECK(contains(error_for(std::string(100'000, '[')), "too deeply"));
  CHECK(contains(error_for(good.substr(0, 500)), "damaged"));
  CHECK(contains(error_for(replaced(good, "\"version\": 1", "\"version\": 3")), "format version 3"));
  CHECK(contains(error_for(replaced(good, "\"rules\": 0", "\"rules\": 1")), "contradict"));
  CHECK(contains(error_for(replaced(good, "\"seats\": 2", "\"seats\": -2")), "seats is not a whole number"));

  Random random(5);
  for (int trial = 0; trial < 300; ++trial) {
    std::string text = good;
    const auto digit = text.find_first_of("0123456789", random.below(text.size() - 40));
    text[std::min(digit, text.size() - 1)] = "0179-\"[x"[random.below(8)];
    std::string written;
    if (error_of([&] { written = to_json(parse_results(text)); }) == "no error")
      CHECK(to_json(parse_results(written)) == written);
  }
}

}  // namespace
}  // namespace yueqi::match
