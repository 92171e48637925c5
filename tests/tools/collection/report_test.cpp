// `games report`, through the executable.
#include <doctest/doctest.h>

#include "engine/base/format.h"
#include "tests/tools/collection/folder.h"

namespace yueqi::testing {
namespace {

// As Red, 王伟 gave up the central cannon for the elephant, having lost with it to the same cannon.
struct Opponent : Collection {
  Opponent() {
    std::string games;
    int day = 0;
    const auto add = [&](const char* red, const char* black, int year, const char* moves) {
      games += formatted("[Red \"{}\"]\n[Black \"{}\"]\n[Date \"{}.01.{}\"]\n{}\n\n", red, black, year, ++day, moves);
    };
    add("王伟", "a", 2015, "h2e2 h9g7 h0g2 1-0");
    add("山東王偉", "b", 2015, "b2e2 b9c7 b0c2 1/2-1/2");
    add("王伟", "c", 2016, "h2e2 h7e7 h0g2 0-1");
    add("王伟", "d", 2016, "h2e2 h7e7 e2e6 0-1");
    for (const char* black : {"e", "f", "g"}) add("山东 王伟", black, 2024, "g0e2 h7e7 1-0");
    add("h", "王伟", 2024, "c3c4 g6g5 0-1");
    add("王伟东", "i", 2024, "a3a4 0-1");
    REQUIRE(run({"games", "import", "-", "--db", "c.db"}, games).code == 0);
  }

  std::string report(std::vector<std::string> words = {}, const char* player = "王偉") const {
    words.insert(words.begin(), {"games", "report", "--db", "c.db", "--player", player});
    const Ran ran = run(words);
    return ran.output + ran.errors;
  }
};

TEST_CASE("a report has each colour's openings, worst lines and changes") {
  const Opponent opponent;
  const std::string json = opponent.report({"--json"});
  for (const char* part :
       {R"({"version":1,"player":"王伟","games":8,)",
        R"("red":{"games":7,"wins":4,"draws":1,"losses":2,"score":64.29,"first":"2015-01-01","last":"2024-01-07",)",
        R"("black":{"games":1,"wins":1,"draws":0,"losses":0,)",
        R"("openings":[{"move":"h2e2","text":"h2e2","games":4,"wins":1,"draws":1,"losses":2,)",
        R"({"move":"h9g7","text":"h9g7","games":2,)", R"("worst":[{"moves":["h2e2","h7e7"],)",
        R"("lately":"2024-01-05","taken_up":[{"moves":["g0e2"],)", R"("dropped":[{"moves":["h2e2"],)",
        R"("recent":{"games":0,"of":3},"earlier":{"games":4,"of":4})"}) {
    CHECK_MESSAGE(contains(json, part), std::string(part));
  }
  CHECK(contains(opponent.report({"--json", "--since", "2016"}), R"("games":6,)"));
  const std::string text = opponent.report();
  CHECK(contains(text, "As Red: 7 games, +4 =1 -2, 64%, 2015 to 2024\n"));
  CHECK(contains(text, "Worst lines\n  1.h2e2 h7e7\n      2 games, +0 =0 -2, 0%, in 2016\n"));
  CHECK(contains(opponent.report({"--lang", "zh-TW"}), "1.炮二平五 炮８平５"));
}

TEST_CASE("a report counts the copies of a game once") {
  const Opponent opponent;
  std::string moves;
  for (int round = 0; round < 10; ++round) moves += "h0g2 h9g7 g2h0 g7h9 ";
  for (const char* tags : {R"([Black "李来群"] [Date "1990"])", R"([Black "河北李來群"] [Event "Cup"])",
                           R"([Black "李来群"] [Date "1995"] [Round "1"])", R"([Black "吕钦"] [Date "1990"])"}) {
    opponent.run({"games", "import", "-", "--db", "c.db"}, formatted(R"([Red "Cy"] {} {})", tags, moves));
  }
  CHECK(opponent.report({}, "cy").starts_with("Cy: 3 games, without 1 likely copy\n"));
}

TEST_CASE("a report is of one player, and replaces only a report") {
  const Opponent opponent;
  CHECK(contains(opponent.report({}, "伟"), "give a whole name"));
  CHECK(contains(opponent.report({}, "李四"), "no player is called"));
  CHECK(contains(opponent.report({"-o", "c.db"}), "must end in .html"));
  for (int run = 0; run < 2; ++run) CHECK(opponent.report({"-o", "w.html"}) == "Wrote w.html\n");
  CHECK_FALSE(contains(opponent.get("w.html"), "://"));
  opponent.put("mine.html", "<!DOCTYPE html>");
  opponent.check_refused({"games", "report", "--db", "c.db", "--player", "a", "-o", "mine.html"},
                         "not an earlier report");
}

TEST_CASE("a report shows where the player meets a repertoire, leaves it and goes wrong") {
  const Opponent opponent;
  opponent.put("mine.pgn", "1. h2e2 h7e7 2. h0g2 h9g7 {Quietly} *");
  REQUIRE(opponent.run({"vault", "build", "mine.pgn", "--repertoire", "black", "-o", "v"}).code == 0);
  const std::string json = opponent.report({"--json", "--against", "v"});
  for (const char* part :
       {R"("meets":[{"moves":["h2e2","h7e7","h0g2"],)", R"("answer":"h9g7","note":"Quietly")",
        R"("leaves":[{"moves":["g0e2"],"text":["g0e2"],"games":3,)", R"({"moves":["h2e2","h7e7","e2e6"],)"}) {
    CHECK_MESSAGE(contains(json, part), std::string(part));
  }
  opponent.put("scores.txt",
               "yueqi-vault-text 2\n"
               "rnbakabnr/9/1c2c4/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR w move e2e6 score -150\n"
               "rnbakabnr/9/1c2c4/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR w move h0g2 score 30 of all\nend\n");
  REQUIRE(opponent.run({"vault", "build", "scores.txt", "-o", "s"}).code == 0);
  CHECK(contains(opponent.report({"--against", "s"}),
                 "refute\n  1.h2e2 h7e7 2.e2e6\n      1 game, +0 =0 -1, 0%, in 2016; -1.50 for the player\n\n"));
  CHECK(contains(opponent.report({"--against", "nosuch"}), "nosuch"));
}

}  // namespace
}  // namespace yueqi::testing
