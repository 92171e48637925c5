// The display. game_session_files.cpp has the saving.
#include "tools/play/game_session.h"

#include <algorithm>
#include <ostream>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "tools/console/language.h"
#include "tools/console/printable.h"
#include "tools/display/board_view.h"
#include "tools/play/chinese_words.h"
#include "tools/play/roster.h"
#include "tools/play/turns.h"

namespace yueqi::play {

namespace ink = terminal::ink;

GameSession::GameSession(History history, terminal::Style style, terminal::Notation notation, std::ostream& out)
    : history_(std::move(history)), style_(style), notation_(notation), screen_(out) {}

bool GameSession::person_to_move() const {
  const int seat = move_history_.referee().seat_to_move();
  return seating_[seat].is_here() && !has_left(move_history_, seating_, seat);
}

void GameSession::face_person() {
  flipped_ = false;
  if (std::ranges::count_if(seating_, &Occupant::is_here) != 1) return;
  const std::string name = move_history_.referee().seat_name(
      static_cast<int>(std::ranges::find_if(seating_, &Occupant::is_here) - seating_.begin()));
  flipped_ = name == "Black" || name == "Army 1" || name == "Army 2" || name == "Army 6";
}

std::string GameSession::as_line(std::string_view text, std::string_view colour) const {
  return style_.paint(printable(text), colour) + '\n';
}

void GameSession::say(std::string_view text, std::string_view colour) const {
  out() << as_line(text, colour) << std::flush;
}

void GameSession::say(const Sentence& text, std::string_view colour) const { say(for_output(text), colour); }

void GameSession::warn(const Sentence& text) const { say(sentence("Warning: {}", text), ink::warning); }

void GameSession::tell_of_damage(const FoundGame& found) const {
  for (const Sentence& warning : found.warnings) warn(warning);
  if (!found.note.empty()) say(sentence("Note: {}", found.note));
}

void GameSession::show(bool picking) const {
  const Referee& referee = move_history_.referee();
  const Standing standing = move_history_.standing();
  picking = picking && traits_of(move_history_.variant()).picks_moves && !referee.verdict().over;
  terminal::BoardView view{style_, flipped_};
  Frame frame;
  if (screen_.is_fixed()) {
    const std::vector<RecentMove> recent = recent_moves(move_history_, seating_, notation_);
    for (const RecentMove& move : recent) view.trails.push_back(move.trail);
    frame.panel = roster_panel(move_history_, seating_, recent, style_);
  }
  int last = move_history_.step();
  while (last > 0 && move_history_.is_pass(last - 1)) --last;
  if (last > 0) view.last_move = move_history_.whole_line().moves[last - 1];
  if (picking && !standing.over) view.labels = picker_.labels(referee);
  frame.board = draw_board(move_history_.variant(), referee.fen(), view);
  if (is_in_variation()) {
    frame.caption = as_line(
        tr("Step {} of {} in a variation; `main` returns to the game", move_history_.step(), move_history_.length()),
        ink::faint);
  } else if (move_history_.step() < move_history_.length()) {
    frame.caption = as_line(tr("Step {} of {}", move_history_.step(), move_history_.length()), ink::faint);
  }
  frame.caption += as_line(status_.empty() ? named_standing(move_history_, seating_) : status_,
                           standing.over ? ink::warning : ink::bold) +
                   notes_text();
  if (!view.labels.empty()) frame.caption += as_line(picker_.question(referee));
  screen_.show(std::move(frame));
}

void GameSession::show_seats() const {
  if (screen_.is_fixed()) return show();
  say(roster_line(move_history_, seating_));
}

std::string GameSession::move_text(const std::string& move) const {
  const std::string written =
      terminal::write_moves(move_history_.variant(), move_history_.referee().fen(), {&move, 1}, notation_).front();
  return written == move ? move : formatted("{} ({})", written, move);
}

void GameSession::show_help(const Commands& commands) const {
  out() << for_output(looked_up(traits_of(move_history_.variant()).move_help)) << commands.help();
}

std::optional<std::string> GameSession::read_move(std::string_view line) {
  if (line.empty()) {
    if (!picker_.holds_man()) return std::nullopt;
    picker_.drop();
    show(true);
    return std::nullopt;
  }
  const GameTraits& traits = traits_of(move_history_.variant());
  if (traits.picks_moves && line.size() == 1) {
    std::optional<std::string> move = picker_.press(line[0], move_history_.referee());
    if (!move) show(true);
    return move;
  }
  const std::optional<std::string> move = traits.typed_move(line);
  if (!move) fail("{} is neither a move nor a command; `help` lists them", quote(line));
  return traits.play_typed(*move_history_.referee().clone(), *move, notation_);
}

void GameSession::play(std::string_view move) {
  const Referee& referee = move_history_.referee();
  const Sentence mover = seat_label(seating_, referee.seat_to_move(), referee);
  const std::string text = move_text(std::string(move));
  const int step = move_history_.step() + 1;
  add_move(move);
  if (!is_in_variation()) withdraw_resignations(seating_, step);
  while (move_history_.must_pass()) add_move("pass");
  changed();
  // A fixed board has the moves beside it.
  if (!screen_.is_fixed())
    say(move == "resign" ? sentence("{}. {} leaves the board", step, mover)
                         : sentence("{}. {} plays {}", step, mover, text));
  show();
}

void GameSession::add_move(std::string_view move) {
  if (!is_in_variation()) return move_history_.play(move);
  PositionText line = move_history_.position();
  line.moves.emplace_back(move);
  add_variation(line);
}

void GameSession::changed() {
  picker_.drop();
  save();
}

void GameSession::list_moves() const {
  const PositionText& line = move_history_.whole_line();
  const std::vector<std::string> moves =
      terminal::write_moves(move_history_.variant(), line.fen, line.moves, notation_);
  if (moves.empty()) return say(sentence("No move has been played."));
  const int per_row = move_history_.referee().seat_count() % 3 == 0 ? 3 : 4;
  for (int step = 1; step <= move_history_.last_step(); ++step) {
    const std::string text = formatted("{:>4}. {}{}", step, moves[step - 1], step == move_history_.step() ? " <" : "");
    out() << (step % per_row == 0 || step == move_history_.last_step() ? text + '\n' : terminal::padded(text, 17));
  }
}

void GameSession::add_display_commands(Commands& commands) {
  commands.add("board", sentence("show the board"), [this] { show(); });
  commands.add("flip", sentence("turn the board round"), [this] {
    flipped_ = !flipped_;
    show();
  });

  commands.add("notation NAME", sentence("iccs, wxf, chinese, traditional or vietnamese"),
               [this](std::string_view name) {
                 notation_ = vault::parse_notation(plain_word(name));
                 say(sentence("Moves are now written in {} notation.", name));
               });
}

void GameSession::add_commands(Commands& commands) {
  add_display_commands(commands);
  commands.add("players", sentence("who has each seat"), [this] { say(roster_line(move_history_, seating_)); });
  commands.add("moves", sentence("list the moves by step"), [this] { list_moves(); });
  commands.add("comment [TEXT]", sentence("add to the comment on this position, or show it"),
               [this](std::string_view text) { comment(text); });
  commands.add("uncomment", sentence("remove that comment"), [this] { remove_comment(); });
  commands.add("save [NAME]", sentence("keep a copy under a name"), [this](std::string_view name) { save_as(name); });
  commands.add("export FILE", sentence("write the game to a new .pgn, .xqf or .ubb file"),
               [this](std::string_view file) { export_to(file); });
  commands.add("list|history [all]", sentence("list the saved games"),
               [this](std::string_view which) { list(plain_word(which)); });
  commands.add("delete GAME", sentence("delete one, by name or by number in the list"),
               [this](std::string_view game) { remove(game); });
}

}  // namespace yueqi::play
