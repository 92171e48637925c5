// Against the results of other generators, for the tables in the folder that YUEQI_TABLES names, or else a few small
// ones. Rows without a table are passed over.
#include <doctest/doctest.h>

#include <cstdlib>

#include "tests/tools/tablebase/small_tables.h"

using namespace yueqi;
using namespace yueqi::xiangqi;
using namespace yueqi::xiangqi::tablebase;
using namespace yueqi::testing;

namespace {

Tablebases tables_to_compare() {
  const char* folder = std::getenv("YUEQI_TABLES");
  return Tablebases(folder != nullptr ? folder : small_tables_folder());
}

}  // namespace

TEST_CASE("published results of endings, in all four images" * doctest::skip(!has_public_data())) {
  const Tablebases tablebases = tables_to_compare();
  int compared = 0;
  auto rows = read_table(public_data("xiangqi/endgames.tsv"));
  for (auto& row : rows) {
    const Position position = parse_fen(row["fen"]).position;
    if (!tablebases.probe(position, RepetitionRule::asian)) continue;
    ++compared;
    for (const Position& image : {position, mirrored(position), flipped(position), flipped(mirrored(position))}) {
      INFO(to_fen(image));
      const TableProbe probe = tablebases.probe(image, RepetitionRule::asian).value();
      CHECK(name_of(probe.result) == row["result"]);
      if (row["dtm_use"] == "exact") CHECK(probe.dtm == std::stoi(row["dtm_plies"]));
      if (row["kind"] == "needs-perpetual-rule") CHECK(!probe.exact_dtm);
    }
  }
  MESSAGE(compared, " of ", rows.size(), " rows have a table");
  CHECK(compared > 50);
  CHECK(tablebases.left_out().empty());
}

TEST_CASE("published counts and longest wins of whole tables" * doctest::skip(!has_public_data())) {
  const Tablebases tablebases = tables_to_compare();
  int compared = 0;
  auto rows = read_table(public_data("xiangqi/longest.tsv"));
  for (auto& row : rows) {
    const Material material = Material::parse(row["class"]);
    const Table* table = tablebases.folder().find(material.canonical());
    if (table == nullptr || row["wins"].empty()) continue;
    ++compared;
    INFO(row["class"], " ", row["to_move"]);
    const Header::Census& census = table->header().census[(row["to_move"] == "w") != material.is_canonical()];
    CHECK(census.wins == std::stoull(row["wins"]));
    CHECK(census.draws == std::stoull(row["draws"]));
    CHECK(census.losses == std::stoull(row["losses"]));
    if (census.wins == 0) continue;
    const TableProbe example = tablebases.probe(parse_fen(row["example_fen"]).position, RepetitionRule::asian).value();
    CHECK(example.result == TableResult::win);
    // A capture that the loser is forced to make counts two plies here, and none in the published figures.
    const int excess = census.longest_win[1] - std::stoi(row["longest_conversion_plies"]);
    CHECK((excess == 0 || (excess == 2 && material.attackers() > 1)));
    if (row["dtm_use"] != "exact") continue;
    CHECK(census.longest_win[0] == std::stoi(row["longest_mate_plies"]));
    CHECK(example.dtm == census.longest_win[0]);
  }
  MESSAGE(compared, " of ", rows.size(), " rows have a table");
  CHECK(compared > 20);
}
