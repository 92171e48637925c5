// Seeded random command sequences. Worth most under ThreadSanitizer.
#include <doctest/doctest.h>

#include <atomic>
#include <thread>

#include "engine/base/random.h"
#include "engine/base/text.h"
#include "engine/base/thread_pool.h"
#include "protocol/session/session.h"

using namespace yueqi;

namespace {

constexpr std::array<std::string_view, 24> commands{"go infinite",
                                                    "go ponder movetime 2",
                                                    "go depth 3",
                                                    "go nodes 300",
                                                    "go wtime 30 btime 30",
                                                    "go mate 1",
                                                    "stop",
                                                    "stop",
                                                    "ponderhit",
                                                    "isready",
                                                    "setoption name Threads value 3",
                                                    "setoption name Threads value 1",
                                                    "setoption name Hash value 1",
                                                    "setoption name MultiPV value 3",
                                                    "setoption name OwnBook value false",
                                                    "ucinewgame",
                                                    "position startpos",
                                                    "position startpos moves x",
                                                    "variant checkers",
                                                    "variant xiangqi",
                                                    "uci",
                                                    "ucci",
                                                    "eval",
                                                    "probe startpos"};

// The number of `go` commands less the number of replies.
int unanswered_searches(std::uint64_t seed) {
  std::atomic<int> waiting = 0;
  Session session([&](std::string_view text) {
    for (const auto line : split(text, '\n')) waiting -= line.starts_with("bestmove") || line == "nobestmove";
  });
  Random random(seed);
  for (int step = 0; step < 120; ++step) {
    const std::string_view command = commands[random.below(commands.size())];
    waiting += command.starts_with("go");
    session.handle(command);
    if (random.below(4) == 0) std::this_thread::sleep_for(std::chrono::microseconds(random.below(3000)));
  }
  seed % 2 == 0 ? session.end_of_input() : static_cast<void>(session.handle("quit"));
  return waiting;
}

}  // namespace

TEST_CASE("every go gets exactly one reply, with several sessions in one process") {
  std::array<int, 12> unanswered{};
  ThreadPool(3).run([&](int thread) {
    for (std::size_t seed = thread; seed < unanswered.size(); seed += 3) unanswered[seed] = unanswered_searches(seed);
  });
  CHECK(unanswered == std::array<int, 12>{});
}
