// yueqi.h as an app uses it. tests/embedding has the installed libraries and the WebAssembly build.
#include <doctest/doctest.h>

#include <atomic>
#include <future>
#include <thread>

#include "engine/base/text.h"
#include "engine/base/version.h"
#include "protocol/c/conversation.h"
#include "protocol/c/yueqi.h"
#include "tests/support/engine_driver.h"
#include "tests/support/run.h"

namespace yueqi::testing {
namespace {

using Lines = std::vector<std::string>;

// An engine whose callback is a lambda, and which keeps its lines.
struct App {
  explicit App(std::function<void(App&, std::string_view)> its_reaction = {}) : reaction(std::move(its_reaction)) {
    const auto on_line = [](void* user, const char* line) {
      App& app = *static_cast<App*>(user);
      app.lines.emplace_back(line);
      if (app.reaction) app.reaction(app, line);
    };
    engine = yueqi_create(on_line, this);
    REQUIRE(engine != nullptr);
  }

  std::function<void(App&, std::string_view)> reaction;
  Lines lines;
  std::promise<void> done;
  yueqi_engine* engine = nullptr;
};

Lines read_until(yueqi_engine* engine, std::string_view prefix) {
  Lines lines;
  while (const char* line = yueqi_read(engine, 120'000)) {
    if (lines.emplace_back(line).starts_with(prefix)) break;
  }
  return lines;
}

TEST_CASE("an engine without a callback is read, until quit") {
  yueqi_engine* engine = yueqi_create(nullptr, nullptr);
  CHECK(yueqi_read(engine, 0) == nullptr);
  CHECK(yueqi_send(engine, "position startpos moves z9z9\r\nisready\n") == YUEQI_OK);
  const Lines refused = read_until(engine, "readyok");
  REQUIRE(refused.size() == 2);
  CHECK(refused[0].starts_with("info string error: "));

  yueqi_send(engine, "position fen 3k5/9/9/9/9/9/9/9/R8/4K4 w\ngo mate 1");
  CHECK(last_value(read_until(engine, "bestmove"), "mate") == "1");
  yueqi_send(engine, "ucci\nquit\nisready");
  CHECK(read_until(engine, "readyok").back() == "bye");
  CHECK(yueqi_read(engine, -1) == nullptr);
  CHECK(yueqi_send(engine, "isready") == YUEQI_ENDED);
  yueqi_destroy(engine);
}

TEST_CASE("the library refuses what it cannot take, and goes on") {
  CHECK(yueqi_version() == version());
  CHECK(yueqi_send(nullptr, "uci") == YUEQI_INVALID);
  CHECK(yueqi_read(nullptr, 0) == nullptr);
  yueqi_destroy(nullptr);

  App app;
  CHECK(yueqi_send(app.engine, nullptr) == YUEQI_INVALID);
  CHECK(yueqi_read(app.engine, -1) == nullptr);
  CHECK(yueqi_send(app.engine, ("uci\n" + std::string(Conversation::most_waiting_bytes, 'x')).c_str()) == YUEQI_FULL);
  CHECK(yueqi_send(app.engine, "isready") == YUEQI_OK);
  yueqi_destroy(app.engine);
  CHECK(app.lines == Lines{"readyok"});
}

TEST_CASE("destroying cuts every search short, and each still replies") {
  App app;
  yueqi_send(app.engine,
             "setoption batch true\ngo perft 6\nsetoption name OwnBook value false\ngo depth 99\ngo infinite");
  yueqi_send(app.engine, "go ponder movetime 1000000\nisready");
  yueqi_destroy(app.engine);
  CHECK(count_starting(app.lines, "bestmove") == 3);
  CHECK(count_starting(app.lines, "readyok") == 1);
}

TEST_CASE("the callback may send, and is never on the caller's thread") {
  const auto caller = std::this_thread::get_id();
  bool came_here = false;
  std::string position = "position startpos moves";
  App app([&](App& self, std::string_view line) {
    came_here |= std::this_thread::get_id() == caller;
    if (!line.starts_with("bestmove")) return;
    position += " " + std::string(split_words(line)[1]);
    if (count_starting(self.lines, "bestmove") == 6) return self.done.set_value();
    yueqi_send(self.engine, (position + "\ngo depth 2").c_str());
  });
  yueqi_send(app.engine, "go depth 2");
  app.done.get_future().wait();
  yueqi_destroy(app.engine);
  CHECK_FALSE(came_here);
  CHECK(count_starting(app.lines, "info string error") == 0);
}

TEST_CASE("the callback may destroy its engine, and then gets no more") {
  // The first is answered by the thread that reads commands, and the second by the one that searches.
  for (const char* command : {"uci", "go infinite"}) {
    const auto ended = std::make_shared<std::promise<void>>();
    App app([ended](App& self, std::string_view /*line*/) {
      const auto kept = ended;  // NOLINT(performance-unnecessary-copy-initialization): it outlives the app
      yueqi_destroy(self.engine);
      kept->set_value();
    });
    auto waited = ended->get_future();
    yueqi_send(app.engine, command);
    waited.wait();
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    CHECK(app.lines.size() == 1);
  }
}

TEST_CASE("engines of both games search side by side as they do alone") {
  const std::array<std::string, 2> scripts{"setoption name OwnBook value false\ngo depth 6",
                                           "variant checkers\nsetoption name Seed value 1\ngo depth 3"};
  const auto result = [](const std::string& script) {
    yueqi_engine* engine = yueqi_create(nullptr, nullptr);
    yueqi_send(engine, script.c_str());
    const Lines lines = read_until(engine, "bestmove");
    yueqi_destroy(engine);
    return last_value(lines, "nodes") + " " + last_value(lines, "bestmove");
  };
  std::vector<std::future<std::string>> together;
  together.reserve(4);
  for (int at = 0; at < 4; ++at) together.push_back(std::async(std::launch::async, result, scripts[at % 2]));
  const std::array alone{result(scripts[0]), result(scripts[1])};
  CHECK(alone[0] != alone[1]);
  for (int at = 0; at < 4; ++at) CHECK(together[at].get() == alone[at % 2]);
}

TEST_CASE("many threads may send to one engine") {
  App app;
  std::vector<std::thread> senders(4);
  for (std::thread& sender : senders) {
    sender = std::thread([&] {
      for (int round = 0; round < 10; ++round) yueqi_send(app.engine, "go nodes 200\nisready");
    });
  }
  for (std::thread& sender : senders) sender.join();
  yueqi_destroy(app.engine);
  CHECK(count_starting(app.lines, "bestmove") == 40);
  CHECK(count_starting(app.lines, "readyok") == 40);
}

TEST_CASE("the command bench counts as the subcommand does") {
  yueqi_engine* engine = yueqi_create(nullptr, nullptr);
  yueqi_send(engine, "setoption name MultiPV value 2\nbench 3\nbench 0\nbench 30\nstop\nisready");
  Lines lines = read_until(engine, "readyok");
  yueqi_destroy(engine);
  const std::string output = run_yueqi({"bench", "--depth", "3"}).output;
  const auto expected = split(trim(output), '\n');
  REQUIRE(lines.size() == expected.size() + 3);
  for (std::size_t at = 0; at < expected.size(); ++at) CHECK(split_words(lines[at])[0] == split_words(expected[at])[0]);
  CHECK(lines[expected.size()].starts_with("info string error: bench depth"));
  CHECK(lines[expected.size() + 1] == "info string error: bench was stopped before its count was whole");
}

}  // namespace
}  // namespace yueqi::testing
