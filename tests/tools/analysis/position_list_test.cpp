#include "tools/analysis/position_list.h"

#include <doctest/doctest.h>

#include <future>
#include <numeric>

#include "engine/base/files.h"
#include "engine/base/text.h"
#include "tests/support/errors.h"
#include "tests/support/places.h"
#include "tests/support/run.h"
#include "tools/analysis/ordered_work.h"

namespace yueqi::terminal {
namespace {

using testing::contains;
using testing::Ran;
using testing::run_yueqi;

const std::string lone_rook = "3k5/9/9/9/9/9/9/9/R8/4K4 w";

std::string without_times(std::string text) {
  for (auto at = text.find("\"time_ms\":"); at != std::string::npos; at = text.find("\"time_ms\":")) {
    text.erase(at, text.find(',', at) - at);
  }
  return text;
}

TEST_CASE("work is delivered in order, though the first job ends last") {
  std::vector<int> delivered;
  std::promise<void> last_has_run;
  OrderedWork work(3);
  for (int job = 0; job < 50; ++job) {
    work.add([&, job](int /*worker*/) {
      if (job == 0) last_has_run.get_future().wait();
      if (job == 49) last_has_run.set_value();
      return [&, job] { delivered.push_back(job); };
    });
  }
  work.finish();
  std::vector<int> expected(50);
  std::iota(expected.begin(), expected.end(), 0);
  CHECK(delivered == expected);
}

TEST_CASE("a job's failure comes after the deliveries before it, and ends the rest") {
  int delivered = 0;
  const std::string error = testing::error_of([&] {
    OrderedWork work(4);
    for (int job = 0; job < 1000; ++job) {
      work.add([&, job](int /*worker*/) {
        if (job == 7) fail("job 7");
        return [&] { ++delivered; };
      });
    }
    work.finish();
  });
  CHECK(error == "job 7");
  CHECK(delivered == 7);
}

TEST_CASE("every command takes a position in every form") {
  const std::string board = "3k5/9/9/9/9/9/9/9/R8/4K4";
  const std::string reached = "3k5/9/9/9/9/9/9/R8/9/4K4 b";
  for (const std::string& text : {"https://xiangqiai.com/#/" + board + "%20w%20moves%20a1a2", reached + ",35",
                                  reached + " - - 0 1;variant xiangqi;eval #1", "a;" + board + "[] w moves a1a2",
                                  std::string("3将5/9/9/9/9/9/9/車8/9/4帅4 黑先")}) {
    INFO(text);
    CHECK(contains(run_yueqi({"analyse", text, "--depth", "1", "--json"}).output, reached));
    CHECK(contains(run_yueqi({"analyse", "--depth", "1", "--json"}, text).output, reached));
    CHECK(contains(run_yueqi({"solve", text, "--nodes", "10", "--json"}).output, reached));
    CHECK(contains(run_yueqi({"convert", "--to", "fen"}, text).output, reached));
    CHECK(contains(run_yueqi({"diagram", text}).output, reached));
    CHECK(run_yueqi({"vault", "probe", text}).code == 0);
  }
}

TEST_CASE("a list's heading says which column is played") {
  const auto row = [](const std::string& heading) {
    return run_yueqi({"analyse", "--depth", "1", "--json"}, heading + "\n,,\nx," + lone_rook + ",a1a2 d9d8\n").output;
  };
  CHECK(contains(row("Id,FEN,PV"), lone_rook));
  CHECK(contains(row("Id,FEN,Moves"), "\"9/3k5/9/9/9/9/9/R8/9/4K4 w"));
  CHECK(row("Id,FEN,PV").ends_with("\"id\":\"x\"}\n"));
}

TEST_CASE("an empty pipe gives no rows") {
  for (const char* command : {"analyse", "solve"}) {
    const Ran ran = run_yueqi({command, "--json"});
    CHECK(ran.output.empty());
    CHECK(contains(ran.errors, "holds no position"));
  }
}

TEST_CASE("a list gives a row for each line, the same on any number of cores") {
  const std::string list =
      "# heading\n" + lone_rook + " id \"rook\";\n\nbad\t9/9/9/9/9/9/9/9/9/9 w\nh2e2 h9g7\nstartpos\n";
  for (const char* command : {"analyse", "solve"}) {
    const auto run = [&](const char* jobs) {
      return run_yueqi({command, "--file", "-", "--nodes", "500", "--json", "--hash", "1", "--jobs", jobs}, list);
    };
    const Ran ran = run("3");
    CHECK(without_times(ran.output) == without_times(run("1").output));
    CHECK(ran.code == 1);
    CHECK(ran.errors.starts_with("line 4: "));
    const std::vector<std::string_view> rows = split(trim(ran.output), '\n');
    REQUIRE(rows.size() == 4);
    CHECK(rows[0].ends_with(R"("line_number":2,"id":"rook"})"));
    CHECK(rows[1].ends_with(R"(king is missing","line_number":4,"id":"bad"})"));
    CHECK(rows[3].ends_with(R"("line_number":6})"));
  }
  CHECK(contains(run_yueqi({"solve"}, "rook\t" + lone_rook).output, "Red mates in 1"));
  CHECK(contains(run_yueqi({"solve"}).errors, "give a FEN"));
}

TEST_CASE("analyse looks only at the moves that it is given") {
  const auto run = [](std::vector<std::string> moves) {
    moves.insert(moves.begin(), {"analyse", "startpos", "--depth", "2", "--multipv", "5", "--json", "--searchmoves"});
    return run_yueqi(moves);
  };
  const std::string both = run({"车九进一", "K5+1"}).output;
  for (const char* move : {R"("moves":["a0a1")", R"("moves":["e0e1")"}) CHECK(contains(both, move));
  CHECK(split(both.substr(0, both.find("\"vault\"")), '{').size() == 4);
  CHECK(contains(run({"a0a1,a0a5"}).errors, "--searchmoves: "));
  CHECK(contains(
      run_yueqi({"analyse", "startpos", "--variant", "checkers", "--depth", "2", "--searchmoves", "3444"}).output,
      "Best move: 3444"));
}

TEST_CASE("an analysis in Chinese has no English word") {
  for (const char* variant : {"xiangqi", "checkers"}) {
    const Ran ran =
        run_yueqi({"analyse", "startpos", "--variant", variant, "--depth", "1", "--explain", "--lang", "zh-TW"});
    REQUIRE(contains(ran.output, "最佳著法"));
    int letters = 0;
    for (const char letter : ran.output.substr(ran.output.find("評估項"))) {
      letters = letter >= 'a' && letter <= 'z' ? letters + 1 : 0;
      REQUIRE_MESSAGE(letters < 3, ran.output);
    }
  }
}

TEST_CASE("analyse names the opening, and reads another vault") {
  const testing::ScratchFolder folder;
  const std::string games = path_text(folder / "games.pgn");
  const std::string vault = path_text(folder / "club.vault");
  write_file_atomically(to_path(games), "1. e0e1 e9e8 1-0\n");
  REQUIRE(run_yueqi({"vault", "build", games, "-o", vault, "--min-games", "1"}).code == 0);
  CHECK(contains(run_yueqi({"analyse", "startpos", "--depth", "1", "--json", "--vault", vault}).output,
                 R"("vault_moves":[{"move":"e0e1","games":1,"wins":1,)"));
  CHECK(run_yueqi({"analyse", "--depth", "1", "--vault", games}).code == 1);
  CHECK(contains(run_yueqi({"analyse", "h2e2", "h7e7", "--depth", "1", "--lang", "zh-CN"}).output, "开局：顺炮"));
}

}  // namespace
}  // namespace yueqi::terminal
