// Slips of the hand with a match's files.
#include <doctest/doctest.h>

#include "engine/base/file_lock.h"
#include "tests/support/run.h"
#include "tests/tools/match/scripted.h"
#include "tools/display/rules_tag.h"
#include "tools/match/openings.h"
#include "tools/play/saved_game.h"
#include "vault/records/write.h"

namespace yueqi::match {
namespace {

using namespace testing;

struct TwoGames : ScriptedMatch {
  TwoGames() : ScriptedMatch({scripted("a"), scripted("b")}, 2) {}
};

TEST_CASE("a match writes over no other kind of file, and under no name that promises one") {
  const std::string games = "[Event \"Mine\"]\n\n1. h2e2 *\n";
  TwoGames match;
  write_file_atomically(match.config.json_file, games);
  CHECK(contains(match.error(), "it is not a match result"));
  CHECK(text_of(match.config.json_file) == games);
  match.config.force = true;
  CHECK(match.run().finished);

  match.config.force = false;
  write_file_atomically(match.file("other"), text_of(match.config.json_file));
  const auto error_with = [&](std::string MatchConfig::*field, std::string_view name) {
    MatchConfig config = match.config;
    config.*field = match.file(name);
    return error_of([&] { run_match(config); });
  };
  CHECK(contains(error_with(&MatchConfig::pgn_file, "other"), "it is not PGN"));
  CHECK(contains(error_with(&MatchConfig::log_file, "other"), "it is not a log"));
  CHECK(contains(error_with(&MatchConfig::pgn_file, "new.xqf"), "promises another format"));
  CHECK(contains(error_with(&MatchConfig::json_file, "new.pgn"), "promises another format"));
  std::filesystem::permissions(match.file("other"), std::filesystem::perms::owner_read);
  CHECK(contains(error_with(&MatchConfig::json_file, "other"), "read-only"));
  CHECK(contains(error_with(&MatchConfig::pgn_file, "other"), "read-only"));
  std::filesystem::permissions(match.file("other"), std::filesystem::perms::owner_all);
}

TEST_CASE("a finished result is replaced only by the same match") {
  TwoGames match;
  match.run();
  Results older = match.saved();
  older.settings.back().second = "an older version";
  write_file_atomically(match.config.json_file, to_json(older));
  CHECK(match.run().finished);
  match.config.games = 1;
  CHECK(contains(match.error(), "a different match, of 2 games"));
  match.config.games = 2;
  match.config.engines[1].depth = 2;
  CHECK(contains(match.error(), "a different match (it differs in engine 2"));
}

TEST_CASE("a second match on one result is told, and a lost PGN file is named") {
  TwoGames match;
  match.config.resume = true;
  {
    const FileLock lock(match.config.json_file);
    CHECK(contains(match.error(), "in use by another Yueqi"));
  }
  match.run();
  match.run();
  CHECK_FALSE(contains(join(match.warnings), "games.pgn"));
  std::filesystem::remove(match.config.pgn_file);
  match.run();
  CHECK(contains(join(match.warnings), "games.pgn was deleted"));
}

TEST_CASE("merge keeps the shards, and passes over its own output and leftovers") {
  TwoGames match;
  match.config.games = 4;
  const std::string one = match.file("1.json");
  const std::string two = match.file("2.json");
  const std::string all = match.file("all.json");
  for (const int shard : {1, 2}) {
    match.config.shard = {shard, 2};
    match.config.json_file = shard == 1 ? one : two;
    match.run();
  }
  const std::string before = text_of(one);
  CHECK(contains(run_yueqi({"match", "merge", "--json", one, two}).errors, "games that the merged files lack"));
  CHECK(contains(run_yueqi({"match", "merge", one, two, "--json", one}).errors, "both read and written"));
  CHECK(text_of(one) == before);
  write_file_atomically(one + ".tmp", "{");
  CHECK(run_yueqi({"match", "merge", one, two, "--json", all}).code == 0);
  CHECK(run_yueqi({"match", "merge", one, one + ".tmp", two, all, "--json", all}).code == 0);
  CHECK(load_results(all).games_played() == 4);
  CHECK(run_yueqi({"match", "merge", two, "--json", one, "--force"}).code == 0);
}

TEST_CASE("openings are the same in every encoding and width") {
  const auto fingerprint = [](std::string_view text, const char* encoding = "") {
    return parse_openings(text, {.openings = {.encoding = encoding}})->fingerprint();
  };
  for (const std::string_view text :
       {"h２e２　h９g７", "h2e2\xC2\xA0h9g7", "\xC5\xDA\xB6\xFE\xC6\xBD\xCE\xE5 \xC2\xED\xB0\xCB\xBD\xF8\xC6\xDF"})
    CHECK(fingerprint(text) == fingerprint("h2e2 h9g7"));
  CHECK(contains(testing::error_of([&] { fingerprint("\xC5\xDA\xB6\xFE\xC6\xBD\xCE\xE5"); }), "--encoding"));
  CHECK(fingerprint(std::string("\xFF\xFEh\0002\0e\0002\0", 10)) == fingerprint("h2e2"));
  CHECK(fingerprint("\xAC\xB6\xA4\x47\xA5\xAD\xA4\xAD", "big5") == fingerprint("h2e2"));
}

TEST_CASE("a match's games name their rules") {
  const ScratchFolder folder;
  const std::string engine = "cmd=" + path_text(program("yueqi"));
  const Ran ran =
      run_to_end({path_text(program("yueqi")),
                  {"match", "--engine", engine, "--engine", engine, "--depth", "1", "--games", "1", "--variant",
                   "checkers", "--long-hops", "--move-limit", "12", "--pgn", path_text(folder / "hops.pgn")}});
  REQUIRE(ran.code == 0);
  const vault::Record game = play::load_saved_game(folder / "hops.pgn").record;
  CHECK(game.rules == RuleSettings{.long_hops = true, .move_limit = 12});
  CHECK(play::parse_saved_game(write_pgn(game)).record.rules == game.rules);

  for (const RuleSettings& rules :
       {RuleSettings{.ccerl = true}, RuleSettings{.corners = RuleSettings::Corners::closed, .goal_lock = true},
        RuleSettings{.teams = parse_teams("1+4")}, RuleSettings{.teams = parse_teams("1+4"), .partners_fill = true}})
    CHECK(vault::parse_rules_tag(rules_tag_value(game.variant(), rules)) == rules);
  for (const RuleSettings& rules : {RuleSettings{.no_capture_ply_limit = 0}, RuleSettings{.no_capture_ply_limit = 9}})
    CHECK(vault::parse_rules_tag(rules_tag_value({}, rules)) == rules);
  CHECK(contains(error_of([] { vault::parse_rules_tag("flying=true"); }), "no rule 'flying=true'"));
}

TEST_CASE("a team game from 0.8.0 keeps the rule by which it ended") {
  const vault::Record game = play::load_saved_game(fixture("formats/match-checkers-teams-0.8.pgn")).record;
  CHECK(game.rules.partners_fill);
  CHECK(contains(write_pgn(game), "pass"));
  CHECK(play::parse_saved_game(write_pgn(game)).record.rules == game.rules);
}

}  // namespace
}  // namespace yueqi::match
