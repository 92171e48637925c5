// What the specifications allow a client to send, and what clients send besides.
#include <doctest/doctest.h>

#include "engine/base/text.h"
#include "protocol/api/options.h"
#include "protocol/session/serve.h"
#include "tests/support/engine_driver.h"
#include "tests/support/errors.h"

namespace yueqi::testing {
namespace {

TEST_CASE("junk after a FEN's fields is ignored, unless it may hold a move") {
  EngineDriver engine;
  const auto after = [&](std::string_view tail) {
    return engine.ask(formatted("position fen 3k5/9/9/9/9/9/9/9/R8/4K4 w {}\nd", tail));
  };
  for (const char* tail : {"- - 7 9", "-- 7 9  -- 0 1  -- 0 1 ", "7 9 1234", "- - 7 9 id \"one\";", "- - 7 9 w - -"}) {
    INFO(tail);
    CHECK(after(tail).end()[-3] == "Fen: 3k5/9/9/9/9/9/9/9/R8/4K4 w - - 7 9");
    CHECK(after(formatted("{} moves a1a2", tail)).end()[-3] == "Fen: 3k5/9/9/9/9/9/9/R8/9/4K4 b - - 8 9");
  }
  CHECK(after("- - ; none").end()[-3] == "Fen: 3k5/9/9/9/9/9/9/9/R8/4K4 w - - 0 1");
  CHECK(after("- - 7 9 a1a2").end()[-3] == "Fen: 3k5/9/9/9/9/9/9/R8/9/4K4 b - - 8 9");
  for (const char* tail : {"- - 7 9 move a1a2", "- - 7 9 a1a22", "- - -7 9"}) {
    CHECK(after(tail).at(0).starts_with("info string error: "));
  }
}

TEST_CASE("every spin takes the nearest number in its range") {
  for (const Option& option : all_options()) {
    if (option.type != Option::Type::spin) continue;
    const auto taken = [&](const std::string& value) {
      Options options;
      option.set(options, value);
      return std::stoi(option.get(options));
    };
    INFO(option.uci_name);
    CHECK(taken(std::to_string(option.highest + 1LL)) == option.highest);
    CHECK(taken(std::string(30, '9')) == option.highest);
    CHECK(taken(std::to_string(option.lowest - 1)) == option.lowest);
    CHECK(taken(std::to_string(option.highest) + ".0") == option.highest);
    CHECK(contains(error_of([&] { taken("1.5G"); }), "not a number"));
  }
}

TEST_CASE("0 is automatic under UCCI, and below the range under UCI") {
  EngineDriver engine;
  CHECK(contains(engine.ask("setoption name Hash value 0").at(0), "Hash is now 1,"));
  CHECK(count_starting(engine.ask("ucci"), "option hashsize type spin default 16 min 0 ") == 1);
  CHECK(engine.ask("setoption hashsize 0\nsetoption threads 0").empty());
  CHECK(contains(engine.ask("setoption hashsize x").at(0), "stays 16"));
}

TEST_CASE("in batch mode commands wait for a search that ends by itself") {
  EngineDriver engine;
  engine.ask("ucci\nsetoption batch true\nsetoption usebook false");
  const auto lines = engine.ask("go depth 8\nstop\ngo nodes 3000");
  CHECK(count_starting(lines, "info depth 8 ") >= 1);
  CHECK(count_starting(lines, "bestmove") == 2);
  CHECK(count_starting(engine.ask("go infinite"), "bestmove") == 0);
  CHECK(count_starting(engine.ask("stop"), "bestmove") == 1);
}

TEST_CASE("unknown words before a command are skipped") {
  EngineDriver engine;
  engine.send("joho isready");
  CHECK(engine.until("readyok").size() == 1);
  CHECK(last_value(engine.search("a b position fen 3k5/9/9/9/9/9/9/9/R8/4K4 w\njoho go depth 2"), "mate") == "1");
  CHECK(contains(engine.ask("joho d").at(0), "unknown command"));
  CHECK(contains(engine.ask("variant go").at(0), "unknown variant"));
}

TEST_CASE("Pikafish's names set the no-capture limit") {
  EngineDriver engine;
  const auto drawn_at = [&](int plies) {
    return engine.ask(formatted("position fen 3k5/9/9/9/9/9/9/9/R8/4K4 w - - {} 90\njudge", plies))
        .at(0)
        .starts_with("result 1/2");
  };
  engine.ask("setoption name Quiet Round Limit value 30\nsetoption name Rule60MaxPly value 0");
  CHECK((!drawn_at(59) && drawn_at(60)));
  engine.ask("setoption name Rule60MaxPly value 121");
  CHECK((!drawn_at(120) && drawn_at(121)));
  engine.ask("setoption name Sixty Move Rule value false");
  CHECK_FALSE(drawn_at(900));
  engine.ask("setoption name Sixty Move Rule value true");
  CHECK((!drawn_at(120) && drawn_at(121)));
}

TEST_CASE("a rule that is set after the position holds for it") {
  EngineDriver engine;
  CHECK(engine.ask("position fen 3k5/9/9/9/9/9/9/9/R8/4K4 w - - 20 90\njudge").at(0).starts_with("result *"));
  CHECK(engine.ask("setoption name Quiet Round Limit value 10\njudge").at(0).starts_with("result 1/2"));
}

TEST_CASE("only the program's own name switches to ranks from one") {
  CHECK(name_asks_for_ranks_from_one("/usr/bin/yueqi-ranks-from-one"));
  CHECK(name_asks_for_ranks_from_one("Yueqi-Ranks-From-One.EXE"));
  CHECK_FALSE(name_asks_for_ranks_from_one("/opt/ranks-from-one/yueqi"));
  CHECK_FALSE(name_asks_for_ranks_from_one(R"(C:\ranks-from-one\yueqi.exe)"));
}

}  // namespace
}  // namespace yueqi::testing
