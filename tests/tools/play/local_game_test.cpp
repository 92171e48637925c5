#include <doctest/doctest.h>

#include <set>

#include "engine/base/files.h"
#include "engine/base/random.h"
#include "engine/base/text.h"
#include "tests/tools/play/seat.h"

using namespace yueqi;
using namespace yueqi::play;
using namespace yueqi::testing;

namespace {

PlayOptions two_people(const char* variant = "") { return {.variant = variant, .local = {.people = "all"}}; }

std::string moves_of(const Seat& seat) { return join(seat.session.move_history().position().moves); }

std::multiset<std::string> saved_lines(const Seat& seat) {
  std::multiset<std::string> lines;
  for (const std::string& name : seat.session.history().names()) lines.insert(join(seat.saved(name).line().moves));
  return lines;
}

}  // namespace

TEST_CASE("moves come in any notation, and bad ones say why") {
  Seat seat;
  const std::string text = seat.run("炮二平五\nH8+7\nH0-G2\na9a5\nfoo\nundo 3\nlevel 21\n", two_people());
  CHECK(moves_of(seat) == "h2e2 h9g7 h0g2");
  for (const char* part : {"stands in the rook's way", "'foo' is neither", "write it as: undo", "from 0 to 20"})
    CHECK(contains(text, part));
}

TEST_CASE("against the engine, undo and redo move by the person's turns") {
  Seat seat;
  seat.run("h2e2\nundo\n");
  CHECK(saved_lines(seat) == std::multiset<std::string>{""});
  CHECK(contains(seat.run("h2e2\nundo\nundo\nredo\nhint\n"), "Hint: "));
  CHECK(seat.session.move_history().step() == 2);
  CHECK(contains(seat.run("swap\nlevel 3\ndraw\nresign\ni9i8\n"), "the game is over: Black resigns"));
  CHECK(seat.session.move_history().standing().result == "1-0");
  CHECK(contains(seat.out.str(), "Red: level 3.  Black: you.\nThe draw is declined."));
}

TEST_CASE("a draw takes the other side's consent") {
  Seat seat;
  CHECK(contains(seat.run("draw\nh2e2\naccept\ndraw\ndecline\n", two_people()), "nothing has been offered"));
  CHECK_FALSE(seat.session.move_history().standing().over);
  CHECK(contains(seat.run("draw\naccept\n", two_people()), "Game over: draw agreed (1/2-1/2)"));
  CHECK(contains(seat.run("draw\n", {.fen = "3k5/9/9/9/9/9/9/9/RR7/4K4 w"}), "draw agreed"));
}

TEST_CASE("a game is resumed with its seats and level, in its own file") {
  Seat seat;
  seat.run("", {.local = {.people = "black", .levels = "4"}});
  CHECK(contains(seat.run("a9a8\n", {.resume = true}), "Red: level 4.  Black: you."));
  CHECK(seat.session.move_history().step() == 3);
  CHECK(saved_lines(seat) == std::multiset{moves_of(seat)});
}

TEST_CASE("playing on from an earlier step keeps the old game") {
  Seat seat;
  seat.run("h2e2\nh9g7\nh0g2\ngoto 1\nnext\nback\nb9c7\n", two_people());
  CHECK(saved_lines(seat) == std::multiset<std::string>{"h2e2 h9g7 h0g2", "h2e2 b9c7"});
}

TEST_CASE("named games are saved, listed, loaded and deleted") {
  Seat seat;
  std::string text = seat.run(
      "h2e2\nsave 中炮\nnew\nc3c4\nsave 中炮\nsave ../up\nsave 7\ndelete 1\nlist\nload 中炮\nh9g7\n", two_people());
  for (const char* part : {"another game is called", "'../up' cannot name", "'7' cannot name", "`list` shows it",
                           "xiangqi, 1 move, unfinished"}) {
    CHECK(contains(text, part));
  }
  CHECK(moves_of(seat) == "h2e2 h9g7");
  CHECK(join(seat.saved("中炮").line().moves) == "h2e2");
  write_file_atomically(seat.session.history().path_of("torn"), "1. H2-E2 H2-E2");
  text = seat.run("delete 中炮\nload 中炮\nlist\nload torn\n");
  for (const char* part : {"there is no saved game or file", "unreadable", "torn.pgn: "}) CHECK(contains(text, part));
}

TEST_CASE("a game that cannot be saved is printed") {
  Seat seat;
  write_file_atomically(seat.folder / "games", "a file in the folder's place");
  const std::string text = seat.run("h2e2\n", two_people());
  CHECK(contains(text, "Warning: the game is not being saved"));
  CHECK(contains(text, "1. H2-E2 *"));
}

TEST_CASE("the editor checks each piece and then the position") {
  Seat seat;
  const std::string text = seat.run(
      "edit\nclear\nput K e0\nput red bishop e5\ndone\nput k e9\ndone\nput k d9\nput R a1\nput R a2\nput R a3\n"
      "remove a2\nremove a2\nturn black\nturn red\ndone\na1d1\n",
      two_people());
  for (const char* part : {"can never stand on e5", "Black's king is missing", "kings are facing",
                           "already has 2 rooks", "no piece on a2", "Black is checkmated (1-0)"}) {
    CHECK(contains(text, part));
  }
  CHECK(seat.session.move_history().position().fen == "3k5/9/9/9/9/9/9/9/R8/4K4 w - - 0 1");
  seat.run("h2e2\nedit\nclear\ncancel\n", two_people());
  CHECK(moves_of(seat) == "h2e2");
  seat.run("edit\nclear\nput 2 88\nput 5 89\nturn 5\ndone\n8987\n", two_people("checkers"));
  CHECK(moves_of(seat) == "8987");
}

TEST_CASE("a checkers move is a man and then a destination") {
  Seat seat;
  const std::string text = seat.run("9\n0\n\n4\nz\n1\n", two_people("checkers:3"));
  CHECK(moves_of(seat) == "2446");
  for (const char* part :
       {"[0] [1] [2] [3]", "man 9, on 04, cannot move", "no destination is marked 'z'", "Army 3 is to move"}) {
    CHECK(contains(text, part));
  }
}

TEST_CASE("random games of both kinds survive saving") {
  Random random(5);
  for (const char* name : {"xiangqi", "checkers", "checkers 2,4", "checkers 6"}) {
    MoveHistory move_history(Record(parse_variant(name), {}));
    while (move_history.step() < 50 && !move_history.standing().over) {
      const std::vector<std::string> moves = move_history.referee().legal_moves();
      move_history.play(moves[random.below(moves.size())]);
    }
    move_history.resign(1, 0);
    Record game(move_history.variant(), move_history.played());
    move_history.tag_ending(game);
    const Record read = parse_saved_game(write_pgn(game)).record;
    CHECK(read.variant() == move_history.variant());
    CHECK(read.line().moves == move_history.position().moves);
    CHECK(MoveHistory(read).standing().ruling.english() == move_history.standing().ruling.english());
  }
}

TEST_CASE("saved games of format 1 still open, and later formats are refused") {
  const Record xiangqi = load_saved_game(fixture("formats/play-xiangqi-1.pgn")).record;
  CHECK(join(xiangqi.line().moves) == "h2e2 b9c7 b2b4");
  CHECK(xiangqi.tag(people_tag) == "black");
  CHECK(level_of(xiangqi) == 10);
  const Record checkers = load_saved_game(fixture("formats/play-checkers-1.pgn")).record;
  CHECK(checkers.variant().text() == "checkers");
  CHECK(join(checkers.line().moves) == "3444 dccc 2446");
  CHECK(contains(error_of([] { parse_saved_game("[YueqiFormat \"4\"]\n1. H2-E2 *"); }), "format '4'"));
  CHECK(error_of([] {
          parse_saved_game("[Variant \"checkers\"]\n1. 3444 {book} 3444 *");
        }).starts_with("game 1: move 2: "));
}

TEST_CASE("a game keeps its rule set through a save, a resume and a new game, unless the flag names another") {
  for (std::size_t row = 0; row < repetition_rule_names.size(); ++row) {
    const auto rule = static_cast<RepetitionRule>(row);
    Seat seat;
    PlayOptions options = two_people();
    options.local.repetition = rule;
    seat.run("h2e2\n", options);
    seat.run("new\nb2e2\nsave second\n", {.resume = true});
    CHECK(seat.saved("second").rules.repetition == rule);
    seat.run("save third\n", {.load = "second", .local = {.repetition = RepetitionRule::asian}});
    CHECK(seat.saved("third").rules.repetition == RepetitionRule::asian);
  }
  CHECK(load_saved_game(fixture("formats/play-xiangqi-2.pgn")).record.rules.repetition == RepetitionRule::computer);
  CHECK(contains(error_of([] { parse_saved_game("[RepetitionRule \"moon\"]\n1. h2e2"); }), "rule 'moon'"));
}

TEST_CASE("a checkers record may have the comments, marks and variations of any PGN") {
  const std::string tags = "[Variant \"checkers\"]\n";
  const Record game = parse_saved_game(tags + "1.34-44! {a (b} dccc $2 (1... dcbb ; )\n) 2. 2446 *").record;
  CHECK(join(game.line().moves) == "3444 dccc 2446");
  const auto rewritten = [&](const char* moves) {
    const std::string pgn = write_pgn(parse_saved_game(tags + moves).record);
    return pgn.substr(pgn.find("\n\n") + 2);
  };
  CHECK(rewritten("1.34-44! ({or} 1. 2446 dccc 2. 3444) dccc *") == "1. 3444 $1 ({or} 1. 2446 dccc 2. 3444) dccc\n*\n");
  // What cannot be played is kept as text.
  CHECK(rewritten("(a) 1. 3444 (1. 0404 (b)) dccc (1... dccb 2. x) *") ==
        "{(a)}\n1. 3444 {(0404 (b))} dccc (1... dccb {(x)})\n*\n");
  CHECK(contains(error_of([&] { parse_saved_game(tags + "1. 3444 ( dccc"); }), "never closed"));
  CHECK(contains(error_of([&] { parse_saved_game(tags + "1. 3444 3444"); }), "move 2: "));
}
