// analyse, solve, review and play with people's files and with endgame tables.
#include <doctest/doctest.h>

#include "engine/base/files.h"
#include "engine/base/text.h"
#include "tests/support/errors.h"
#include "tests/support/places.h"
#include "tests/support/run.h"
#include "tests/tools/console/text_source.h"
#include "tools/analysis/text_input.h"

namespace yueqi::testing {
namespace {

struct ReviewFolder : ScratchFolder {
  std::string file(std::string_view name) const { return path_text(*this / name); }
  std::string text(std::string_view name) const { return read_file(*this / name, 1 << 20); }
  Ran review(std::string_view from, std::string_view to, std::vector<std::string> words = {}) const {
    words.insert(words.begin(), {"review", file(from), "--depth", "3", "-o", file(to)});
    return run_yueqi(words);
  }
};

TEST_CASE("piped text is decoded wherever the chunks fall") {
  const auto decoded = [](const std::string& bytes, std::size_t chunk) {
    const terminal::DecodedInput input(text_source(bytes, chunk), "");
    std::string text;
    for (std::string part = input(); !part.empty(); part = input()) text += part;
    return text + input.fault().english();
  };
  for (const std::size_t chunk : {1, 3, 4096}) {
    CHECK(decoded("h2e2\r\n\xC5\xDA\xB6\xFE\xC6\xBD\xCE\xE5\r\n\r\n\xC2\xED\xB0\xCB\xBD\xF8\xC6\xDF", chunk) ==
          "h2e2\n炮二平五\n\n马八进七");
    CHECK(decoded(std::string("\xFF\xFEh\0\r\0\n\0\xAE\x70", 10), chunk) == "h\n炮");
    CHECK(contains(decoded("h2e2\n" + std::string(9, '\0'), chunk), "zero bytes"));
  }
  const Ran ran = run_yueqi({"analyse", "--depth", "1", "--encoding", "big5"}, "\xAC\xB6\xA4\x47\xA5\xAD\xA4\xAD\n");
  CHECK(contains(ran.output, "/1C2C4/9/RNBAKABNR b"));
}

TEST_CASE("a review of a review is the same review, and replaces no other file") {
  const ReviewFolder folder;
  const std::string game = "1. H2-E2 {Mine} H9-G7 2. H0-G2 I9-H9 3. I0-H0 H7-I7 4. H0-H6 H9-H6 0-1\n";
  write_file_atomically(folder / "game.pgn", game);
  CHECK(folder.review("game.pgn", "once.pgn").code == 0);
  CHECK(folder.review("once.pgn", "twice.pgn").code == 0);
  CHECK(contains(folder.text("once.pgn"), "Blunder. Better is"));
  CHECK(folder.text("twice.pgn") == folder.text("once.pgn"));
  for (const char* name : {"once.pgn", "page.html", "page.html"}) CHECK(folder.review("game.pgn", name).code == 0);

  CHECK(contains(folder.review("once.pgn", "game.pgn").errors, "not an earlier review"));
  CHECK(folder.text("game.pgn") == game);
  CHECK(folder.review("once.pgn", "game.pgn", {"--force"}).code == 0);
  std::filesystem::permissions(folder / "once.pgn", std::filesystem::perms::owner_read);
  const Ran refused = folder.review("game.pgn", "once.pgn");
  std::filesystem::permissions(folder / "once.pgn", std::filesystem::perms::owner_all);
  CHECK(contains(refused.errors, "read-only"));
  CHECK(refused.output.empty());
}

TEST_CASE("review names damage, and takes an encoding") {
  const ReviewFolder folder;
  const std::string game = "[Event \"Cup\"]\n\n1. h2e2 *\n\n";
  write_file_atomically(folder / "torn.pgn", game + game + std::string(40, '\0'));
  CHECK(contains(folder.review("torn.pgn", "out.pgn", {"--game", "2"}).output, "zero bytes"));
  write_file_atomically(folder / "west.pgn", "[Red \"Jo\xE3o\"]\n1. h2e2 *\n");
  CHECK(contains(folder.review("west.pgn", "out.pgn").output, "--encoding"));
  CHECK(folder.review("west.pgn", "out.pgn", {"--encoding", "windows-1252"}).output.starts_with("João - Black"));
}

TEST_CASE("errors show control codes as text") {
  CHECK(contains(run_yueqi({"review", "a\x1b[2J.pgn"}).errors, "a<1B>[2J.pgn"));
  CHECK(contains(run_yueqi({"analyse", "--depth", "\x1b[2J"}).errors, "<1B>[2J"));
}

TEST_CASE("analyse, solve, review and play use the endgame tables") {
  const ReviewFolder folder;
  std::filesystem::copy(fixture("formats/tablebase-1.yqtb"), folder / "KP-K.yqtb");
  write_file_atomically(folder / "KR-K.yqtb", "junk");
  const std::string fen = "3k5/9/9/9/9/9/P8/9/9/4K4 w";
  const auto run = [&](std::vector<std::string> words, std::string_view input = "") {
    words.insert(words.end(), {"--nodes", "30", "--tablebases", path_text(folder.path())});
    const Ran ran = run_yueqi(words, input);
    CHECK(contains(ran.errors, "KR-K.yqtb"));
    return ran.output;
  };
  CHECK(contains(run({"analyse", fen}), " win in "));
  CHECK(contains(run({"analyse", fen, "--json"}), R"("tablebase":{"result":"win","moves":)"));
  CHECK(contains(run({"solve", fen}), "proven shortest"));
  CHECK(contains(run({"solve", fen, "--json"}), R"("from_tablebase":true)"));
  CHECK(contains(run({"solve", fen, "--max-moves", "3"}), "No mate"));
  CHECK_FALSE(contains(run({"solve", fen, "--checks-only"}), "Red mates"));
  CHECK(contains(run({"play", "--level", "20"}, "quit\n"), "Black: level 20"));

  write_file_atomically(folder / "game.pgn", formatted("[FEN \"{}\"]\n1. a3a4 d9d8 *\n", fen));
  run({"review", folder.file("game.pgn"), "-o", folder.file("page.html")});
  CHECK(contains(folder.text("page.html"), R"("score":"win in )"));
  CHECK_FALSE(contains(folder.text("page.html"), R"("score":"loss in )"));
  CHECK(run_yueqi({"play", "--tablebases", folder.file("absent")}).code == 1);
}

}  // namespace
}  // namespace yueqi::testing
