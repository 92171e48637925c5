#include <doctest/doctest.h>

#include "engine/base/files.h"
#include "engine/xiangqi/tablebase/block_cache.h"
#include "engine/xiangqi/tablebase/tablebases.h"
#include "tests/support/errors.h"
#include "tests/support/places.h"

using namespace yueqi;
using namespace yueqi::xiangqi;
using namespace yueqi::xiangqi::tablebase;
using namespace yueqi::testing;

namespace {

std::string pawn_table() { return read_file(fixture("formats/tablebase-1.yqtb"), 1 << 20); }

std::optional<TableProbe> probe_pawn_mate(const Tablebases& tablebases) {
  return tablebases.probe(parse_fen("3k5/9/5P3/9/9/9/9/9/9/4K4 w").position, RepetitionRule::asian);
}

// Why the only file in a folder is left out.
std::string refusal_of(std::string_view bytes) {
  const ScratchFolder folder;
  write_file_atomically(folder / "KP-K.yqtb", bytes);
  const Tablebases tablebases(path_text(folder.path()));
  CHECK(tablebases.size() == 0);
  CHECK(!probe_pawn_mate(tablebases));
  REQUIRE(tablebases.left_out().size() == 1);
  CHECK(contains(tablebases.left_out()[0].english(), "KP-K.yqtb: "));
  return tablebases.left_out()[0].english();
}

}  // namespace

TEST_CASE("a table that is cut short while in use is left out") {
  const ScratchFolder folder;
  write_file_atomically(folder / "KP-K.yqtb", pawn_table());
  const Tablebases tablebases(path_text(folder.path()));
  std::error_code in_use;  // Windows refuses
  std::filesystem::resize_file(folder / "KP-K.yqtb", 0, in_use);
  CHECK(probe_pawn_mate(tablebases).has_value() == static_cast<bool>(in_use));
  CHECK(tablebases.left_out().size() == (in_use ? 0 : 1));
}

TEST_CASE("a table of format 1 still answers") {
  const Tablebases tablebases(path_text(fixture("formats")));
  CHECK(tablebases.left_out().empty());
  const auto probe = probe_pawn_mate(tablebases);
  REQUIRE(probe);
  CHECK(probe->result == TableResult::win);
  CHECK(probe->dtm == 5);
  CHECK(tablebases.may_have(parse_fen("3k5/9/5P3/9/9/9/9/9/9/4K4 w").position));
  CHECK(!tablebases.may_have(Game().position()));
  CHECK(!tablebases.probe(Game().position(), RepetitionRule::asian));
}

TEST_CASE("a truncated, newer or foreign file is named and left out") {
  const std::string bytes = pawn_table();
  CHECK(contains(refusal_of(bytes.substr(0, bytes.size() - 1)), "truncated"));
  CHECK(contains(refusal_of(bytes.substr(0, 50)), "truncated"));
  CHECK(contains(refusal_of(bytes + "\n"), "damaged"));
  CHECK(contains(refusal_of(bytes.substr(0, bytes.size() - 1) + char(bytes.back() ^ 1)), "damaged: block 4 of 4"));
  CHECK(contains(refusal_of(""), "not a Yueqi tablebase"));
  CHECK(contains(refusal_of("YQTB\2" + bytes.substr(5)), "format 2 is unknown"));
  CHECK(contains(error_of([] { Tablebases("no such folder"); }), "cannot read the folder no such folder"));
}

TEST_CASE("no changed byte gives another entry, even if only probes look at the blocks") {
  const std::string bytes = pawn_table();
  const auto entries_of = [](const Table& table) {
    const BlockCache cache(0);
    std::vector<std::optional<Code>> entries;
    for (const Metric metric : {Metric::mate, Metric::conversion}) {
      for (const Side side : both_sides) entries.push_back(cache.read(table, metric, side, {20, 30, false}));
    }
    return entries;
  };
  const auto right = entries_of(Table(bytes));
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    std::string changed = bytes;
    changed[at] = static_cast<char>(changed[at] ^ 1 << at % 8);
    if (at < header_size) {
      CHECK_THROWS_AS(Table{changed}, Error);
      continue;
    }
    const Table table(changed);
    const auto entries = entries_of(table);
    REQUIRE(table.is_damaged());
    for (std::size_t each = 0; each < right.size(); ++each) REQUIRE((!entries[each] || entries[each] == right[each]));
  }
}

TEST_CASE("a second copy, and a folder named like a table, are left out beside the good table") {
  const ScratchFolder folder;
  write_file_atomically(folder / "KP-K.yqtb", pawn_table());
  write_file_atomically(folder / "copy.YQTB", pawn_table());
  write_file_atomically(folder / "notes.txt", "no table");
  std::filesystem::create_directory(folder / "KR-K.yqtb");
  const Tablebases tablebases(path_text(folder.path()));
  CHECK(tablebases.size() == 1);
  CHECK(tablebases.left_out().size() == 2);
  CHECK(probe_pawn_mate(tablebases));
}
