// `vault study`, `--keep` and `--engine`, through the executable.
#include <doctest/doctest.h>

#include "engine/base/file_lock.h"
#include "engine/base/text.h"
#include "engine/xiangqi/board/move_text.h"
#include "engine/xiangqi/rules/game.h"
#include "tests/tools/collection/folder.h"
#include "tools/study/outside_lines.h"
#include "vault/book/vault.h"

namespace yueqi::testing {
namespace {

class Studies : public Collection {
 public:
  Ran yueqi(std::string_view words, const std::vector<std::string>& more = {}) const {
    const auto split = split_words(words);
    std::vector<std::string> arguments(split.begin(), split.end());
    arguments.insert(arguments.end(), more.begin(), more.end());
    return run(arguments);
  }

  vault::Contents contents(std::string_view name = "v") const { return vault::decode_vault(get(name)); }

  std::vector<vault::VaultMove> moves(const std::vector<std::string>& line = {}) const {
    return known_moves(contents(), xiangqi::Game("", line).position());
  }

  static std::vector<std::string> scripted_with(const std::string& script) {
    return {"--engine", "cmd=" + path_text(program("scripted_engine")), "args=" + script};
  }
};

TEST_CASE_FIXTURE(Studies, "a study adds its positions, goes on when run again, and is played from") {
  REQUIRE(yueqi("vault study v --positions 12 --nodes 500 --jobs 3").code == 0);
  CHECK(contents().positions() == 12);
  CHECK(contains(yueqi("vault study v --positions 8 --nodes 500 --jobs 1").output, "searched 8 positions"));
  CHECK(contents().positions() == 20);
  const vault::VaultMove best = moves().at(0);
  CHECK(best.engine.starts_with("Yueqi "));
  CHECK(best.finding.eval == -moves({to_text(best.move)}).at(0).finding.eval);
  CHECK(contains(yueqi("vault probe --json --vault v").output, formatted("\"eval\":{},", best.finding.eval)));
  CHECK(contains(
      run({}, "uci\nsetoption name BookFile value v\nsetoption name Book Variety value 0\ngo depth 1\n").output,
      "bestmove " + to_text(best.move)));
  check_refused({"vault", "build", "g", "-o", "v"}, "a study's scores");
  check_refused({"vault", "study", "--positions", "1", "--repetition-rule", "sky", "v"}, "--repetition-rule asian");
}

TEST_CASE_FIXTURE(Studies, "a side keeps to its repertoire, and the other's replies are covered") {
  put("r.pgn", "1. a3a4 (1. e3e4) h9g7 2. a0a2 *");
  REQUIRE(yueqi("vault build r.pgn --repertoire red -o v").code == 0);
  REQUIRE(yueqi("vault study v --side red --positions 30 --nodes 300 --jobs 1").code == 0);
  for (const vault::VaultMove& known : moves()) CHECK(moves({to_text(known.move)}).empty() != known.is_repertoire);
  CHECK(moves({"a3a4"}).size() > 2);
  CHECK_FALSE(moves({"a3a4", "h9g7", "a0a2"}).empty());
}

TEST_CASE_FIXTURE(Studies, "studies merge in either order, and the deeper result wins") {
  yueqi("vault study a --positions 6 --nodes 100 --jobs 1");
  yueqi("vault study b --positions 1 --nodes 20000 --jobs 1");
  put("v", get("b"));
  const vault::VaultMove deep = moves().at(0);
  REQUIRE(yueqi("vault add v a").code == 0);
  REQUIRE(yueqi("vault add a b").code == 0);
  CHECK((get("a") == get("v")));
  CHECK(moves().at(0).finding.nodes == 20000);
  CHECK(moves().at(0).finding.eval == deep.finding.eval);
}

TEST_CASE_FIXTURE(Studies, "a study ends when the position is solved") {
  const Ran ran = yueqi("vault study v --positions 50 --nodes 2000", {"3k5/R8/9/9/9/9/9/9/9/1R2K4 w"});
  CHECK(contains(ran.output, "nothing more"));
  CHECK(contains(ran.output, "main line: #1 "));
  CHECK(contains(yueqi("vault study v").errors, "--positions or --minutes"));
}

TEST_CASE_FIXTURE(Studies, "analyse shows what it has kept, but keeps no result that rests on the moves before") {
  CHECK_FALSE(contains(yueqi("analyse --moves h2e2 --nodes 2000 --multipv 2 --keep v").output, " eval "));
  CHECK(moves({"b2e2"}).size() == 2);
  CHECK(contains(yueqi("analyse --moves h2e2 --nodes 10 --keep v").output,
                 formatted(" eval {} ", moves({"h2e2"}).at(0).finding.eval)));
  CHECK(contains(yueqi("analyse --moves h0g2 h9g7 g2h0 g7h9 --nodes 100 --keep v").errors, "is not kept"));
  CHECK(moves().empty());
}

TEST_CASE_FIXTURE(Studies, "a damaged, locked or foreign file is refused, and stays as it is") {
  yueqi("vault study v --positions 2 --nodes 100");
  std::string damaged = get("v");
  damaged[damaged.size() - 3] ^= 1;
  put("d", damaged);
  const FileLock lock(path("v"));
  for (const auto& [file, cause] : {std::pair("v", "is in use"), {"d", "damaged"}, {"g/a.pgn", "not a vault"}}) {
    check_refused({"vault", "study", "--positions", "1", file}, cause);
    check_refused({"vault", "set", "--move", "h2e2", file}, cause);
    check_refused({"analyse", "--depth", "1", "--keep", file}, cause);
  }
}

TEST_CASE_FIXTURE(Studies, "another engine searches in each protocol, and the file names it") {
  for (const std::string protocol : {"uci", "ucci"}) {
    const std::vector<std::string> words{"--engine", "cmd=" + path_text(program("scripted_engine")),
                                         "proto=" + protocol};
    CHECK(yueqi("vault study --positions 4 --jobs 2 " + protocol, words).code == 0);
    CHECK(contents(protocol).engines == std::vector<std::string>{"Scripted"});
    CHECK(contents(protocol).positions() == 4);
  }
  // This one does not keep to the moves that it is given.
  const Ran ran = yueqi("analyse --moves h2e2 --searchmoves a6a5 --depth 3 --json", scripted_with("score=40"));
  CHECK(contains(ran.output, "\"bestmove\":\"a6a5\""));
  CHECK(contains(ran.output, "\"score\":-40"));
}

TEST_CASE_FIXTURE(Studies, "an engine that fails is started again") {
  put("list", "startpos\nstartpos moves h2e2\nstartpos moves c3c4\n");
  const Ran crashing = yueqi("analyse --file list --jobs 1 --depth 1 --json", scripted_with("act=crash at=2"));
  CHECK(crashing.code == 0);
  CHECK(contains(crashing.errors, "started again"));

  std::vector<std::string> hanging = scripted_with("act=hang at=2");
  hanging.emplace_back("timeout=2");
  const Ran ran = yueqi("analyse --file list --jobs 1 --depth 1 --keep v", hanging);
  CHECK(contains(ran.errors, "hung"));
  CHECK(moves({"h2e2"}).empty());
  CHECK(moves({"c3c4"}).size() == 1);

  const Ran reviewed = yueqi("review g/a.pgn --depth 1 --jobs 1", scripted_with("act=illegal at=3"));
  CHECK(contains(reviewed.errors, "Yueqi searches that position"));
  CHECK(yueqi("vault study w --positions 9", scripted_with("act=crash")).code == 1);
  CHECK_FALSE(std::filesystem::exists(path("w")));
}

TEST_CASE("an engine's lines are read in its own ranks and with its own mates") {
  const auto start = make_referee({});
  study::OutsideLines lines(match::Protocol::uci_ranks10, *start);
  CHECK(lines.read("info depth 9 seldepth 12 multipv 1 score cp 31 nodes 900 pv h3e3 h10g8 a1a9 b1c3"));
  CHECK(lines.read("info depth 9 multipv 2 score mate -2 pv c4c5"));
  CHECK_FALSE(lines.read("info depth 10 multipv 1 score cp 60 lowerbound nodes 1000 pv g1e3"));
  CHECK_FALSE(lines.read("info string score cp 5 pv a4a5"));
  Report report = lines.report({});
  CHECK(join(report.lines.at(0).moves) == "h2e2 h9g7");
  CHECK(report.lines.at(1).score.mate_plies == -4);
  CHECK(report.nodes == 1000);
  REQUIRE(lines.settle_on("g0e2"));
  CHECK(lines.report({}).lines.at(0).score.value == 60);

  study::OutsideLines ucci(match::Protocol::ucci, *start);
  CHECK_FALSE(ucci.settle_on("h2e2"));
  ucci.read("info depth 3 score 9997 pv h2e2");
  CHECK(ucci.report({}).lines.at(0).score.mate_plies == 3);
}

}  // namespace
}  // namespace yueqi::testing
