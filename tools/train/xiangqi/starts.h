#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "engine/base/random.h"
#include "engine/xiangqi/rules/game.h"

namespace yueqi::training {

// One to three attackers against no more, with any guards. The game may be over there.
xiangqi::Position random_ending(Random& random);

// So many times in a hundred. With 0 it draws no number, so a seed's other choices stay as they are.
inline bool happens(int percent, Random& random) { return percent > 0 && std::cmp_less(random.below(100), percent); }

// A random move, unless the one drawn loses material at once.
std::optional<xiangqi::Move> random_safe_move(const xiangqi::Position& position, Random& random);

// Varied positions for self-play games to start from.
class Starts {
 public:
  struct Start {
    xiangqi::Position position;
    bool may_be_lopsided;
    bool is_middlegame = false;
    bool stops_with_middlegame = false;
  };

  // Each line is a game in ICCS moves, after an optional `FEN moves` or result. Throws Error.
  static Starts parse(std::string_view bytes);
  // Without a file there are no master games.
  static Starts load(const std::string& file);

  // One in ten is a random ending. The rest follow a master line for a while, or none, and then play random moves.
  // The game may be over there.
  Start pick(Random& random) const;
  // Follows a master line, or none, while most pieces are left, and then makes a few moves that lose nothing at once.
  Start pick_middlegame(Random& random) const;

 private:
  struct Line {
    std::string fen;  // empty for the start position
    std::vector<xiangqi::Move> moves;
  };

  std::vector<Line> lines_;
};

}  // namespace yueqi::training
