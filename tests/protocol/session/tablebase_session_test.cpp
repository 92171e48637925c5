// TablebasePath, with tables made on the spot.
#include <doctest/doctest.h>

#include "engine/base/files.h"
#include "engine/base/text.h"
#include "protocol/games/variant.h"
#include "tests/support/engine_driver.h"
#include "tests/support/errors.h"
#include "tests/support/places.h"
#include "tools/tablebase/generate.h"

namespace yueqi::testing {
namespace {

constexpr const char* knight_wins = "3k5/4a4/9/9/9/9/9/9/9/N3K4 w";

struct WithTables {
  WithTables() { xiangqi::tablebase::generate({{"KN-KA", "KC-K"}, path_text(folder.path()), 1}); }
  std::string option() const { return "setoption name TablebasePath value " + path_text(folder.path()); }
  // From the search's score, which is 25000 less the plies.
  int plies_to_mate() {
    return 25000 - std::stoi(last_value(engine.search(formatted("position fen {}\ngo depth 1", knight_wins)), "cp"));
  }

  ScratchFolder folder;
  EngineDriver engine;
};

TEST_CASE_FIXTURE(WithTables, "TablebasePath gives the tables' scores and tbhits in each dialect") {
  const std::string drawn = "position fen 3k5/9/9/9/9/9/9/9/9/C3K4 w\ngo depth 3";
  CHECK(last_value(engine.search(drawn), "tbhits").empty());
  CHECK(engine.ask(option() + "\nsetoption UCI_ShowWDL true") ==
        EngineDriver::Lines{"info string found 3 endgame tables"});
  const auto lines = engine.search(drawn);
  CHECK(contains(lines.end()[-2], "score cp 0 wdl 0 1000 0"));
  CHECK(std::stoi(last_value(lines, "tbhits")) > 0);
  // The game goes on, so a score of 0 comes with more than one move.
  CHECK_FALSE(last_value(engine.search("go depth 1"), "ponder").empty());
  const int plies = plies_to_mate();
  CHECK((plies > 1 && plies < 50 && plies % 2 == 1));
  const auto ucci = engine.search("ucci\ngo depth 1");
  CHECK(last_value(ucci, "score") == std::to_string(9000 - plies));
  const std::string next = formatted("position fen {} moves {}\ngo depth 1", knight_wins, last_value(ucci, "bestmove"));
  CHECK(last_value(engine.search(next), "score") == std::to_string(plies - 1 - 9000));
  CHECK(last_value(engine.search("setoption egtbpaths <empty>\n" + drawn), "tbhits").empty());
}

TEST_CASE_FIXTURE(WithTables, "go mate takes its distance and its line from the tables") {
  engine.ask(option());
  const int moves = (plies_to_mate() + 1) / 2;
  const auto lines = engine.search("go mate 50");
  CHECK(last_value(lines, "mate") == std::to_string(moves));
  CHECK(last_value(lines, "nodes") == "0");
  const std::string& info = lines.end()[-2];
  const auto end = vault::parse_position_line(knight_wins + info.substr(info.find(" pv ") + 3));
  CHECK(std::ssize(end.moves) == 2 * moves - 1);
  CHECK(referee_at({}, end)->verdict().winner == 0);
  CHECK(last_value(engine.search(formatted("go mate {} nodes 2000", moves - 1)), "mate").empty());
  CHECK(last_value(engine.search("setoption Rule60MaxPly 2\ngo mate 50 nodes 2000"), "mate").empty());
}

TEST_CASE_FIXTURE(WithTables, "a bad table is named once, and a missing folder keeps the old one") {
  write_file_atomically(folder / "KR-K.yqtb", "rubbish");
  const auto lines = engine.ask(option());
  REQUIRE(lines.size() == 2);
  CHECK(lines[1].starts_with("info string left out "));
  CHECK(contains(lines[1], "KR-K.yqtb"));
  CHECK(count_starting(engine.search("go depth 1"), "info string") == 0);
  CHECK(contains(engine.ask(option() + "/absent").at(0), "error: option TablebasePath stays"));
  CHECK(plies_to_mate() < 50);
}

}  // namespace
}  // namespace yueqi::testing
