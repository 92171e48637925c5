// `yueqi match compliance`: whether an engine answers all that a match will ask of it.
#include <iostream>

#include "tools/console/language.h"
#include "tools/match/commands.h"
#include "tools/match/engines/engine_client.h"

namespace yueqi::match {
namespace {

using namespace std::chrono_literals;

struct Trial {
  const char* what;
  PositionText position;
  std::optional<TimeControl> clock;
  std::optional<Milliseconds> move_time;
  std::optional<std::int64_t> depth;
};

void try_search(EngineClient& client, EngineConfig& engine, const Trial& trial) {
  engine.move_time = trial.move_time;
  engine.depth = trial.depth;
  const auto referee = referee_at({}, trial.position);
  Clocks clocks{referee->seat_to_move()};
  if (trial.clock) clocks.own = clocks.other = GameClock(*trial.clock).reading();
  client.new_game();
  const Reply reply = client.search(trial.position, make_referee({})->fen(), clocks, std::nullopt).reply;
  try {
    referee->play(reply.move);
  } catch (const Error& error) {
    fail("played an illegal move: {}", error);
  }
  // An engine may play the usual openings from a book.
  if (!trial.position.fen.empty() && !reply.score && !reply.mate) fail("gave no score");
}

}  // namespace

void compliance_command(const EngineConfig& given) {
  const std::string ending = "2bak4/4a4/4b4/p7p/2n6/6R2/P7P/4B4/4A4/2BAK4 b - - 0 1";
  const std::vector<Trial> trials{
      {marked("a clock, from the start position"), {}, TimeControl{3s}},
      {marked("a clock with an increment, after a move"), {"", {"h2e2"}}, TimeControl{3s, 1s}},
      {marked("a clock with moves to go, from a FEN"), {ending, {}}, TimeControl{5s, 0s, 40}},
      {marked("a time per move, from a FEN and moves"), {ending, {"c5d3", "g4g6"}}, {}, 1s},
      {marked("a depth"), {ending, {"a6a5"}}, {}, {}, 4}};
  if (given.command.program.empty()) fail("engine {} has no cmd=", 1);
  EngineConfig engine = given;
  engine.name = engine.command.program;
  const MatchConfig config;
  const MatchContext context{config, [] { return false; }};
  EngineClient client(engine, context);
  for (const std::string& doubt : doubts_about(engine, client.identity(), {}, {}))
    warn(tr_error("engine {} {}", engine.name, doubt));
  const auto pass = [](const char* what) { std::cout << tr("passed: {}\n", looked_up(what)) << std::flush; };
  pass(marked("the handshake and isready"));
  for (const Trial& trial : trials) {
    try {
      try_search(client, engine, trial);
    } catch (const Error& error) {
      fail("failed: {}: it {}", looked_up(trial.what), error);
    }
    pass(trial.what);
  }
  client.quit();
}

}  // namespace yueqi::match
