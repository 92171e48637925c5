// `games`, `vault probe` and `convert --every-position`, through the executable.
#include <doctest/doctest.h>

#include <algorithm>

#include "engine/xiangqi/board/fen.h"
#include "tests/tools/collection/folder.h"
#include "vault/database/schema.h"

namespace yueqi::testing {
namespace {

std::string searched(const Collection& files, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"games", "search", "--db", "c.db"});
  const Ran ran = files.run(arguments);
  return ran.output + ran.errors;
}

TEST_CASE("an import says what it read, skipped and found twice") {
  const Collection files;
  files.put("g/c.pgn", "[Red \"a\"]\n1. C2=5 H8+7 1-0\n\n[Red \"c\"]\n1. h2e3 *\n\n[Date \"97-1-2\"]\n1. g0e2 *\n");
  CHECK(files.run({"games", "import", "g", "--strict", "--db", "g/c.db"}).code == 1);
  CHECK_FALSE(std::filesystem::exists(files.path("g/c.db")));
  CHECK(files.run({"games", "import", "g", "--db", "g/c.db"}).output ==
        "read 4 games from 3 files; skipped 1 game and 0 files\nadded 3 games; left out 1 duplicate\n"
        "1 game has a date with no clear year, '97-1-2'; --since and --until pass it over\ng/c.db holds 3 games\n");
  CHECK(contains(files.run({"games", "import", "g", "--db", "g/c.db"}).output, "0 files\nadded 0 games; left out 4"));
  files.put("new.pgn", "1. a3a4 *\n\n1. h2e3 *");
  files.check_refused({"games", "import", "new.pgn", "--strict", "--db", "g/c.db"}, "the input has faults");
  files.check_refused({"games", "import", "g/a.pgn", "--db", "g/b.pgn"}, "not a Yueqi game collection");
  files.check_refused({"games", "import", "g/c.db", "--db", "g/c.db"}, "both read and written");
  CHECK(contains(files.run({"games", "import", "g/a.pgn", "--db", "x.pgn"}).errors, "promises another format"));
}

TEST_CASE("copies are named, and the user settles them") {
  const Collection files;
  const auto games = [&](const std::string& command, std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"games", command, "--db", "c.db"});
    const Ran ran = files.run(arguments);
    return ran.output + ran.errors;
  };
  files.put("a.pgn", R"([Red "Alice"] [Black "Bob"] [Date "2024"] a3a4 1-0)");
  files.put("b.pgn", R"([Red "Alicia"] [Black "Bob"] [Date "2024"] a3a4 0-1)");
  CHECK(contains(games("import", {"a.pgn", "b.pgn", "--strict"}), "kept 1 likely copy, game 2 of game 1"));
  CHECK(games("import", {"b.pgn", "--list"}).starts_with("b.pgn\t2024\tAlicia\tBob\tleft out as a copy of game 2\n"));
  CHECK(games("duplicates", {}).ends_with("\tthe moves of game 1\n"));
  CHECK(contains(games("duplicates", {"--json"}), R"("ids":[1,2])"));
  CHECK(games("alias", {"Alice", "Alicia"}) == "Alice\tAlicia\n");
  CHECK(games("alias", {"--json"}) == "{\"version\":1,\"names\":[\"Alice\",\"Alicia\"]}\n");
  CHECK(games("search", {"--red", "Alice", "--count"}) == "2\n");
  files.check_refused({"games", "delete", "--id", "1", "3", "--db", "c.db"}, "there is no game 3");
  CHECK(games("delete", {"--id", "1"}) == "deleted 1 game\nc.db holds 1 game\n");
  CHECK(games("duplicates", {}) == "");
  CHECK(games("verify", {}) == "c.db is whole, and holds 1 game\n");
  files.put("c.db", files.get("c.db").replace(4096, 4096, 4096, '\0'));
  files.check_refused({"games", "verify", "--db", "c.db"}, "damaged");
  CHECK(contains(games("verify", {"--json"}), R"("ok":false)"));
  CHECK(files.run({"games", "delete", "--id", "1", "--db", "new.db"}).code == 1);
  CHECK_FALSE(std::filesystem::exists(files.path("new.db")));
}

TEST_CASE("results come as a list, JSON, and records that other commands read") {
  const Collection files;
  REQUIRE(
      files.run({"games", "import", "g", "-", "--db", "c.db"}, R"([Red "q\"\\"] [Date "2001.5"] b2e2 b7e7 *)").code ==
      0);
  CHECK(searched(files, {"--player", "a"}) == "1\t\ta\t\t1-0\t2\tCentral Cannon vs Left Horse\t\n");
  CHECK(contains(searched(files, {"--result", "win", "--player", "a", "--lang", "zh-TW"}), "中炮對進左馬"));
  CHECK(searched(files, {"--moves", "炮二平五", "炮８平５", "--json"}) ==
        R"({"version":1,"id":3,"red":"q\"\\","black":null,"event":null,"date":"2001-05","result":"*",)"
        R"("opening":"Same Direction Cannons","ecco":"D00","plies":2,"ply":2,"mirrored":true,"fen":")" +
            std::string(xiangqi::start_fen) + R"(","moves":["b2e2","b7e7"],"tags":{"Red":"q\"\\","Date":"2001.5"}})" +
            '\n');
  CHECK(searched(files, {"--count"}) == "3\n");
  CHECK(searched(files, {"--limit", "2", "--page", "2"}).starts_with("2\t"));
  CHECK(std::ranges::count(searched(files, {"--limit", "2"}), '\n') == 2);
  CHECK(searched(files, {"--player", "nobody"}) == "");
  CHECK(contains(searched(files, {"--player", "Xu", "Yinchuan"}), "Yinchuan"));
  CHECK(contains(searched(files, {"--fen", ""}), "--fen is empty"));
  CHECK(contains(searched(files, {"--result", "win"}), "needs --player"));
  CHECK(contains(searched(files, {"--since", "2002", "--until", "2001"}), "later than"));

  CHECK(searched(files, {"--id", "1", "2", "--to", "pgn"}) == files.run({"convert", "g"}).output);
  for (const std::string format : {"pgn", "moves"}) {
    const std::string games = searched(files, {"--to", format, "--notation", "chinese"});
    CHECK(files.run({"convert", "--to", "moves"}, games).output == searched(files, {"--to", "moves"}));
    CHECK(contains(files.run({"vault", "build", "-", "-o", "v"}, games).output, "counted 3 new games"));
  }
  CHECK(files.run({"convert"}, searched(files, {})).code == 1);
}

TEST_CASE("an import that is killed leaves the collection whole") {
  const Collection files;
  REQUIRE(files.run({"games", "import", "g", "--db", "c.db"}).code == 0);
  const std::string before = searched(files, {"--to", "pgn"});
  files.put("many.pgn", run_to_end({path_text(program("made_up_games")), {"300"}}).output);
  match::Command command = engine_command({"games", "import", "many.pgn", "--db", "c.db"});
  command.folder = path_text(files.path(""));
  {
    // While this reads, the import cannot commit.
    const auto reader = vault::open_collection(path_text(files.path("c.db")));
    reader.execute("BEGIN; SELECT count(*) FROM games");
    match::ChildProcess child(command);
    while (!std::filesystem::exists(files.path("c.db-journal"))) {
      REQUIRE_FALSE(child.wait(match::after(std::chrono::milliseconds(2))));
    }
  }
  CHECK(searched(files, {"--to", "pgn"}) == before);
  CHECK(contains(run_to_end(command).output, "holds 302 games"));
}

TEST_CASE("a search undoes a commit that was cut short") {
  const Collection files;
  REQUIRE(files.run({"games", "import", "g", "--db", "other.db"}).code == 0);
  const auto writer = vault::open_collection(path_text(files.path("other.db")));
  // So small a cache makes it write into the file before the commit.
  writer.execute("PRAGMA cache_size = 1; BEGIN; UPDATE games SET tree = zeroblob(1000000)");
  for (const std::string suffix : {"", "-journal"}) {
    std::filesystem::copy_file(files.path("other.db" + suffix), files.path("c.db" + suffix));
  }
  REQUIRE(std::filesystem::file_size(files.path("c.db")) > 1000000);
  CHECK(searched(files, {"--to", "pgn"}) == files.run({"convert", "g"}).output);
}

TEST_CASE("a probe gives a pipe the protocol's lines, and on request a table or JSON") {
  const Collection files;
  files.put("g/c.pgn", "1. b2e2 1/2-1/2\n\n1. h2e2 b9c7 *");
  REQUIRE(files.run({"vault", "build", "g", "-o", "v"}).code == 0);
  const auto probed = [&](std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"vault", "probe", "--vault", "v"});
    return files.run(arguments).output;
  };
  CHECK(probed({}).starts_with("vault h2e2 games 3 wins 1 draws 1 losses 0\nvault b2e2 "));
  CHECK(probed({"--notation", "wxf"}) ==
        "Red to move; the results are Red's.\n"
        "move         games  share   wins  draws  losses  score  leads to\n"
        "C2=5 / C8=5      3  75.0%  50.0%  50.0%    0.0%  75.0%  Central Cannon\n"
        "P7+1 / P3+1      1  25.0%   0.0%   0.0%  100.0%   0.0%  Pawn Opening\n");
  const std::string chinese = probed({"--lang", "zh-CN", "--moves", "h2e2"});
  CHECK(chinese.starts_with("中炮局\n轮到黑方"));
  CHECK(contains(chinese, "马８进７"));
  CHECK(contains(probed({"--json", "--notation", "wxf", "--moves", "h2e2"}),
                 R"({"version":1,"move":"b9c7","text":"H2+3","games":1,"wins":0,"draws":0,"losses":0,"weight":0,)"
                 R"("share":50.0,"win_percent":null,"draw_percent":null,"loss_percent":null,"score":null,)"
                 R"("eval":null,"mate":null,"nodes":0,"engine":null,"note":null,"repertoire":false,"barred":false,)"
                 R"("twin":false,"opening":"Central Cannon vs Right Horse"})"));
  CHECK(probed({"--json", "--moves", "a3a4"}) == "");
}

TEST_CASE("convert gives every position of a game") {
  const Collection files;
  const std::string start = std::string(xiangqi::start_fen) + '\n';
  CHECK(files.run({"convert", "g/b.pgn", "--to", "fen", "--every-position"}).output ==
        start + files.run({"convert", "g/b.pgn", "--to", "fen"}).output);
  for (int run = 0; run < 2; ++run) CHECK(files.run({"convert", "g", "--every-position", "-o", "g/all.fen"}).code == 0);
  CHECK(std::ranges::count(files.get("g/all.fen"), '\n') == 5);
  CHECK(contains(files.run({"convert", "g", "--to", "pgn", "--every-position"}).errors, "is for --to fen"));
}

}  // namespace
}  // namespace yueqi::testing
