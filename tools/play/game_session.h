#pragma once

#include <iosfwd>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/base/file_lock.h"
#include "tools/display/style.h"
#include "tools/display/wording.h"
#include "tools/play/commands.h"
#include "tools/play/history.h"
#include "tools/play/man_picker.h"
#include "tools/play/move_history.h"
#include "tools/play/screen.h"
#include "tools/play/seats.h"

namespace yueqi::play {

// What every kind of game has: the move history, its display, and the file that follows it move by move.
class GameSession {
 public:
  GameSession(History history, terminal::Style style, terminal::Notation notation, std::ostream& out);

  MoveHistory& move_history() { return move_history_; }
  const MoveHistory& move_history() const { return move_history_; }
  const History& history() const { return history_; }
  terminal::Style style() const { return style_; }
  Screen& screen() const { return screen_; }
  std::ostream& out() const { return screen_.out(); }
  terminal::Notation notation() const { return notation_; }
  // Of the record files that are loaded. Saved games are UTF-8.
  const std::string& encoding() const { return encoding_; }
  void set_encoding(std::string encoding) { encoding_ = std::move(encoding); }

  // Throws Error, and then keeps the old game. If its name is that of an automatic save, the game goes on in that file,
  // unless that is damaged or read-only. The file is locked until close(), and refused if another program has it.
  void open(const FoundGame& found);
  void seat(Seating seating) { seating_ = std::move(seating); }
  const Seating& seating() const { return seating_; }
  // The seats taken at this keyboard.
  std::vector<bool> people() const { return people_of(seating_); }
  bool person_to_move() const;
  // Turns the board so that a lone person's pieces are at the bottom.
  void face_person();

  // Any text as one line for the screen.
  std::string as_line(std::string_view text, std::string_view colour = {}) const;
  void say(std::string_view text, std::string_view colour = {}) const;
  void say(const Sentence& text, std::string_view colour = {}) const;
  void warn(const Sentence& text) const;
  void tell_of_damage(const FoundGame& found) const;
  // The board and how the game stands. In checkers, the men are labelled if `picking`.
  void show(bool picking) const;
  void show() const { show(person_to_move() || is_in_variation()); }
  // Unless empty, the board has this below it in place of how the game stands.
  void set_status(std::string text) { status_ = std::move(text); }
  // Tells who has each seat, which a fixed board shows beside it.
  void show_seats() const;
  // A legal move of the current position, in the chosen notation and in coordinates.
  std::string move_text(const std::string& move) const;
  // How to enter a move, and the commands, in the language of standard output.
  void show_help(const Commands& commands) const;

  // The legal move that a line spells or completes. Nothing if it only picked a man or put it back. Throws Error.
  std::optional<std::string> read_move(std::string_view line);
  // Plays, saves and shows a legal move, as the referee spells it. In a variation it is added to the notes.
  void play(std::string_view move);
  // Call after any other change to the move history.
  void changed();
  // The same after a change that leaves the position alone, and a picked man in the hand.
  void save();
  void drop_man() { picker_.drop(); }
  // From now on a change that would cut moves from the game's file goes to a new file.
  void protect_file() { is_protected_ = true; }

  // While a variation is on the board, move_history() is its line, and the game waits aside. `argument` is empty, or
  // the number of a variation that starts here, or moves to add. Throws Error.
  void enter_variation(std::string_view argument);
  bool is_in_variation() const { return game_aside_.has_value(); }
  // Removes the move that led here from the notes, with all that follows it. Throws Error if the game has that move.
  void cut_variation();
  void leave_variation();

  // board, flip and notation.
  void add_display_commands(Commands& commands);
  // Those, and players, moves, comment, uncomment, save, export, list and delete.
  void add_commands(Commands& commands);
  // The saved game that a name, or a number in the last list, stands for.
  std::string saved_name(std::string_view argument) const;
  // Tells where the game is, or prints it if it could not be saved.
  void close();

 private:
  Record saved() const;
  void write_own_file(const Record& game);
  void leave_file();
  void save_as(std::string_view argument);
  void export_to(std::string_view file) const;
  void list(std::string_view argument);
  void remove(std::string_view argument);
  void add_move(std::string_view move);
  void list_moves() const;

  const MoveHistory& game() const { return game_aside_ ? *game_aside_ : move_history_; }
  std::vector<std::vector<std::string>> variations() const;
  std::string notes_text() const;
  void show_notes() const;
  void comment(std::string_view text);
  void remove_comment();
  void trim_notes();
  void follow(PositionText line);
  void add_variation(const PositionText& line);

  History history_;
  terminal::Style style_;
  terminal::Notation notation_;
  mutable Screen screen_;
  std::string encoding_;

  MoveHistory move_history_{Record()};
  std::optional<MoveHistory> game_aside_;
  // The tags that the game was opened with, and its comments and variations. It has only moves that lead to these.
  Record notes_;
  std::vector<std::string> opened_moves_;
  Seating seating_ = Seating(2);
  std::string status_;
  bool flipped_ = false;
  ManPicker picker_;

  std::string file_name_;           // of the automatic save; empty before the first
  std::unique_ptr<FileLock> lock_;  // on that file
  Record in_file_;
  bool is_protected_ = false;
  bool is_unsaved_ = false;
  std::string own_name_;                      // what `save` called this game, and may write again
  std::filesystem::file_time_type own_time_;  // unless the file has changed since
  std::vector<std::string> listed_;
};

}  // namespace yueqi::play
