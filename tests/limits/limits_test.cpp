// Every stated input limit, and the costliest input within it, given to the executables under a cap on memory and on
// processor time. Past the cap they end by a signal or without the expected words.
#include <doctest/doctest.h>

#include "engine/base/files.h"
#include "engine/xiangqi/board/fen.h"
#include "tests/support/errors.h"
#include "tests/support/places.h"
#include "tests/support/run.h"

using namespace yueqi;
using namespace yueqi::testing;

namespace {

constexpr std::uint64_t mebibyte = 1 << 20;

// The start, and then the piece over and over, to about that size.
std::string repeated(std::string start, std::string_view piece, std::size_t size = 8 * mebibyte) {
  while (start.size() + piece.size() <= size) start += piece;
  return start;
}

std::string times(std::size_t count, std::string_view piece) { return repeated("", piece, count * piece.size()); }

class Capped {
 public:
  explicit Capped(int mebibytes = 160) : mebibytes_(mebibytes) {}

  Capped& file(std::string_view content) {
    write_file_atomically(folder_ / "input", content);
    return *this;
  }

  // It takes no room on disk.
  Capped& file_of_size(std::uint64_t size) {
    file("");
    std::filesystem::resize_file(folder_ / "input", size);
    return *this;
  }

  // Runs a shell line in the folder of the file `input`, for at most 30 s, and returns the end of what it printed.
  std::string run(const std::string& line) const {
    const std::string script = formatted(
        R"(PATH="$0:$PATH" YUEQI_GAMES=games; export YUEQI_GAMES; ulimit -d {}; ulimit -t 30
           {{ {}; [ $? -le 1 ] || echo ended badly; }} 2>&1 | tail -c 2000)",
        mebibytes_ * 1024, line);
    const std::string output =
        run_to_end({"sh", {"-c", script, path_text(program("yueqi").parent_path())}, path_text(folder_.path())}).output;
    return contains(output, "ended badly") || contains(output, "out of memory") ? "past the cap" : output;
  }

 private:
  int mebibytes_;
  ScratchFolder folder_;
};

void expect(const std::string& output, std::string_view words) {
  INFO(output);
  INFO(std::string(words));
  CHECK(contains(output, words));
}

const std::string knight_cycle = "b0c2 b9c7 c2b0 c7b9 ";
const std::string start_board(xiangqi::start_fen.substr(0, xiangqi::start_fen.find(' ')));
const std::string short_match = "yueqi match --engine cmd=yueqi --engine cmd=yueqi --nodes 1 --games 2 --maxmoves 1 ";

}  // namespace

TEST_CASE("a run that exhausts its memory counts as past the cap") {
  CHECK(Capped().file_of_size(512 * mebibyte).run("yueqi convert input") == "past the cap");
}

TEST_CASE("a file past its limit is refused without being read") {
  const std::vector<std::pair<std::uint64_t, std::string>> readers{
      {1024, "yueqi convert input"},
      {1024, "yueqi vault build input -o out"},
      {1024, "yueqi review input"},
      {64, "yueqi analyse --file input"},
      {64, "yueqi play --load input"},
      {64, short_match + "--openings input"},
      {16, "yueqi match merge input"},
      {16, "echo setoption EvalFile input | yueqi"},
      {4, "printf 'variant checkers\\nsetoption EvalFile input\\n' | yueqi"},
      {2048, "yueqi-train train input -o out"},
      {1024, "yueqi-train selfplay out --openings input"},
      {256, "mv input out.checkpoint; yueqi-train train games -o out"},
      {2048, "yueqi-train checkers-fit input -o out"},
  };
  for (const auto& reader : readers) {
    const std::uint64_t limit = reader.first * mebibyte;
    expect(Capped().file_of_size(limit + 1).run(reader.second), formatted("over the limit of {}", limit));
  }
  // A vault has no limit, because only the parts that are asked for are read.
  expect(Capped().file_of_size(4096 * mebibyte).run("yueqi vault probe --vault input"), "not a vault");
  expect(Capped().run("yueqi convert /dev/zero"), "not a regular file");
}

TEST_CASE("the engine outlives an endless line and answers the longest one") {
  expect(Capped().run("(head -c 200000000 /dev/zero; echo; echo isready) | yueqi"), "limit of 1048576 bytes\nreadyok");
  const std::string longest = repeated("position startpos moves ", knight_cycle, mebibyte);
  expect(Capped().file(longest + "\njudge\ngo depth 4\n").run("yueqi <input"), "bestmove");
  expect(Capped().file(repeated("go depth 1 searchmoves ", "h2e2 ", mebibyte)).run("yueqi <input"), "bestmove h2e2");
  expect(Capped().file(repeated("position fen ", "9/", mebibyte)).run("yueqi <input"), "limit of 4096 bytes");
  expect(Capped().file("go infinite\n" + times(300, "setoption Hash 1\n")).run("yueqi <input"), "over 256 option");
}

TEST_CASE("memory and threads that the system refuses leave the engine playing") {
  for (const std::string option : {"Hash 65536", "Threads 256"}) {
    const std::string output = Capped().file("setoption " + option + "\ngo depth 3\n").run("yueqi <input");
    expect(output, "error: option");
    expect(output, "bestmove");
  }
}

TEST_CASE("a typed line past its limit is refused, and the next is read") {
  expect(Capped().run("(head -c 50000000 /dev/zero; echo; echo startpos) | yueqi analyse --depth 1"), "Best move");
  expect(Capped().run("(head -c 50000000 /dev/zero; echo) | yueqi play"), "longer than 262144 bytes");
  expect(Capped().file("startpos moves " + times(5001, knight_cycle)).run("yueqi analyse --file input"), "20000 moves");
}

TEST_CASE("a record is read up to each limit and refused past it") {
  const auto convert = [](const std::string& text) { return Capped().file(text).run("yueqi convert input --to fen"); };
  expect(convert(times(5000, knight_cycle)), start_board);
  expect(convert(times(5001, knight_cycle)), "limit of 20000 plies");
  expect(convert("0" + start_board + "/\n" + times(5001, "C4A5\n3455\nA5C4\n5534\n")), "limit of 20000 plies");
  expect(convert("h2e2 " + times(1000, "(h2e2 ") + times(1000, ")")), "1C2C4");
  expect(convert("h2e2 " + times(1001, "(h2e2 ") + times(1001, ")")), "limit of 1000");
  expect(convert("h2e2 " + times(1001, "(a0a9) ")), "more than 1000 variations");
  expect(convert(times(1001, "[Red \"a\"]\n") + "h2e2"), "limit of 1000 tags");
  expect(Capped().file(times(5001, knight_cycle)).run("yueqi play --load input"), "limit of 20000 plies");
}

TEST_CASE("tables and lists of games are read up to their limits") {
  const auto convert = [](const std::string& text) { return Capped().file(text).run("yueqi convert input -o out"); };
  expect(convert(repeated("game,move\n", "a,h2e2\n")), "limit of 20000 plies");
  expect(convert(repeated("game,move\na,", "b")), "limit of 1048576 bytes");
  expect(convert(repeated("game,move\n", "a,\"b\n", mebibyte)), "no game to convert");
  expect(convert(repeated("", "a;h2e2,h9g7,h0g2\n", mebibyte)), "skipped 0 games");
}

TEST_CASE("the largest game tree fits its stated memory") {
  const std::string tree = "h2e2\n" + times(60, "(" + times(4999, "b0c2 b9c7\nc2b0 c7b9\n") + ")\n");
  expect(Capped(800).file(tree).run("yueqi convert input --to fen"), "limit of 1000000 moves");
}

TEST_CASE("no pattern makes a reader slow or greedy") {
  struct Flood {
    std::string start;
    std::string piece;
    std::string_view answer;
  };
  const std::vector<Flood> floods{
      {"", "\n", "no game found"},
      {"", "[a", "no game found"},
      {"", "[a \"", "the tag 'a' is not closed"},
      {"h2e2 ", "{\n[a \"b\"]\n", "limit of 1000 tags"},
      {"h2e2 {", "a", "a comment is not closed"},
      {"h2e2 ", "+", "no game found"},
      {"FEN: ", "9 ", "limit of 4096 bytes"},
      {"[DhtmlXQ_move", "_", "[/DhtmlXQ] is missing"},
      {"", "[DhtmlXQ_a]b", "[/DhtmlXQ] is missing"},
      {"[DhtmlXQ_movelist]", "7747", "[/DhtmlXQ] is missing"},
      {"0" + start_board + "/\n", "\n", "1 game without moves"},
      {"0" + start_board + "/\n", "a\n", "not a move of four hex digits"},
      {"0" + start_board + "/\n", "a ", "limit of 1048576 bytes"},
      {std::string("CCBridgeLibrary\0", 16), std::string("CCBridge Record\0", 16) + std::string(100, 'a'),
       "game 72315: truncated"},
      {start_board + "@AAA7@\n", "@@\n", "limit of 1000 lines"},
      {start_board + "@AAA7@\n", "\n", "stored 1 move"},
      {"yueqi-vault-text 1\n", "\n", "the last line of a vault's text is 'end'"},
      {"yueqi-vault-text 1\n", "a ", "limit of 1048576 bytes"},
      {"yueqi-vault-text 1\n", "credit a\n", "limit of 4096 bytes"},
  };
  for (const Flood& flood : floods) {
    INFO(flood.start, flood.piece);
    expect(Capped().file(repeated(flood.start, flood.piece)).run("yueqi vault build input -o out"), flood.answer);
  }
  expect(Capped().file(repeated("h2e2", "\n", 16 * mebibyte)).run(short_match + "--openings input"), "2 of 2 games");
  expect(Capped().file(repeated("", "h2e2 ")).run(short_match + "--openings input"), "limit of 1048576 bytes");
  std::string keys = "{";
  while (keys.size() < 8 * mebibyte) keys += formatted("\"{}\":0,", keys.size());
  for (const std::string& json : {keys, repeated("[", "{},"), repeated("[", "0,"), repeated("", "[")}) {
    expect(Capped().file(json).run("yueqi match merge input"), "not a match result");
  }
}

TEST_CASE("an engine that floods the runner loses without filling its memory") {
  const std::string runner = "yueqi match --engine cmd=yueqi --nodes 1 --engine ";
  expect(Capped().run(runner + "cmd=cat arg=/dev/zero"), "over 1 MiB");
  expect(Capped().run(runner + "cmd=yes 'arg=option name A type check'"), "over 16 MiB");
}
