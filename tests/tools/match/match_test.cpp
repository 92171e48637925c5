#include <doctest/doctest.h>

#include <set>

#include "tests/tools/match/scripted.h"

namespace yueqi::match {
namespace {

using namespace std::chrono_literals;
using namespace testing;

std::int64_t count_of(const EndingCounts& counts, Ending ending) { return counts[static_cast<std::size_t>(ending)]; }

// The engine must lose both games by that fault, which shows that it was restarted in between.
void check_fault(const EngineConfig& engine, Ending ending, std::string_view reason) {
  CAPTURE(reason);
  ScriptedMatch match({engine, scripted("good")}, 2);
  const MatchResult result = match.run();
  CHECK(result.tally == Tally{0, 0, 2, {1, 0, 0, 0, 0}});
  CHECK(result.faults == 2);
  const Results saved = match.saved();
  CHECK(count_of(saved.engines[0].faults, ending) == 2);
  CHECK(saved.engines[1].faults == EndingCounts{});
  CHECK(contains(saved.incidents.at(1).reason, "Black (bad) "));
  CHECK(contains(saved.incidents.at(1).reason, reason));
  CHECK(contains(match.pgn(), reason));
  CHECK(match.warnings.size() == 2);
}

TEST_CASE("the shards of a schedule share out exactly its games") {
  for (const auto& [engines, seats] : {std::pair{2, 2}, {4, 2}, {2, 3}, {6, 6}}) {
    for (const int games : {1, 7, 24}) {
      std::set<std::int64_t> numbers;
      std::int64_t planned = 0;
      const Schedule whole(engines, seats, false, games, {});
      for (int number = 1; number <= 5; ++number) {
        const Schedule shard(engines, seats, false, games, {number, 5});
        planned += shard.game_count();
        for (std::int64_t place = 0; place < shard.place_count(); ++place) {
          if (!shard.has_game(place)) continue;
          const Fixture fixture = shard.fixture(place);
          CHECK(numbers.insert(fixture.number).second);
          CHECK(fixture.engines == whole.fixture(fixture.number - 1).engines);
        }
      }
      CHECK(planned == games * std::ssize(whole.pairings()));
      CHECK(std::ssize(numbers) == planned);
    }
  }
}

TEST_CASE("each opening is played with both colours, in any protocol") {
  ScriptedMatch match({scripted("one \"1\""), scripted("two", {"ranks=1", "score=-25"})}, 14);
  match.config.engines[0].protocol = Protocol::ucci;
  match.config.engines[1].protocol = Protocol::uci_ranks10;
  match.config.concurrency = 3;
  const MatchResult result = match.run();
  CHECK(result.finished);
  CHECK(result.faults == 0);
  CHECK(result.tally.pairs == std::array<std::int64_t, 5>{0, 0, 7, 0, 0});
  CHECK(match.warnings.empty());
  const std::string pgn = match.pgn();
  CHECK(occurrences(pgn, R"([Red "one \"1\""])") == 7);
  CHECK(occurrences(pgn, "1. C3-C4 {book} B7-C7 {book}\n2. ") == 2);
  CHECK(occurrences(pgn, "\n1... ") == 2);
  CHECK(occurrences(pgn, "[FEN ") == 4);
  CHECK(contains(pgn, " {-0.25/7 "));
}

TEST_CASE("the referee ends games") {
  ScriptedMatch match({scripted("a"), scripted("b")}, 2);
  match.config.rules.no_capture_ply_limit = 4;
  match.run();
  CHECK(count_of(match.saved().endings, Ending::rules) == 2);
  CHECK(occurrences(match.pgn(), "{2 rounds without a capture} 1/2-1/2") == 2);
}

TEST_CASE("games are adjudicated by score") {
  ScriptedMatch match({scripted("gloomy", {"score=-700"}), scripted("calm", {"score=5"})}, 2);
  match.config.force = true;
  Adjudication& rules = match.config.adjudication;
  rules.resign = {.moves = 2, .score = 600};
  CHECK(match.run().tally.losses == 2);
  CHECK(contains(match.pgn(), "[PlyCount \"5\"]"));
  rules.resign = {.moves = 2, .score = 600, .two_sided = true};
  CHECK(match.run().tally.draws == 2);

  rules.draw = {.from_move = 5, .moves = 2, .score = 10};
  match.run();
  CHECK(!contains(match.pgn(), "within 10 of 0"));
  match.config.engines[0] = scripted("level");
  match.run();
  CHECK(occurrences(match.pgn(), "[PlyCount \"10\"]\n[Termination \"adjudication\"]") == 2);
}

TEST_CASE("a misbehaving engine loses, and the cause is recorded") {
  const auto bad = [](const std::string& act) { return scripted("bad", {"act=" + act, "at=2"}); };
  check_fault(bad("crash"), Ending::crash, "exited with status 3 after printing: out of {cheese}?");
  check_fault(scripted("bad", {"newgame=crash"}), Ending::crash, "crashed");
  check_fault(bad("flood"), Ending::flood, "over 16 MiB");
  check_fault(bad("endless-line"), Ending::flood, "a line of over 1 MiB");
  check_fault(bad("illegal"), Ending::illegal_move, "a0a0 is illegal");
  check_fault(bad("garbage"), Ending::illegal_move, "is not a move");
  check_fault(bad("no-move"), Ending::illegal_move, "gave no move");
}

TEST_CASE("an engine that does not answer in time loses") {
  for (const std::string act : {"act=hang", "act=flood-errors"}) {
    EngineConfig engine = scripted("bad", {act});
    engine.move_timeout = 30ms;
    check_fault(engine, Ending::hang, "no move within");
  }
  EngineConfig hanging = scripted("bad", {"act=hang"});
  hanging.move_time = 10ms;
  hanging.time_margin = 0ms;
  check_fault(hanging, Ending::time, "ignoring stop");
  EngineConfig slow = scripted("bad", {"delay=40"});
  slow.time_control = TimeControl{100ms};
  check_fault(slow, Ending::time, "lost on time");

  slow.time_margin = 60s;
  ScriptedMatch forgiven({slow, scripted("good")}, 1);
  CHECK(forgiven.run().faults == 0);
  CHECK(contains(forgiven.pgn(), "[RedTimeControl \"0.1\"]\n[BlackTimeControl \"-\"]"));
}

TEST_CASE("a second bestmove is not taken for the next move") {
  CHECK(ScriptedMatch({scripted("a", {"act=twice"}), scripted("b")}, 2).run().faults == 0);
}

TEST_CASE("engines keep their process unless they ask for a restart") {
  ScriptedMatch match({scripted("tiring", {"act=crash", "at=10"}), scripted("b")}, 2);
  match.config.force = true;
  CHECK(match.run().faults == 1);
  match.config.engines[0].restart = true;
  CHECK(match.run().faults == 0);
}

TEST_CASE("an engine that cannot start is an error before any file is written") {
  ScriptedMatch match({scripted("a"), scripted("b", {"start=crash"})}, 2);
  CHECK(contains(match.error(), "engine b did not start: it crashed and exited with status 3"));
  EngineConfig& engine = match.config.engines[1];
  engine = scripted("b", {"start=hang"});
  engine.ready_timeout = 30ms;
  CHECK(contains(match.error(), "did not answer uci with uciok"));
  engine.command.program = "no-such-engine --flag";
  CHECK(contains(match.error(), "engine b: cannot start no-such-engine --flag"));
  engine.command.folder = match.file("nowhere");
  CHECK(contains(match.error(), "there is no folder"));
  CHECK(std::filesystem::is_empty(match.folder.path()));
}

TEST_CASE("a match that makes no sense is refused") {
  const auto error_with = [](const std::function<void(MatchConfig&)>& change) {
    ScriptedMatch match({scripted("a"), scripted("a"), scripted("")}, 2);
    change(match.config);
    return match.error();
  };
  CHECK(contains(error_with([](MatchConfig& config) { config.engines.resize(1); }), "2 to 64 engines"));
  CHECK(contains(error_with([](MatchConfig& config) { config.engines[1].depth.reset(); }), "engine a-2 has no limit"));
  CHECK(contains(error_with([](MatchConfig& config) { config.games = 0; }), "not 0"));
  CHECK(contains(error_with([](MatchConfig& config) { config.sprt = Sprt{}; }), "two engines"));
  CHECK(contains(error_with([](MatchConfig& config) { config.variant = parse_variant("checkers:6"); }),
                 "2 or 6 engines"));
  CHECK(contains(error_with([](MatchConfig& config) { config.pgn_file = config.json_file; }), "two different files"));
  CHECK(contains(error_with([](MatchConfig& config) { config.pgn_file += "/x/y"; }), "cannot write"));
  CHECK(contains(error_with([](MatchConfig& config) {
                   config.engines[2].options = {{"Hash", "1\nquit"}};
                 }),
                 "engine scripted_engine: option Hash holds a line break"));
}

TEST_CASE("round robins and gauntlets play their pairings") {
  ScriptedMatch match({scripted("weak", {"resign=100"}), scripted("b"), scripted("c")}, 2);
  match.config.force = true;
  const MatchResult all = match.run();
  CHECK(all.tally.losses == 4);
  CHECK(match.saved().total(2) == Tally{2, 2, 0, {0, 0, 1, 0, 1}});
  CHECK(contains(all.standings, "   3  weak"));
  match.config.gauntlet = true;
  match.run();
  CHECK(match.saved().games_played() == 4);
}

TEST_CASE("an SPRT stops the match, and a resumed match keeps its decision") {
  ScriptedMatch match({scripted("strong"), scripted("weak", {"resign=100"})}, 1000);
  match.config.sprt = Sprt{0, 200};
  match.config.openings.file.clear();
  // Each won pair adds log(0.76 / 0.5) = 0.418, and the bound is 2.94.
  CHECK(match.run().tally.wins == 16);
  match.config.resume = true;
  const MatchResult result = match.run();
  CHECK(result.finished);
  CHECK(result.decision == Sprt::Decision::h1);
  CHECK(result.tally.wins == 16);
}

TEST_CASE("in checkers the first engine goes round the seats") {
  ScriptedMatch match({scripted("one"), scripted("rest")}, 6);
  match.config.force = true;
  match.config.variant = parse_variant("checkers:3");
  match.config.rules.move_limit = 6;
  match.config.openings.file.clear();
  const MatchResult result = match.run();
  CHECK(result.faults == 0);
  // Both engines play the same moves, so whichever army wins an opening, each game of the round has that winner.
  CHECK(result.tally.losses == 2 * result.tally.wins);
  CHECK(result.tally.wins > 0);
  CHECK(contains(result.standings, "Win share"));
  CHECK(occurrences(match.pgn(), "[Army1 \"rest\"]\n[Army3 \"one\"]\n[Army5 \"rest\"]") == 2);

  match.config.engines[1] = scripted("rest", {"resign=100"});
  CHECK(match.run().tally.wins == 6);
  match.config.engines.push_back(scripted("third"));
  CHECK(match.run().tally.draws == 6);
  CHECK(match.saved().total(1).losses == 6);
}

TEST_CASE("a team is one side of a match") {
  ScriptedMatch match({scripted("one"), scripted("other", {"resign=100"})}, 2);
  match.config.force = true;
  match.config.variant = parse_variant("checkers:4");
  match.config.rules.teams = parse_teams("1+4,2+5");
  match.config.openings.file.clear();
  CHECK(match.run().tally == Tally{2, 0, 0, {0, 0, 0, 0, 1}});
  CHECK(contains(match.pgn(), "[Army1 \"one\"]\n[Army2 \"other\"]\n[Army4 \"one\"]\n[Army5 \"other\"]"));
  CHECK(contains(match.pgn(), "[Winner \"Army 2\"]"));
  match.config.rules.teams = parse_teams("1+3");
  CHECK(contains(error_of([&] { match.run(); }), "army 3, which does not play"));
  match.config.variant = {};
  CHECK(contains(error_of([&] { match.run(); }), "three armies or more"));
}

TEST_CASE("a match for places counts them, and keeps them in its result") {
  ScriptedMatch match({scripted("one"), scripted("rest")}, 6);
  match.config.variant = parse_variant("checkers:3");
  match.config.rules = {.move_limit = 6, .places = true};
  match.config.openings.file.clear();
  CHECK(contains(match.run().standings, "Places of one, from first to last: "));
  // Both engines play the same moves, so the second takes each place twice as often.
  const std::vector<EngineResults> engines = match.saved().engines;
  REQUIRE(engines[0].places.size() == 3);
  CHECK(engines[0].places[0] + engines[0].places[1] + engines[0].places[2] == 6);
  for (int place = 0; place < 3; ++place) CHECK(engines[1].places[place] == 2 * engines[0].places[place]);
  CHECK(occurrences(match.pgn(), "[Places ") == 6);
}

}  // namespace
}  // namespace yueqi::match
