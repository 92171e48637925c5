#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/base/random.h"
#include "engine/xiangqi/rules/game.h"

namespace yueqi::training {

// Varied positions for self-play games to start from.
class Starts {
 public:
  enum class Family : std::uint8_t {
    opening,     // a master line for a while, and then random moves
    thinned,     // a master game's position after more exchanges than it had
    sharp,       // see sharp_ending()
    ending,      // see random_ending()
    middlegame,  // a master line while most pieces are left
  };

  struct Start {
    xiangqi::Position position;
    int largest_lead;                    // a first score beyond this drops the game
    bool plays_wins_out = false;         // and does not stop once both players call it decided
    bool stops_with_middlegame = false;  // without a result
  };

  // Each line is a game in ICCS moves, after an optional `FEN moves` or result. Throws Error.
  static Starts parse(std::string_view bytes);
  // Without a file, random moves stand in for the master games.
  static Starts load(const std::string& file);

  // `middlegame_percent` of the draws are middlegames. The others are mixed so that about half of their games' plies
  // have four to seven rooks, knights and cannons.
  static Family draw_family(int middlegame_percent, Random& random);
  // The game may be over there.
  Start pick(Family family, Random& random) const;

 private:
  struct Line {
    xiangqi::Position start;
    std::vector<xiangqi::Move> moves;
  };

  xiangqi::Position follow_line(std::size_t plies, int fewest_majors, Random& random) const;

  std::vector<Line> lines_;
};

}  // namespace yueqi::training
