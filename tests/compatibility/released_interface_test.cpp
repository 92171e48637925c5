// Code as it was written against 0.4.0, in which all text was plain English.
#include <doctest/doctest.h>

#include <string>
#include <vector>

#include "tools/match/results.h"
#include "tools/play/lan/lan_game.h"
#include "tools/play/lan/lobby.h"
#include "vault/records/formats.h"
#include "vault/records/main_line.h"

namespace yueqi {

TEST_CASE("a reader of a new format may give its warnings as text") {
  vault::Reading seen;
  const vault::ReadingVisitor keep = [&](vault::Reading& reading) { seen = reading; };
  vault::GameSink sink(keep);
  sink.remark("the file is damaged", "name the encoding");
  sink.add([](std::vector<std::string>& warnings) {
    warnings.emplace_back("a tag is left out");
    vault::reject_move(false, 3, "no such move", warnings);
    const xiangqi::Setup setup = setup_of(xiangqi::parse_fen(xiangqi::start_fen).position);
    const auto no_moves = [] { return vault::StoredNode{}; };
    return vault::read_stored_tree(setup, no_moves, warnings);
  });
  CHECK(seen.record.has_value());
  CHECK(seen.warnings == vault::Warnings{"a tag is left out", "ply 3 of a variation, which is cut there: no such move",
                                         "the file is damaged"});
  CHECK(seen.note == "name the encoding");
}

TEST_CASE("a main line and a saved game hold their warnings as text") {
  const std::string games = "[Event \"a\"]\n\n1. h2e2 *\n\n[Event \"b\"]\n\n1. b2e2 *\n";
  const std::vector<std::string> expected{"the file has more games, and this is the first"};
  CHECK(vault::read_main_line(games).warnings == expected);
  CHECK(vault::read_main_line(games).advice == std::string());

  const play::SavedGame saved = play::parse_saved_game(games);
  CHECK(saved.warnings == expected);
  std::vector<std::string> warnings;
  CHECK(play::in_format_of("game.xqf", saved, warnings).starts_with("XQ"));

  play::MoveHistory history(saved);
  history.end(0, "the bell rang");
  CHECK(terminal::standing_text(history.standing()) == "Game over: the bell rang (1-0)");
  CHECK(terminal::standing_text({true, 1, "0-1", "no show"}) == "Game over: no show (0-1)");
}

TEST_CASE("matches, the lobby and commands speak in text") {
  const match::GameRecord game{"", {"Red", "Black"}, {}, {match::Ending::crash, 0, 1, "Black crashed"}};
  CHECK(game.result.reason == "Black crashed");
  match::Results gauntlet;
  gauntlet.gauntlet = true;
  CHECK(match::first_difference(gauntlet, {}).find("gauntlet") != std::string::npos);

  CHECK(play::refusal_for("hello", "AB-CD") == "it is not Yueqi that is calling");
  play::Commands commands;
  commands.add("ring", "rings the bell", [] {});
  CHECK(commands.help().find("rings the bell") != std::string::npos);
}

}  // namespace yueqi
