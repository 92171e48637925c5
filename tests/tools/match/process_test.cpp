// Child processes, and `yueqi match` itself as one.
#include <doctest/doctest.h>

#ifndef _WIN32
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <csignal>
#endif
#include <thread>

#include "tests/tools/match/scripted.h"

namespace yueqi::match {
namespace {

using namespace std::chrono_literals;
using namespace testing;
using Words = std::vector<std::string>;

std::string read_all(ChildProcess& child) {
  std::string text;
  for (std::string line; child.read_line(line, after(120s)) == ChildProcess::Read::line;) text += line + '\n';
  return text;
}

int exit_code(ChildProcess& child) { return child.wait(after(120s)).value_or(ExitStatus{-1}).code; }

// `yueqi match` between two scripted engines, with words that go on from the second one's.
Command match_in(const ScratchFolder& folder, std::string_view more) {
  Words words{"match",           "--each",   "cmd=" + scripted_program(),
              "readytimeout=60", "--depth",  "1",
              "--maxmoves",      "8",        "--pgn",
              "games.pgn",       "--engine", "name=a",
              "--engine",        "name=b"};
  for (const std::string_view word : split_words(more)) words.emplace_back(word);
  return {path_text(program("yueqi")), words, path_text(folder.path())};
}

std::string output_of(const Command& command, int expected_code = 0) {
  ChildProcess child(command);
  const std::string text = read_all(child);
  CHECK(exit_code(child) == expected_code);
  return text + child.error_output();
}

TEST_CASE("arguments reach a child as they are, in its own folder") {
  const ScratchFolder folder;
  const std::string text = R"(a  "b" $HOME; *\" \)";
  const std::string output = output_of({scripted_program(), {"echo=" + text}, path_text(folder.path())});
  CHECK(output.starts_with(text + '\n'));
  CHECK(output.ends_with(path_text(folder.path().filename()) + '\n'));
}

TEST_CASE("reading from and writing to a stuck or dead child come to an end") {
  for (const std::string act : {"start=hang", "start=crash"}) {
    ChildProcess child({scripted_program(), {act}});
    CHECK(child.write("uci\n", after(60s)));
    std::string line;
    if (act == "start=hang") {
      CHECK(child.read_line(line, after(20ms)) == ChildProcess::Read::timeout);
      CHECK(!child.wait(after(5ms)));
    } else {
      CHECK(child.read_line(line, after(60s)) == ChildProcess::Read::closed);
      CHECK(exit_code(child) == 3);
    }
    CHECK(!child.write(std::string(4 << 20, 'x'), after(20ms)));
  }
}

TEST_CASE("the command line plays shards and merges them") {
  const ScratchFolder folder;
  for (const int shard : {1, 2}) {
    const Command command =
        match_in(folder, formatted("arg=resign=100 --games 8 --shard {0}/2 --json {0}.json", shard));
    CHECK(contains(output_of(command), formatted("4 of 4 games in shard {}/2", shard)));
  }
  Command merge{path_text(program("yueqi")), {"match", "merge", "1.json"}, path_text(folder.path())};
  CHECK(contains(output_of(merge), "these are missing: 2"));
  merge.arguments.insert(merge.arguments.end(), {"2.json", "--json", "all.json"});
  CHECK(contains(output_of(merge), "Score of a: +8 =0 -0 (100.0%)"));
  CHECK(contains(text_of(path_text(folder / "all.json")), "\n  \"wins\": 8,\n  \"draws\": 0,\n  \"losses\": 0,"));

  output_of(match_in(folder, "arg=resign=100 --games 8 --shard 2/2 --json 2.json --seed 2 --force"));
  CHECK(contains(output_of(merge, 1), "2.json does not belong with 1.json: it differs in openings"));
  CHECK(contains(output_of(match_in(folder, "tc=fast"), 1), "engine 2: time control 'fast'"));
}

#ifndef _WIN32
bool eventually(const std::function<bool()>& condition) {
  for (const Deadline deadline = after(120s); after(0s) < deadline; std::this_thread::sleep_for(5ms)) {
    if (condition()) return true;
  }
  return false;
}

bool is_locked(const std::filesystem::path& path) {
  const int file = open(path.c_str(), O_RDWR | O_CLOEXEC);
  if (file < 0) return false;
  const bool locked = flock(file, LOCK_EX | LOCK_NB) != 0;
  close(file);
  return locked;
}

TEST_CASE("no engine or child of one outlives the runner, however it ends, and the match resumes") {
  for (const int signal : {SIGINT, SIGTERM, SIGKILL}) {
    CAPTURE(signal);
    const ScratchFolder folder;
    const std::string json = path_text(folder / "result.json");
    // The second engine hangs in its third game, which holds the match there.
    const std::string words = "arg=lock=lock arg=act=hang arg=at=12 --games 4 --json result.json --resume";
    ChildProcess runner(match_in(folder, words));
    REQUIRE(eventually([&] { return std::filesystem::exists(json) && load_results(json).games_played() == 2; }));
    CHECK(is_locked(folder / "lock"));
    kill(static_cast<pid_t>(runner.id()), signal);
    CHECK(contains(read_all(runner), "2 of 4 games") == (signal != SIGKILL));
    CHECK(exit_code(runner) == (signal == SIGKILL ? 0 : 1));
    CHECK(eventually([&] { return !is_locked(folder / "lock"); }));

    CHECK(contains(output_of(match_in(folder, words)), "4 of 4 games"));
    CHECK(occurrences(text_of(path_text(folder / "games.pgn")), "[Result ") == 4);
    CHECK(eventually([&] { return !is_locked(folder / "lock"); }));
  }
}
#endif

}  // namespace
}  // namespace yueqi::match
