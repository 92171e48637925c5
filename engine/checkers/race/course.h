#pragma once

#include <array>
#include <span>
#include <vector>

#include "engine/checkers/rules/move_generation.h"

namespace yueqi::checkers {

// Moves of one army, one after another.
using Plan = std::vector<Move>;

// One army's way to its goal if nobody else moves. The board is turned so that the army starts at the top, which
// lets one table and one search serve every corner.
class Course {
 public:
  Course(const Position& position, const Rules& rules, Army army);

  // Between the real board and the turned one.
  Move turned(Move move) const { return make_move(star.view[army_][origin(move)], star.view[army_][target(move)]); }
  Move unturned(Move move) const { return make_move(from_view(army_, origin(move)), from_view(army_, target(move))); }

  const CellSet& start() const { return start_; }
  int army_size() const { return army_size_; }
  // No other army is on the board.
  bool is_alone() const { return obstacles_.empty(); }
  // A full army is alone, and has not left home.
  bool is_transfer() const { return is_alone() && start_ == star.goal[Army::four]; }

  MoveList moves_from(const CellSet& men) const;
  // At least this many moves remain: 0 exactly when the army has finished.
  int fewest_moves_from(const CellSet& men) const;
  // Whether the plan is legal from the start and finishes with its last move.
  bool is_solved_by(std::span<const Move> plan) const;

 private:
  Rules rules_;
  Army army_;
  CellSet start_;
  CellSet obstacles_;
  int army_size_;
  int room_ = full_army;  // the cells of the goal that no other army holds
};

inline CellSet moved(CellSet men, Move move) {
  men.toggle(origin(move));
  men.toggle(target(move));
  return men;
}

// No other army has a man level with or ahead of this army's hindmost, except in the side corners.
bool has_clear_run(const Position& position, Army army);

}  // namespace yueqi::checkers
