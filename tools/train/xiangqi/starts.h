#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/base/random.h"
#include "engine/xiangqi/rules/game.h"

namespace yueqi::training {

// One to three attackers against no more, with any guards. The game may be over there.
xiangqi::Position random_ending(Random& random);

// A random move, unless the one drawn loses material at once.
std::optional<xiangqi::Move> random_safe_move(const xiangqi::Position& position, Random& random);

// Varied positions for self-play games to start from.
class Starts {
 public:
  struct Start {
    xiangqi::Position position;
    bool may_be_lopsided;
    bool is_middlegame = false;  // the game is broken off once it is one no longer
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
