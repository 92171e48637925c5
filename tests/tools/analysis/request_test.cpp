// `analyse --json` given requests.
#include <doctest/doctest.h>

#include <algorithm>

#include "engine/base/text.h"
#include "tests/support/errors.h"
#include "tests/support/run.h"
#include "tools/analysis/json_output.h"

namespace yueqi::terminal {
namespace {

using testing::contains;

std::vector<std::string> rows_for(std::initializer_list<std::string_view> lines, const char* jobs = "2") {
  const testing::Ran ran = testing::run_yueqi({"analyse", "--json", "--jobs", jobs, "--depth", "2"},
                                              join(std::span(lines.begin(), lines.end()), "\n") + '\n');
  CHECK(ran.code == 0);
  CHECK(ran.errors.empty());
  const std::vector<std::string_view> rows = split(trim(ran.output), '\n');
  return {rows.begin(), rows.end()};
}

std::string row_of(const std::vector<std::string>& rows, std::string_view id) {
  const auto found =
      std::ranges::find_if(rows, [&](const std::string& row) { return row.ends_with(formatted("\"id\":{}}}", id)); });
  REQUIRE_MESSAGE(found != rows.end(), std::string(id));
  return *found;
}

std::string findings_in(const std::string& row) { return row.substr(0, row.find("\"time_ms\"")); }

TEST_CASE("a request gets the row that the command line would, whatever came before it") {
  const auto rows = rows_for({R"({"id":1,"variant":"checkers:3","nodes":50})", R"({"id":2,"elo":900,"nodes":300})",
                              R"({"id":"a","fen":"startpos","moves":["h2e2","马8进7"],"nodes":900,"multipv":2})",
                              R"({"id":4,"explain":true})", "h2e2 # plain"},
                             "1");
  REQUIRE(rows.size() == 5);
  const std::string alone =
      testing::run_yueqi({"analyse", "h2e2", "h9g7", "--nodes", "900", "--multipv", "2", "--json"}).output;
  CHECK(findings_in(row_of(rows, "\"a\"")) == findings_in(alone));
  CHECK(contains(row_of(rows, "1"), R"("armies":["1","3","5"])"));
  CHECK(contains(row_of(rows, "2"), R"("bestmove":")"));
  CHECK(contains(row_of(rows, "4"), R"("depth":2,)"));
  CHECK(contains(row_of(rows, "4"), R"("evaluation":{"seats":["red","black"],"terms":{)"));
  CHECK(contains(row_of(rows, "\"plain\""), "1C2C4"));
}

TEST_CASE("a bad request gets an error under its id, and disturbs no other") {
  const std::string deep = R"({"id":9,"moves":)" + std::string(100'000, '[');
  const std::string endless = R"({"id":10,"fen":")" + std::string(300'000, '9');
  const auto rows = rows_for({R"({"id":1,"fen":"9/9 w"})", R"({"id":2,"moves":["a0a5"]})", R"({"id":3,"nodes":-1})",
                              R"({"node":5,"id":4})", R"({"id":5,"moves":"h2e2"})", R"({"id":6,"fen":)",
                              "{\"id\":7,\"fen\":\"\xFF\"}", R"({"id":8,"variant":"go"})", deep, endless,
                              R"({"id":[]})", R"({"id":"good"})"});
  REQUIRE(rows.size() == 12);
  int id = 0;
  for (const char* cause : {"not 10", "a0a5", "from 1 to", "no field 'node'", "a list", "not JSON", "not a move",
                            "unknown variant", "limit of 64", "longer than"}) {
    CHECK_MESSAGE(contains(row_of(rows, std::to_string(++id)), cause), std::string(cause));
  }
  CHECK(contains(row_of(rows, "null"), "text or a number"));
  CHECK_FALSE(contains(row_of(rows, "\"good\""), "error"));
}

TEST_CASE("a slow request holds up no other, and can be cancelled") {
  // Only the cancels end the first two.
  const auto rows =
      rows_for({R"({"id":1,"depth":100})", R"({"id":2,"depth":100})", R"({"id":3,"depth":100})", R"({"cancel":3})",
                R"({"cancel":"none"})", R"({"cancel":2})", R"({"id":4})", R"({"cancel":1})"});
  REQUIRE(rows.size() == 4);
  CHECK(rows[0].ends_with(R"("lines":[],"cancelled":true,"line_number":3,"id":3})"));
  for (const char* id : {"1", "2"}) CHECK(contains(row_of(rows, id), R"("cancelled":true)"));
  CHECK_FALSE(contains(row_of(rows, "4"), "cancelled"));
  CHECK(rows_for({R"({"id":1,"movetime":1500})", R"({"id":2,"nodes":1})"}).at(0).ends_with("\"id\":2}"));
}

TEST_CASE("a score that is only a lower bound is marked") {
  Analysis analysis;
  analysis.report.lines = {{.moves = {"h2e2"}}};
  CHECK_FALSE(contains(to_json(analysis), "lowerbound"));
  analysis.report.lines[0].is_lower_bound = true;
  CHECK(contains(to_json(analysis), R"("lowerbound":true)"));
}

}  // namespace
}  // namespace yueqi::terminal
