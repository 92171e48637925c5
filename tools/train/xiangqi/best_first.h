// A search for self-play that costs a few dozen evaluations a move.
//
// It keeps one tree for the whole game and only lengthens the best line, so the work that checks one move also chooses
// the next. Other moves are looked at only as far as it takes to show that they are not the best.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "engine/xiangqi/rules/outcome.h"
#include "engine/xiangqi/search/evaluator.h"
#include "tools/train/xiangqi/shard.h"

namespace yueqi::training {

class BestFirst {
 public:
  // The best line is followed for `plies`.
  BestFirst(std::shared_ptr<const xiangqi::Network> network, int plies);

  void forget();
  // The game must not be over. If the last choice was played, its tree is used again.
  PlayedGame::Ply choose(const xiangqi::Game& game);

 private:
  // What a branch's score rests on. From 1 up it is the length of a line that ends in a quiescence search.
  enum Depth : std::int8_t { guessed = -1, evaluated = 0, solved = 127 };

  struct Branch {
    xiangqi::Move move;
    std::int16_t score;  // for the side that moves; mates count from the start of the game
    std::int16_t eval;   // after the move, for the other side; no_score in check
    std::int8_t depth;
    std::uint8_t branch_count;
    std::int32_t first_branch;  // 0 until the position after the move has been expanded
  };

  // What a quiet move did to the evaluation when it was last tried.
  struct Gain {
    std::int16_t points;
    std::int16_t ply;  // of the game, from 1; 0 for never
  };

  int deepen(int parent, int depth);
  void expand(int parent);
  int guess(xiangqi::Move move, int eval, bool attacked, int rating);
  int most_promising(int parent, int depth) const;
  void look_closer(int at, int eval_before);
  int quiesce(int alpha, int beta, int eval, int plies_left);
  int evaluate();
  void make(xiangqi::Move move);
  void unmake();
  Gain& gain_of(xiangqi::Move move);

  int plies_;
  bool has_ratings_;
  xiangqi::Rules rules_;
  xiangqi::Evaluator evaluator_;
  xiangqi::Game game_;
  std::vector<Branch> branches_;
  int root_ = 0;  // the branch that led to the game's position
  std::array<std::array<std::array<Gain, xiangqi::point_count>, xiangqi::point_count>, 2> gains_{};
};

}  // namespace yueqi::training
