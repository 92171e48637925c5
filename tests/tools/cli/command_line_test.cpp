// The executable itself: flags, standard input and exit codes.
#include <doctest/doctest.h>

#include "engine/base/files.h"
#include "engine/base/repetition_rule.h"
#include "engine/base/text.h"
#include "tests/support/errors.h"
#include "tests/support/places.h"
#include "tests/support/run.h"

using namespace yueqi;
using namespace yueqi::testing;

TEST_CASE("analyse takes the start position when nothing can be piped in" *
          doctest::skip(!std::filesystem::exists("/dev/null"))) {
  const Ran ran =
      run_to_end({"sh", {"-c", R"("$0" analyse --depth 2 --json </dev/null)", path_text(program("yueqi"))}});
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

TEST_CASE("a GBK record is read from a path with Chinese characters and spaces, and written beside it") {
  const ScratchFolder folder;
  std::filesystem::create_directory(folder / "我的 棋谱");
  const auto record = folder / "我的 棋谱/第 1 局.pgn";
  const auto copy = folder / "我的 棋谱/新 局.pgn";
  write_file_atomically(record,
                        "[Red \"\xD0\xED\"]\r\n1. \xC5\xDA\xB6\xFE\xC6\xBD\xCE\xE5 "
                        "\xC2\xED\xA3\xB8\xBD\xF8\xA3\xB7\r\n2. \xC2\xED\xB0\xCB\xBD\xF8\xC6\xDF\r\n");
  write_file_atomically(copy, "an older file");
  CHECK(run_yueqi({"convert", path_text(record.parent_path()), "--to", "fen"}).code == 0);
  CHECK(run_yueqi({"convert", path_text(record), "--notation", "chinese", "-o", path_text(copy)}).code == 0);
  CHECK(contains(read_file(copy, 1000), "[Red \"许\"]\n"));
  CHECK(contains(read_file(copy, 1000), "1. 炮二平五"));
}

// A change that is meant to alter the search puts its new count in the file.
TEST_CASE("bench gives the recorded signature") {
  const std::string signature(trim(read_file(source_file("tests/bench-signature.txt"), 100)));
  const std::string output = run_yueqi({"bench"}).output;
  CHECK(split_words(split(trim(output), '\n').back()).at(0) == signature);
}

TEST_CASE("analyse gives a pipe a row for each depth, unless it is to be brief") {
  const std::string whole = run_yueqi({"analyse", "--moves", "h2e2", "--depth", "4"}).output;
  const std::string brief = run_yueqi({"analyse", "--moves", "h2e2", "--depth", "4", "--brief"}).output;
  CHECK(contains(whole, "\n    3 "));
  CHECK_FALSE(contains(brief, "\n    3 "));
  for (const char* part : {"Black is to move", "\n    4 ", "Best move: "}) CHECK(contains(brief, part));
}

TEST_CASE("every subcommand that plays or judges takes every rule set") {
  std::vector<std::string_view> flags;
  flags.reserve(repetition_rule_names.size());
  for (const RepetitionRuleNames& names : repetition_rule_names) flags.push_back(names.flag);
  for (const char* command : {"analyse", "solve", "review", "play", "match"}) {
    CHECK(contains(run_yueqi({command, "--help"}).output, "--repetition-rule " + join(flags, "|")));
  }
}

TEST_CASE("analyse and solve judge by the rule set that is given") {
  const std::string chase = "3k5/9/9/9/9/9/9/9/c8/1R1AK4 w moves b0b1 a1a0 b1b0 a0a1 b0b1 a1a0 b1b0 a0a1";
  for (const char* command : {"analyse", "solve"}) {
    CHECK(contains(run_yueqi({command, chase, "--nodes", "9"}).output, "(0-1)"));
    CHECK(contains(run_yueqi({command, chase, "--nodes", "9", "--repetition-rule", "computer"}).output, "(1/2-1/2)"));
  }
}

TEST_CASE("every subcommand's help has an example") {
  int helps = 0;
  const std::function<void(const match::Command&)> check_help = [&](const match::Command& command) {
    match::Command asked = command;
    asked.arguments.emplace_back("--help");
    const std::string help = run_to_end(asked).output;
    INFO(help);
    ++helps;
    CHECK(contains(help, "\nExample"));
    const std::size_t list = help.find("Subcommands:\n");
    if (list == std::string::npos) return;
    const std::string rows = help.substr(list, help.find("\n\n", list) - list);
    for (const std::string_view row : split(rows, '\n')) {
      if (!row.starts_with("  ") || row.starts_with("   ")) continue;
      match::Command below = command;
      below.arguments.emplace_back(split(trim(row), ' ')[0].substr(0, trim(row).find(',')));
      check_help(below);
    }
  };
  check_help(engine_command({}));
  check_help({path_text(program("yueqi-train"))});
  CHECK(helps >= 27);
}

TEST_CASE("the trainer refuses a decimal flag that is not a number") {
  for (const std::string flag : {"--rate", "--decay", "--lambda", "--anchor"}) {
    const Ran ran = run_to_end(
        {path_text(program("yueqi-train")), {"train", "games", "-o", "new.yqnn", "--from", "old.yqnn", flag, "nan"}});
    CHECK(ran.code != 0);
    CHECK(contains(ran.errors, flag + ": Value nan is not a number"));
  }
}
