#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "tools/console/search_options.h"
#include "tools/play/editor.h"
#include "tools/play/find_game.h"
#include "tools/play/game_session.h"
#include "tools/play/thinker.h"

namespace yueqi::play {

// People at one keyboard, and the engine in the other seats.
class LocalGame {
 public:
  struct Options {
    std::string people;  // as parse_people() takes it; empty for the side to move
    std::string levels;  // as set_levels() takes them; by default a saved game's own, or else usual_level
    std::string names;   // as set_names() takes them
    terminal::SearchOptions search;
    std::uint64_t seed = 0;
    std::optional<RepetitionRule> repetition;  // default: a saved game's own, or else the Asian
    std::optional<int> no_capture_ply_limit;   // default: a saved game's own, or else the rule set's
  };
  // Throws Error for an option that does not fit the game.
  static Seating first_seating(const Options& options, const Record& game);

  // Shows the game, and lets the engine move if it is to. Throws Error.
  LocalGame(GameSession& session, const Options& options, const FoundGame& found);
  LocalGame(const LocalGame&) = delete;
  LocalGame& operator=(const LocalGame&) = delete;

  // Takes one line, and returns when a person is needed again. Throws Error, and then has changed nothing.
  void enter(std::string_view line);
  bool has_quit() const { return has_quit_; }
  std::string prompt() const;

 private:
  void add_game_commands();
  void add_history_commands();
  void add_editor_commands();
  void add_variation_commands();
  void add_browsing_commands(Commands& commands);
  void add_engine_commands(Commands& commands);

  void begin(FoundGame found, Seating seating);
  void begin_loaded(const FoundGame& found, std::string_view people);
  void begin_with_others(const FoundGame& found, std::string_view people);
  void begin_afresh(const Variant& variant, const PositionText& position);
  void begin_at_odds(std::string_view argument);
  void reseat(Seating seating);
  int own_seat() const;

  std::string engine_move();
  void let_engine_move();
  void check_game_goes_on() const;
  void enter_move(std::string_view line);

  bool is_persons_choice(int step) const;
  void undo();
  void redo();
  void browse(int step);
  void hint();
  void swap_sides();
  void offer_draw();
  void answer_draw(bool accepted);
  void resign(std::string_view seat_word);

  void show_editor() const;
  void finish_editing();

  GameSession& session_;
  Options options_;
  Commands commands_;
  Commands editor_commands_;
  Commands variation_commands_;
  Thinker thinker_;
  std::unique_ptr<Editor> editor_;
  bool is_paused_ = false;  // while a person looks through a game, the engine keeps still
  bool draw_offered_ = false;
  bool has_quit_ = false;
};

}  // namespace yueqi::play
