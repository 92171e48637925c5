#include <algorithm>
#include <ostream>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "tools/console/language.h"
#include "tools/display/board_view.h"
#include "tools/play/chinese_words.h"
#include "tools/play/local_game.h"
#include "tools/play/seat_lists.h"
#include "tools/play/turns.h"
#include "vault/notation/glyphs.h"

namespace yueqi::play {

void LocalGame::add_game_commands() {
  commands_.add("undo", sentence("take back your last move"), [this] { undo(); });
  commands_.add("redo", sentence("play it again"), [this] { redo(); });
  add_engine_commands(commands_);
  commands_.add("new [VARIANT]", sentence("a new game: xiangqi, or checkers [ARMIES]"),
                [this](std::string_view variant) {
                  begin_afresh(variant.empty() ? session_.move_history().variant() : parse_typed_variant(variant), {});
                });
  commands_.add("handicap NAME [SEATS]",
                sentence("a new game in which Red gives odds: knight, two-knights, nine-pieces"),
                [this](std::string_view argument) { begin_at_odds(argument); });
  commands_.add("level [SEAT] N", sentence("set the engine's level, 0 to 20, or one seat's"),
                [this](std::string_view argument) {
                  Seating seating = session_.seating();
                  change_levels(seating, argument, session_.move_history().referee());
                  reseat(std::move(seating));
                });
  commands_.add("name [SEAT] NAME", sentence("name a player"), [this](std::string_view argument) {
    Seating seating = session_.seating();
    const bool has_people = std::ranges::any_of(seating, &Occupant::is_here);
    rename(seating, argument, has_people ? own_seat() : 0, session_.move_history().referee());
    reseat(std::move(seating));
  });
  commands_.add("swap", sentence("swap sides with the engine"), [this] { swap_sides(); });
  commands_.add("side SEATS", sentence("who people play: red, black, both, none, or armies such as 1,4"),
                [this](std::string_view seats) {
                  Seating seating = session_.seating();
                  withdraw_resignations(seating, 0);
                  reseat(with_people(seating, parse_people(seats, session_.move_history().referee())));
                  session_.face_person();
                  session_.show();
                });
  commands_.add("draw", sentence("offer a draw"), [this] { offer_draw(); });
  commands_.add("accept", sentence("accept it"), [this] { answer_draw(true); });
  commands_.add("decline", sentence("decline it"), [this] { answer_draw(false); });
  commands_.add("resign [SEAT]", sentence("give up; any others play on"),
                [this](std::string_view seat) { resign(seat); });
  commands_.add("edit", sentence("set up a position"), [this] {
    editor_ = make_editor(session_.move_history().variant(), session_.move_history().referee().fen());
    // The list would push a fixed board off the screen.
    session_.out() << (session_.screen().is_fixed()
                           ? session_.as_line(tr("`help` lists the commands."), terminal::ink::faint)
                           : editor_commands_.help());
    show_editor();
  });
  commands_.add("fen [FEN]", sentence("show the position's FEN, or start from one"), [this](std::string_view fen) {
    const Variant variant = session_.move_history().variant();
    if (fen.empty()) return session_.say(session_.move_history().referee().fen());
    begin_afresh(variant, terminal::read_position(*make_referee(variant, session_.move_history().rules()), fen, variant,
                                                  session_.notation()));
  });
}

void LocalGame::add_engine_commands(Commands& commands) {
  commands.add("hint", sentence("the best move, at full strength"), [this] { hint(); });
  commands.add("go", sentence("let the engine make this move"), [this] {
    check_game_goes_on();
    const std::string move = engine_move();
    if (!session_.is_in_variation()) is_paused_ = draw_offered_ = false;
    session_.play(move);
  });
}

void LocalGame::add_browsing_commands(Commands& commands) {
  commands.add("goto|jump STEP", sentence("look at the game after that many moves"), [this](std::string_view typed) {
    const int last = session_.move_history().last_step();
    const std::string step = plain_word(typed);
    browse(step == "end" ? last : step == "start" ? 0 : parse_in_range(step, 0, last, marked("the step")));
  });
  commands.add("back", sentence("one step back"), [this] { browse(session_.move_history().step() - 1); });
  commands.add("next", sentence("one step on"), [this] { browse(session_.move_history().step() + 1); });
  commands.add("variation [N|MOVES]", sentence("try and keep another line from here, or follow the Nth"),
               [this](std::string_view line) { session_.enter_variation(line); });
  session_.add_commands(commands);
}

void LocalGame::add_variation_commands() {
  Commands& commands = variation_commands_;
  commands.add("main", sentence("back to the game as it was"), [this] {
    session_.leave_variation();
    session_.show();
  });
  commands.add("cut|undo", sentence("delete the last move, and all that follows it"),
               [this] { session_.cut_variation(); });
  add_engine_commands(commands);
  add_browsing_commands(commands);
  commands.add("fen", sentence("show the position's FEN"),
               [this] { session_.say(session_.move_history().referee().fen()); });
  commands.add("help|?", sentence("this list"), [this] { session_.show_help(variation_commands_); });
  commands.add("quit|exit", sentence("leave; the game is saved after every move"), [this] { has_quit_ = true; });
}

void LocalGame::add_history_commands() {
  add_browsing_commands(commands_);
  commands_.add("load GAME", sentence("a saved game by name or number, or a record file"),
                [this](std::string_view game) {
                  const FoundGame found = find_game(session_, game);
                  const bool only_people = std::ranges::count(session_.people(), false) == 0;
                  begin_loaded(found, only_people && found.record.tag(people_tag).empty() ? "all" : "");
                });
  commands_.add("resume", sentence("load the newest unfinished game"),
                [this] { begin_loaded(find_unfinished_game(session_), ""); });
  commands_.add("help|?", sentence("this list"), [this] { session_.show_help(commands_); });
  commands_.add("quit|exit", sentence("leave; the game is saved after every move"), [this] { has_quit_ = true; });
}

void LocalGame::add_editor_commands() {
  Commands& commands = editor_commands_;
  commands.add("put PIECE POINT", sentence("as in put R a0 or put black knight h9; in checkers, put 4 88"),
               [this](std::string_view typed) {
                 const std::string text = vault::folded(typed);
                 const std::size_t space = text.find_last_of(" \t");
                 if (space == std::string_view::npos) fail("write it as: put PIECE POINT");
                 editor_->put(trim(text.substr(0, space)), text.substr(space + 1));
                 show_editor();
               });
  const auto add_change = [&](std::string_view usage, const Sentence& help, Commands::Action change) {
    commands.add(usage, help, [this, apply = std::move(change)](std::string_view argument) {
      apply(argument);
      show_editor();
    });
  };
  add_change("remove POINT", sentence("take a piece off"), [this](std::string_view point) { editor_->remove(point); });
  add_change("clear", sentence("empty the board"), [this](std::string_view) { editor_->clear(); });
  add_change("reset", sentence("the start position"),
             [this](std::string_view) { editor_->load(make_referee(session_.move_history().variant())->fen()); });
  add_change("turn|side SIDE", sentence("who is to move"), [this](std::string_view side) { editor_->set_mover(side); });
  add_change("fen|board [FEN]", sentence("show the board, or load a FEN"), [this](std::string_view fen) {
    if (!fen.empty()) editor_->load(fen);
  });
  add_change("load GAME", sentence("the last position of a saved game or record"), [this](std::string_view name) {
    const FoundGame found = find_game(session_, name);
    session_.tell_of_damage(found);
    const MoveHistory move_history(found.record);
    if (move_history.variant().game != session_.move_history().variant().game)
      fail("that is a game of {}", game_title(move_history.variant()));
    editor_->load(move_history.referee().fen());
  });
  commands.add("done|play", sentence("check the position and play from it"), [this] { finish_editing(); });
  commands.add("cancel", sentence("back to the game as it was"), [this] {
    editor_.reset();
    session_.show();
  });
  commands.add("help|?", sentence("this list"), [this] { session_.out() << editor_commands_.help(); });
  commands.add("quit|exit", sentence("leave the program"), [this] { has_quit_ = true; });
}

void LocalGame::show_editor() const {
  session_.screen().show(
      {.board = terminal::draw_board(session_.move_history().variant(), editor_->fen(), {session_.style()}),
       .caption = session_.as_line(editor_->fen())});
}

void LocalGame::finish_editing() {
  const Variant variant = session_.move_history().variant();
  const PositionText position{editor_->fen(), {}};
  const Standing standing = standing_of(*referee_at(variant, position, session_.move_history().rules()));
  if (standing.over) fail("there is nothing to play for: {}", standing.ruling);
  begin_afresh(variant, position);
}

}  // namespace yueqi::play
