// Slips of the hand with `convert` and `vault`, made through the executable.
#include <doctest/doctest.h>

#include <thread>

#include "engine/base/file_lock.h"
#include "tests/tools/collection/folder.h"

namespace yueqi::testing {
namespace {

TEST_CASE("an output replaces no input, read-only file or other kind of file, unless it is forced") {
  const Collection files;
  REQUIRE(files.run({"vault", "build", "g", "-o", "v"}).code == 0);
  files.put("notes", "Dear diary");
  files.put("kept.pgn", "h2e2");
  std::filesystem::permissions(files.path("kept.pgn"), std::filesystem::perms::owner_read);

  files.check_refused({"vault", "build", "g", "-o", "g/a.pgn"}, "both read and written");
  files.check_refused({"vault", "build", "g/b.pgn", "-o", "g/a.pgn"}, "it is game records in text, not a vault");
  files.check_refused({"vault", "export", "v", "-o", "v"}, "both read and written");
  files.check_refused({"vault", "export", "v", "-o", "g/a.pgn"}, "will not replace");
  files.check_refused({"convert", "g", "-o", "g/a.pgn"}, "has games of its own");
  files.check_refused({"convert", "g", "-o", "v"}, "it is a vault");
  files.check_refused({"convert", "g", "-o", "notes"}, "another kind of file");
  files.check_refused({"convert", "g", "-o", "kept.pgn"}, "read-only");
  CHECK(files.run({"convert", "g", "--force", "-o", "kept.pgn"}).code == 0);
  CHECK(contains(files.get("kept.pgn"), "C3-C4"));
  CHECK(contains(files.run({"vault", "build", "g", "-o", "absent/v"}).errors, "there is no such folder"));
}

TEST_CASE("a command run twice reads neither its own output nor leftovers") {
  const Collection files;
  files.put("g/my.vault.0123abcd.tmp", "g3g4");
  for (const std::vector<std::string>& command : {std::vector<std::string>{"convert", "g", "-o", "g/all.pgn"},
                                                  {"vault", "build", "g", "--strict", "-o", "g/my.vault"}}) {
    REQUIRE(files.run(command).code == 0);
    const std::string first = files.get(command.back());
    const Ran again = files.run(command);
    CHECK(again.code == 0);
    CHECK(files.get(command.back()) == first);
    CHECK_FALSE(contains(again.output, "imported"));
  }
  CHECK_FALSE(contains(files.get("g/all.pgn"), "G3-G4"));
}

TEST_CASE("the output's name gives its format, or is refused") {
  const Collection files;
  CHECK(files.run({"convert", "g/a.pgn", "-o", "y.XQF"}).code == 0);
  CHECK(files.get("y.XQF").starts_with("XQ\n"));
  CHECK(files.run({"vault", "build", "y.XQF", "-o", "v"}).code == 0);
  CHECK(files.run({"vault", "export", "v", "-o", "v.obk"}).code == 0);
  CHECK(files.run({"vault", "probe", "--vault", "v.obk", "--moves", "b2e2"}).output.starts_with("vault b9c7 "));
  CHECK(contains(files.run({"convert", "g", "-o", "z.xqf"}).errors, "holds one game"));
  for (const std::vector<std::string>& command : {std::vector<std::string>{"convert", "g", "-o", "z.cbl"},
                                                  {"convert", "g", "--to", "moves", "-o", "z.pgn"},
                                                  {"vault", "build", "g", "-o", "z.obk"},
                                                  {"vault", "export", "-o", "z.vault"}}) {
    CHECK(contains(files.run(command).errors, "promises another format"));
    CHECK_FALSE(std::filesystem::exists(files.path(command.back())));
  }
}

TEST_CASE("a second writer waits for the first, or is told") {
  const Collection files;
  REQUIRE(files.run({"vault", "build", "g/a.pgn", "-o", "v"}).code == 0);
  {
    const FileLock first(files.path("v"));
    CHECK(contains(error_of([&] { const FileLock second(files.path("v")); }), "is in use"));
  }
  std::vector<std::thread> writers;
  for (const std::string move : {"a3a4", "e3e4", "g0e2", "h0g2"}) {
    files.put(move, move);
    writers.emplace_back([&files, move] { files.run({"vault", "add", "v", move}); });
  }
  for (std::thread& writer : writers) writer.join();
  CHECK(contains(files.run({"vault", "info", "v"}).output, "games 5"));
  CHECK_FALSE(std::filesystem::exists(files.path(".v.lock")));
}

TEST_CASE("standard input is read in the named encoding, and control codes are shown as text") {
  const Collection files;
  const Ran ran = files.run({"convert", "--encoding", "big5"}, "[Red \"\xB3\x5C\"] h2e2");
  CHECK(contains(ran.output, "[Red \"許\"]"));
  CHECK(contains(files.run({"convert", "-"}, "h2e2 {a\xC2\x9Bz}").output, "{a<9B>z}"));
  CHECK(contains(files.run({"convert", "a\x1B[m"}).errors, "a<1B>[m"));
}

TEST_CASE("a vault's text is known under a header of any length") {
  const Collection files;
  std::string text;
  while (text.size() < 10'000) text += "# notes\n";
  files.put("t", text + read_file(fixture("formats/vault-1.txt"), 10'000));
  CHECK(contains(files.run({"vault", "build", "t", "-o", "v"}).output, "from 1 book"));
}

}  // namespace
}  // namespace yueqi::testing
