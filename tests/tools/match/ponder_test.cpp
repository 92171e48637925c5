// Pondering and byo-yomi.
#include <doctest/doctest.h>

#include "tests/tools/match/scripted.h"
#include "tools/match/arguments.h"
#include "tools/match/engines/dialect.h"

namespace yueqi::match {
namespace {

using namespace std::chrono_literals;
using namespace testing;

// One game of three moves each after the opening, in which the first engine ponders.
struct PonderMatch : ScriptedMatch {
  explicit PonderMatch(const std::vector<std::string>& script, const std::vector<std::string>& words = {})
      : ScriptedMatch({scripted("a", script), scripted("b")}, 1) {
    config.adjudication.max_moves = 4;
    config.log_file = file("log");
    config.engines[0].ponder = true;
    apply_engine_words(config.engines[0], words);
  }
  std::string log() const { return text_of(config.log_file); }
};

TEST_CASE("a right guess gets ponderhit, and a wrong one stop, in any protocol") {
  PonderMatch plain({});
  plain.run();
  CHECK(!contains(plain.log(), "go ponder"));
  for (const std::string protocol : {"uci", "ucci", "uci-ranks10"}) {
    for (const int guess : {100, 0}) {
      PonderMatch match({formatted("guess={}", guess), protocol == "uci-ranks10" ? "ranks=1" : ""},
                        {"proto=" + protocol});
      CHECK(match.run().faults == 0);
      CHECK(occurrences(match.log(), "< go ponder depth 1") == 3);
      CHECK(occurrences(match.log(), "< ponderhit") == (guess > 0 ? 2 : 0));
      // The end of the game stops it too.
      CHECK(occurrences(match.log(), "< stop") == (guess > 0 ? 1 : 3));
      CHECK(match.saved().fingerprints == plain.saved().fingerprints);
    }
  }
}

TEST_CASE("go ponder has the clocks as they stand, and the opponent's time is not charged") {
  PonderMatch match({"guess=100"}, {"tc=1000+100"});
  match.config.engines[1] = scripted("b", {"delay=50"});
  match.config.engines[1].time_control = TimeControl{500s};
  match.run();
  const std::string log = match.log();
  CHECK(contains(log, "go ponder wtime 109"));
  CHECK(contains(log.substr(log.find("go ponder"), 70), "btime 500000 winc 100000 binc 0"));
  CHECK(setup_commands(match.config.engines[0], {"", {"Ponder"}}, {}, {}) ==
        std::vector<std::string>{"setoption name Ponder value true"});
}

TEST_CASE("an engine that misbehaves while it ponders harms only itself") {
  for (const std::string act : {"ponder=early", "ponder=chatter"})
    CHECK(PonderMatch({"guess=50", act}).run().faults == 0);
  for (const std::string act : {"ponder=crash", "ponder=flood"}) {
    PonderMatch match({"guess=0", act});
    CHECK(match.run().tally.losses == 1);
    CHECK(match.saved().engines[1].faults == EndingCounts{});
  }
  // Here the opponent has ended the game first.
  PonderMatch match({"guess=0", "ponder=crash"});
  match.config.engines[1] = scripted("b", {"resign=100"});
  match.config.games = 4;
  CHECK(match.run().tally.wins == 4);
}

TEST_CASE("byo-yomi follows the main time, and what a move leaves of it is lost") {
  EngineConfig engine;
  apply_engine_words(engine, std::vector<std::string>{"byoyomi=2", "tc=10"});
  CHECK(limits_text(engine) == "tc=10 byoyomi=2");
  GameClock clock(*engine.clock());
  clock.charge_move(7s);
  CHECK(clock.left() == 5s);
  CHECK(go_command(engine, {}, {0, clock.reading(), {}}) == "go wtime 5000 btime 5000 winc 2000 binc 2000");
  clock.charge_move(4s);
  clock.charge_move(1s);
  CHECK(clock.left() == 2s);
  CHECK(go_command(engine, {}, {0, clock.reading(), {}}) == "go wtime 2000 btime 2000 winc 0 binc 0 movestogo 1");

  CHECK(PonderMatch({"delay=20"}, {"tc=0.001", "byoyomi=60"}).run().faults == 0);
  CHECK(PonderMatch({"delay=20"}, {"tc=0.001", "byoyomi=0.005"}).run().faults == 1);
  CHECK(contains(PonderMatch({}, {"tc=1+1", "byoyomi=1"}).error(), "plain main time"));
}

}  // namespace
}  // namespace yueqi::match
