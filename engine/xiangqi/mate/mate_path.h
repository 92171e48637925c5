#pragma once

#include <cstdint>
#include <vector>

#include "engine/xiangqi/board/move_generation.h"
#include "engine/xiangqi/mate/mate_solver.h"

namespace yueqi::xiangqi {

// The line that the mate search is on. Its key names a state: the position and as much of the history as the rules
// can ask about, so that what is proven for a key holds however the state is reached.
class MatePath {
 public:
  struct Mode {
    bool checks_only = false;
    bool counts_no_capture_plies = false;  // else the no-capture limit is disregarded, and states merge far more often
  };

  // What the last move amounts to, unless it mates.
  enum class Arrival : std::uint8_t { open, drawn, barred };

  MatePath(const Game& root, const MateProblem& problem);

  void start_at_root(Mode mode);
  // Continues from a state for which is_bare() held.
  void start_at(const Position& position);

  const Game& game() const { return game_; }
  int ply() const { return static_cast<int>(steps_.size()) - 1; }
  std::uint64_t key() const { return steps_.back().key; }
  std::uint64_t likely_key_after(Move move) const { return game_.position().key_after(move) ^ salt_; }
  bool attacker_to_move() const { return game_.position().side_to_move() == attacker_; }
  // Whether the rules cap checks in a row, so that a move of the attacker can be barred too.
  bool caps_checks() const { return rules_.repetition == RepetitionRule::sky; }
  // Whether the position alone makes up the state.
  bool is_bare() const { return key() == (game_.position().key() ^ salt_); }

  // The moves that the problem allows, barred checks included.
  MoveList moves() const;

  void make(Move move);
  void unmake() {
    game_.unmake();
    steps_.pop_back();
  }

  Arrival arrival() const;
  // Whether this state stood on the path before.
  bool repeats() const;

 private:
  struct Step {
    std::uint64_t key;
    int run;  // the positions so far in an unbroken, reversible series of checks by the defender
    std::array<CheckRun, 2> checks{};  // of each side, where the rules cap them
  };

  int run_before_root() const;
  void add_check_runs(const std::array<CheckRun, 2>& checks);

  const Game& root_;
  const MateProblem& problem_;
  Side attacker_;
  std::vector<std::uint64_t> seen_twice_;  // before the search; a further visit would end the game

  Mode mode_;
  Rules rules_;  // the problem's, less what the mode disregards
  std::uint64_t salt_ = 0;
  bool from_root_ = true;
  Game game_;
  std::vector<Step> steps_;
};

}  // namespace yueqi::xiangqi
