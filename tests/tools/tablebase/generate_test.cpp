#include <doctest/doctest.h>

#include "engine/xiangqi/tablebase/block_cache.h"
#include "tests/support/errors.h"
#include "tests/support/run.h"
#include "tests/tools/tablebase/small_tables.h"
#include "tools/tablebase/make_table.h"
#include "tools/tablebase/verify.h"

using namespace yueqi;
using namespace yueqi::xiangqi;
using namespace yueqi::xiangqi::tablebase;
using namespace yueqi::testing;

namespace {

std::string generated(const GenerateOptions& options) {
  std::string said;
  const auto note = [&](const Sentence& line) { said += line.english() + '\n'; };
  generate(options, {note, note});
  return said;
}

// A KN-K in which Black always loses in `plies`, and Red wins in one more.
void write_false_table(const ScratchFolder& folder, int plies) {
  Header header{Material::parse("KN-K")};
  header.highest_mate_code = plies + 2;
  header.wide[0] = true;
  std::vector<std::string> blocks;
  for (const int byte : {(plies + 2) % 256, (plies + 1) % 256, (plies + 2) / 256, (plies + 1) / 256, 2, 3}) {
    blocks.emplace_back(1, static_cast<char>(byte));
  }
  write_file_atomically(folder / "KN-K.yqtb", table_bytes(header, blocks));
}

}  // namespace

TEST_CASE("the entries of small tables agree with their moves") {
  CHECK_NOTHROW(verify({small_tables_folder(), {}, 2, 2000}));
  CHECK_NOTHROW(verify({small_tables_folder(), {"KP-K", "K-KN"}}));
}

TEST_CASE("a table is the same on any number of threads") {
  const ScratchFolder folder;
  ThreadPool pool(1);
  const auto bytes =
      make_table(Material::parse("KR-KN"), small_tables().folder(), folder.path(), pool, 1e9, [](auto) {});
  CHECK((bytes == read_file(to_path(small_tables_folder()) / "KR-KN.yqtb", 1 << 20)));
}

TEST_CASE("threads that share a cache too small for them read what one thread reads") {
  const Tablebases cramped(small_tables_folder(), 0);
  const Layout layout(Material::parse("KR-KN"));
  const Tablebases& roomy = small_tables();
  std::atomic<int> agreed = 0;
  ThreadPool(3).run([&](int thread) {
    Random random(thread);
    for (int trial = 0; trial < 100; ++trial) {
      const Position position = random_position(layout, random);
      agreed += cramped.probe(position, RepetitionRule::asian).value().dtm ==
                roomy.probe(position, RepetitionRule::asian).value().dtm;
    }
  });
  CHECK(agreed == 300);
}

TEST_CASE("distances over a byte come out whole, and verify finds a false table") {
  for (const int plies : {248, 600}) {
    const ScratchFolder folder;
    write_false_table(folder, plies);
    const std::string path = path_text(folder.path());
    generate({{"KN-KA"}, path});
    const auto probe = Tablebases(path).probe(parse_fen("9/9/4ka3/9/9/9/9/9/9/N2K5 w").position, RepetitionRule::asian);
    CHECK(probe.value().dtm > plies + 10);
    CHECK(Tablebases(path).folder().find(Material::parse("KN-KA"))->header().wide[0]);
    CHECK_NOTHROW(verify({path, {"KN-KA"}}));
    CHECK(error_of([&] { verify({path, {"KN-K"}}); }) == "1 of 1 table failed");
  }
}

TEST_CASE("generating again keeps whole tables, mends damaged ones and spares newer ones") {
  const ScratchFolder folder;
  const GenerateOptions options{{"KP-KA"}, path_text(folder / "new/残局")};
  CHECK(contains(generated(options), "2 tables to make, 0 there already"));
  CHECK(generated(options) == "nothing to make, 2 tables there already\n");

  const auto path = folder / "new/残局/KP-K.yqtb";
  const std::string bytes = read_file(path, 1 << 20);
  write_file_atomically(path, bytes.substr(0, bytes.size() - 1) + char(bytes.back() ^ 1));
  const std::string said = generated(options);
  CHECK(contains(said, "KP-K.yqtb: damaged"));
  CHECK(contains(said, "1 table to make, 1 there already"));
  CHECK((read_file(path, 1 << 20) == bytes));

  write_file_atomically(path, "YQTB\2" + bytes.substr(5));
  CHECK(contains(error_of([&] { generate(options); }), "newer format"));
  CHECK(std::distance(std::filesystem::directory_iterator(path.parent_path()), {}) == 2);
}

TEST_CASE("what will not fit is refused before anything is made") {
  const ScratchFolder folder;
  const std::string path = path_text(folder / "tables");
  for (const char* name : {"one-attacker", "KRP-KRAABB", "KRRNNCCPPPPPAABB-KRRNNCCPPPPPAABB"}) {
    CHECK(contains(error_of([&] { generate({{name}, path, 1, 100}); }), "of memory, and 100.0 MB is allowed"));
  }
  CHECK(contains(generated({{"one-attacker"}, path, 1, 1000, true}), "324 tables to make"));
  CHECK(!std::filesystem::exists(folder / "tables"));
}

TEST_CASE("the tablebase commands make, list, verify and probe") {
  const ScratchFolder folder;
  const std::string path = path_text(folder.path());
  CHECK(run_yueqi({"tablebase", "generate", "KP-K", "-o", path, "--threads", "2"}).code == 0);
  CHECK(contains(run_yueqi({"tablebase", "info", path}).output, "1 table, "));
  CHECK(contains(run_yueqi({"tablebase", "verify", path}).output, "KP-K: ok"));
  const auto probe = [&](const std::string& fen) {
    return run_yueqi({"tablebase", "probe", fen, "--path", path, "--json"}).output;
  };
  CHECK(contains(probe("3k5/9/5P3/9/9/9/9/9/9/4K4 w"), R"("result":"win","dtm":5,)"));
  CHECK(contains(probe("3k5/4P4/9/9/9/9/9/9/9/4K4 b"), R"("result":"loss","dtm":0,)"));
  CHECK(contains(probe("3k5/9/9/9/9/9/9/9/9/R3K4 w"), R"("result":"unknown")"));

  write_file_atomically(folder / "KR-K.yqtb", "junk");
  const Ran ran = run_yueqi({"tablebase", "verify", path});
  CHECK(ran.code == 1);
  CHECK(contains(ran.errors, "KR-K.yqtb: not a Yueqi tablebase"));
}
