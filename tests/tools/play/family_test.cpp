// Names, seats' levels, resigning from a game that goes on, and the board that stays in place.
#include <doctest/doctest.h>

#include "engine/base/files.h"
#include "engine/base/text.h"
#include "tests/tools/play/seat.h"
#include "vault/records/record_rules.h"

namespace yueqi::play {
namespace {

using testing::contains;

struct Household : testing::Seat {
  std::string start(const char* variant, const LocalGame::Options& local, const std::string& script = "",
                    const RuleSettings& rules = {}) {
    return run(script, {.variant = variant, .local = local, .house_rules = rules});
  }
  std::string resume(const std::string& script = "") { return run(script, {.resume = true}); }
  std::string moves() const { return join(session.move_history().position().moves); }
  Record newest() const { return saved(session.history().names().at(0)); }
};

TEST_CASE("names and levels are set by flag or command, and come back on resume") {
  Household home;
  const std::string text = home.start("checkers:5", {.levels = "4,5=12", .names = "Ann，小明, Cy Young"}, "3444\n");
  CHECK(contains(
      text, "Ann (Army 1): you.  小明 (Army 2): you.  Cy Young (Army 3): you.  Army 4: level 4.  Army 5: level 12."));
  CHECK(contains(text, "1. Ann (Army 1) plays 3444"));
  CHECK(contains(text, "小明: Army 2 is to move"));
  CHECK(home.newest().tag("Army2") == "小明");
  CHECK(home.newest().tag("Army5") == "Yueqi level 12");
  home.resume("name \"Bo\" \\o/\nname 1 Gran\nlevel 4 0\n");
  CHECK(contains(
      home.resume(),
      "Gran (Army 1): you.  \"Bo\" \\o/ (Army 2): you.  Cy Young (Army 3): you.  Army 4: level 0.  Army 5: level 12."));
  CHECK(contains(home.start("checkers:3", {.levels = "2,7"}), "Army 3: level 2.  Army 5: level 7."));
  CHECK(contains(home.start("xiangqi", {.names = "Ann"}, "swap\n"), "Red: level 10.  Ann (Black): you."));
  CHECK(home.newest().tag("Red") == "Yueqi level 10");
  CHECK(home.newest().tag(vault::saved_format_tag) == "1");
}

TEST_CASE("a name or a level that does not fit says why") {
  Household home;
  CHECK(contains(home.start("checkers:3", {.levels = "2=5"}), "'2' is no side in this game"));
  CHECK(contains(home.start("checkers:3", {.levels = "3=21"}), "from 0 to 20"));
  CHECK(contains(home.start("checkers:6", {.levels = "1,2"}), "of which it has 5"));
  CHECK(contains(home.start("xiangqi", {.names = "A,B,C"}), "no person's seat is left for 'C'"));
  CHECK(contains(home.start("xiangqi", {.names = "\x1b[2J"}), "cannot name a player"));
  CHECK(contains(home.start("xiangqi", {}, "name " + std::string(25, 'x') + '\n'), "cannot name a player"));
}

TEST_CASE("the players of a loaded record are not taken for names") {
  Household home;
  const std::string file = path_text(home.folder / "master.pgn");
  write_file_atomically(file, "[Red \"Hu\"]\n[Black \"Xu\"]\n1. h2e2 *\n");
  home.run("swap\nsave copy\nnew\nsave fresh\n", {.load = file, .local = {.people = "all"}});
  CHECK(home.saved("copy").tag("Red") == "Hu");
  CHECK(home.saved("fresh").tag("Red") == "Person");
}

TEST_CASE("one person resigns and the others play on, through a resume and an undo") {
  Household home;
  CHECK(contains(home.start("checkers:3", {.names = "Ann,Bob,Cy"}, "3444\nresign\n"),
                 "Bob (Army 3) resigns, and the others play on."));
  CHECK(home.newest().tag(vault::saved_format_tag) == "3");
  CHECK(contains(home.resume("c7c8\n4454\nhint\n"), "Bob (Army 3): resigned."));
  CHECK(contains(home.out.str(), "Army 3 0%"));
  CHECK(home.moves() == "3444 resign c7c8 4454 pass");
  CHECK(contains(home.resume("undo\nundo\nundo\n"), "Bob: Army 3 is to move"));
  CHECK(contains(home.resume("resign\nresign\n"), "Army 1 wins, as the others have resigned. Well played, Ann!"));
}

TEST_CASE("a resignation out of turn waits for the turn, also in the saved game") {
  Household home;
  home.start("checkers:3", {.people = "all"}, "resign 3\n");
  CHECK(contains(home.resume("resign 3\n3444\n"), "Army 3 has resigned already"));
  CHECK(home.moves() == "3444 resign");
  home.start("checkers:3", {.people = "all"}, "resign 3\nundo\n3444\n");
  CHECK(home.moves() == "3444");
  CHECK(contains(home.start("checkers:3", {.people = "all"}, "resign 3\nnew\nplayers\n"),
                 "to move\nPick a man, 0-9.\nArmy 1: you.  Army 3: you."));
}

TEST_CASE("the game ends when its last person resigns, and the engine plays on for a partner") {
  Household home;
  CHECK(contains(home.start("checkers:6", {}, "resign\n"), "Game over: Army 1 resigns"));
  const RuleSettings pairs{.teams = parse_teams("1+4,2+5")};
  CHECK(contains(home.start("checkers:4", {.people = "all"}, "resign\n", pairs), "the engine plays on for the team"));
  CHECK(home.session.move_history().step() == 1);
  CHECK(contains(home.resume("go\nresign\n"), "Team 2+5 wins, as the others have resigned"));
}

TEST_CASE("a saved game of format 3 opens with its players") {
  Household home;
  const std::string file = path_text(testing::fixture("formats/play-checkers-3.pgn"));
  CHECK(contains(
      home.run("", {.load = file}),
      "Ann (Army 1): you.  小明 (Army 2): resigned.  Cy (Army 3): resigned.  Army 4: level 2.  Army 5: level 8."));
  write_file_atomically(home.folder / "bad.pgn", "[Variant \"checkers 3\"]\n[YueqiLevels \"9=1\"]\n1. 3444 *");
  CHECK(contains(home.run("", {.load = path_text(home.folder / "bad.pgn")}), "tags for its players: '9' is no side"));
}

// What a terminal of 80 by 24 shows after these bytes, which may move the cursor and erase but not wrap.
std::vector<std::string> screen_after(std::string_view bytes) {
  std::vector<std::string> rows(24);
  std::size_t row = 0;
  while (!bytes.empty()) {
    const std::size_t size = bytes[0] == '\x1b' ? bytes.find_first_of("HJK") + 1 : 1;
    const std::string_view code = bytes.substr(0, size);
    bytes.remove_prefix(size);
    if (code == "\n" && ++row == rows.size()) {
      rows.erase(rows.begin());
      rows.resize(row--);
    } else if (size == 1) {
      if (code != "\n") rows[row] += code;
    } else if (code.back() == 'H') {
      row = parse_integer(code.substr(2, size - 3)).value_or(1) - 1;
    } else {
      std::fill(rows.begin() + row, code.back() == 'K' ? rows.begin() + row + 1 : rows.end(), "");
    }
  }
  return rows;
}

std::vector<std::string> screen_at_prompt(const std::string& script) {
  testing::Seat seat;
  terminal::LineReader lines(testing::text_source(script));
  run_play({.variant = "checkers:3", .local = {.names = "Ann,Bob,Cy"}}, seat.session,
           {lines, true, [] { return TerminalSize(); }});
  const std::string text = seat.out.str();
  return screen_after(text.substr(0, text.rfind("> ")));
}

TEST_CASE("at 80 by 24 the board stays at the top, with the path of each move since one's last turn") {
  const std::string round = "3444\ncdcc\nc7c8\n";
  const std::vector<std::string> rows = screen_at_prompt(round + "1454\nfoo\nbar\nhelp\n\nbaz\n");
  CHECK(rows[0].starts_with(" 04 "));
  CHECK(rows[16].starts_with(" gc "));
  CHECK(rows[0].ends_with("  1 Ann"));
  CHECK(rows[1].ends_with("  14-34-54"));
  CHECK(rows[2].ends_with("> 3 Bob"));
  CHECK(rows[5].ends_with("  c7-c8"));
  CHECK(contains(rows[1], "(.)"));
  CHECK(contains(rows[3], " * "));
  CHECK(contains(rows[5], "(1)"));
  const std::string text = join(rows, "\n");
  CHECK_FALSE(contains(text, "cd-cc"));
  CHECK(contains(text, "'baz' is neither"));
  CHECK_FALSE(contains(text, "'bar'"));
  for (const std::string& row : rows) CHECK(row.size() < 80);
  CHECK(contains(join(screen_at_prompt("help\n")), "quit|exit"));
}

}  // namespace
}  // namespace yueqi::play
