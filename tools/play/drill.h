#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "tools/play/game_session.h"
#include "tools/play/puzzles.h"

namespace yueqi::play {

// Asks for the moves of each puzzle in turn, and keeps a tally. Nothing is saved.
class Drill {
 public:
  // Shows the first puzzle; there must be one.
  Drill(GameSession& session, std::vector<Puzzle> puzzles);
  Drill(const Drill&) = delete;
  Drill& operator=(const Drill&) = delete;

  // Throws Error for a line that is no legal move or command, which does not count as a try.
  void enter(std::string_view line);
  bool has_quit() const { return has_quit_; }
  static std::string prompt() { return "> "; }
  void say_tally() const;

 private:
  enum class Mark : std::uint8_t { untried, helped, solved, solved_with_help, missed };

  void pose(std::size_t at);
  void try_move(const std::string& move);
  void hint();
  void finish(Mark mark);
  void go_on();
  bool is_open(std::size_t at) const { return marks_[at] <= Mark::helped; }

  GameSession& session_;
  std::vector<Puzzle> puzzles_;
  std::vector<Mark> marks_;  // only the first finish of a puzzle counts
  std::size_t at_ = 0;
  Commands commands_;
  bool has_quit_ = false;
};

}  // namespace yueqi::play
