// What `convert` does not report as lost comes back.
#include <doctest/doctest.h>

#include <fstream>
#include <sstream>

#include "tests/tools/collection/folder.h"
#include "tests/vault/readings.h"
#include "tools/collection/convert.h"

namespace yueqi::testing {
namespace {

using vault::Record;

// Each part is there in about half the games.
Record game_with_parts(Random& random) {
  const auto sometimes = [&] { return random.below(2) == 0; };
  const std::array<std::string, 6> texts{"楊官璘", "a {b}", "[<|>]", "𠮷 €", "a name that is too long", "&amp; \"c\\"};
  const auto text = [&] { return texts[sometimes() ? 0 : random.below(texts.size())]; };
  xiangqi::Fen start = vault::standard_start();
  if (sometimes()) start = {random_tree(random).final_game().position(), sometimes() ? 0 : 7, 1};
  const Record tree = random_tree(random, start);
  Record game = sometimes() ? tree : Record({}, tree.line());
  const bool has_comments = sometimes();
  const bool has_marks = random.below(4) == 0;
  for (Record::NodeId id = 0; id < game.size(); ++id) {
    game.notes(id) = {has_comments && id % 30 == 0 ? text() + "\n2" : ""};
    if (has_marks && id % 9 == 1) game.notes(id).nags = {3};
    const bool opens_variation = id != Record::root && game.node(game.node(id).parent).next != id;
    if (has_comments && has_marks && opens_variation) game.notes(id).preface = "or";
  }
  for (const char* tag : {"Red", "Annotator", "RedElo", "Weather"}) game.set_tag(tag, sometimes() ? "" : text());
  game.result = static_cast<vault::Result>(random.below(4));
  return game;
}

// The game as PGN, less the parts that the report names.
std::string unreported(const Record& source, const std::string& report) {
  const auto names = [&](std::string_view words) { return contains(report, words); };
  if (names("the moves")) return source.final_game().fen();
  xiangqi::Fen start = source.start();
  if (names("counters")) start = {start.position};
  Record game(start);
  std::vector<Record::NodeId> copies(source.size());
  for (Record::NodeId id = 0; id < source.size(); ++id) {
    const Record::Node& node = source.node(id);
    if (names("variations") && node.nesting > 0) continue;
    if (id != Record::root) copies[id] = game.add(copies[node.parent], node.move);
    Record::Notes& notes = game.notes(copies[id]) = source.notes(id);
    if (names("comments") || names("characters")) notes.comment = notes.preface = "";
    if (names("marks")) notes.nags.clear();
  }
  for (const auto& [tag, value] : source.tags) {
    if (!names(tag + ',') && !names(tag + ';') && !names(tag + '\n') && !names("characters")) game.set_tag(tag, value);
  }
  std::ranges::sort(game.tags);
  if (!names("the result")) game.result = source.result;
  return write_pgn(game);
}

TEST_CASE("between any two formats, what is not reported lost comes back") {
  const std::array formats{"pgn", "moves", "fen", "xqf", "dhtmlxq", "luna", "luna-fen"};
  const Collection files;
  std::string report;
  const auto converted = [&](const std::string& bytes, const char* format) {
    std::ofstream(files.path("in"), std::ios::binary) << bytes;
    report.clear();
    vault::Batch batch({[&](const std::string& line) { report += line + '\n'; }});
    std::ostringstream out;
    convert({{path_text(files.path("in"))}, format}, batch, out);
    return out.str();
  };
  Random random(34);
  int lossless = 0;
  for (int round = 0; round < 12; ++round) {
    const std::string pgn = write_pgn(game_with_parts(random));
    for (const char* from : formats) {
      const std::string source = converted(pgn, from);
      const Record before = vault::read_record(source);
      for (const char* to : formats) {
        const Record after = vault::read_record(converted(source, to));
        INFO(from, " to ", to, ": ", report);
        REQUIRE(unreported(after, report) == unreported(before, report));
        // And nothing is reported that does come back.
        CHECK(report.empty() == (unreported(after, "") == unreported(before, "")));
        lossless += report.empty();
      }
    }
  }
  CHECK(lossless > 100);
}

TEST_CASE("--strict fails on a loss, and writes nothing") {
  const Collection files;
  files.put("t.pgn", "[Annotator \"Ann\"][TimeControl \"60+30\"][Weather \"wet\"] h2e2 {𠮷}");
  const Ran ran = files.run({"convert", "t.pgn", "--strict", "-o", "t.xqf"});
  CHECK(ran.code == 1);
  CHECK(contains(ran.errors, "no room for the tags Weather; the characters 𠮷, which are replaced"));
  CHECK_FALSE(std::filesystem::exists(files.path("t.xqf")));
  CHECK(files.run({"convert", "t.pgn", "-o", "t.xqf"}).code == 0);
  CHECK(contains(files.run({"convert", "t.xqf"}).output, "[TimeControl \"60+30\"]\n[Annotator \"Ann\"]"));
}

TEST_CASE("a folder of numbered games is read back in their order") {
  const Collection files;
  std::string games;
  for (int number = 0; number < 120; ++number) games += formatted("[Red \"{}\"] h2e2 *\n", number);
  files.put("all.pgn", games);
  CHECK(files.run({"convert", "all.pgn", "--strict", "--to", "xqf", "-o", "x/"}).code == 0);
  CHECK(files.run({"convert", "x"}).output == files.run({"convert", "all.pgn"}).output);
}

}  // namespace
}  // namespace yueqi::testing
