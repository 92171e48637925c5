// The executable itself: flags, standard input and exit codes.
#include <doctest/doctest.h>

#include "engine/core/files.h"
#include "tests/support/errors.h"
#include "tests/support/places.h"
#include "tools/match/process.h"

using namespace yueqi;
using namespace yueqi::testing;

namespace {

struct Ran {
  std::string output;
  std::string errors;
  int code = -1;
};

Ran run_yueqi(const std::vector<std::string>& arguments, std::string_view input = "") {
  const match::Deadline deadline = match::after(std::chrono::minutes(2));
  match::ChildProcess child({path_text(program("yueqi")), arguments});
  child.write(input, deadline);
  child.close_input();
  Ran ran;
  for (std::string line; child.read_line(line, deadline) == match::ChildProcess::Read::line;) ran.output += line + '\n';
  ran.code = child.wait(deadline).value_or(match::ExitStatus{-1}).code;
  ran.errors = child.error_output();
  return ran;
}

}  // namespace

TEST_CASE("analyse takes the start position when no FEN is given or piped in") {
  const Ran ran = run_yueqi({"analyse", "--depth", "2", "--json"});
  CHECK(ran.code == 0);
  CHECK(contains(ran.output, R"("fen":"rnbakabnr/9/1c5c1/)"));
}

TEST_CASE("analyse fails at the end if a piped line was bad") {
  const Ran ran = run_yueqi({"analyse", "--depth", "2"}, "junk\n3k5/9/9/9/9/9/9/9/R8/4K4 w\n");
  CHECK(ran.code == 1);
  CHECK(contains(ran.output, "Best move: a1"));
  CHECK(contains(ran.errors, "line 1: "));
}

TEST_CASE("a FEN may come without quotes") {
  CHECK(
      contains(run_yueqi({"solve", "4k4/r8/9/9/9/9/9/9/9/3K5", "b", "--json"}).output, R"("status":"mate","moves":1)"));
}

TEST_CASE("play ends well at the end of its input") {
  const Ran ran = run_yueqi({"play", "--level", "0"}, "fen\n");
  CHECK(ran.code == 0);
  CHECK(contains(ran.output, "Black: level 0"));
}
