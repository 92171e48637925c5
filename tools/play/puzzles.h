// Positions to drill, from any record file.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/sentence.h"
#include "protocol/games/variant.h"

namespace yueqi::play {

struct Puzzle {
  enum class Goal : std::uint8_t { unstated, win, save };

  Variant variant;
  RuleSettings rules;
  PositionText solution;         // its first move is the key
  bool asks_every_move = false;  // of the solver, each of which is the only one
  Goal goal = Goal::unstated;
  std::string title;
  std::string comment;  // on the key
  std::string sequel;   // the comment on the last move
};

// Every game that has a move. Says why it leaves out any other, and throws Error if none is left.
std::vector<Puzzle> read_puzzles(std::string_view bytes, std::string_view encoding,
                                 const std::function<void(const Sentence&)>& warn);

}  // namespace yueqi::play
