#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "engine/xiangqi/search/score.h"

namespace yueqi::xiangqi {

class Variation {
 public:
  void clear() { length_ = 0; }
  void assign(Move first, const Variation& rest) {
    moves_[0] = first;
    std::copy_n(rest.moves_.begin(), rest.length_, moves_.begin() + 1);
    length_ = rest.length_ + 1;
  }
  std::span<const Move> moves() const { return {moves_.data(), static_cast<std::size_t>(length_)}; }

 private:
  std::array<Move, max_ply + 1> moves_;
  int length_ = 0;
};

struct RootMove {
  explicit RootMove(Move its_move) : move(its_move) { line.assign(move, {}); }

  Move move;
  int order = -infinity;  // the score in the running search, or -infinity if that is only an upper bound
  int score = no_score;   // the last score worth reporting, with its depth and line
  int depth = 0;
  int selective_depth = 0;
  std::uint64_t nodes = 0;
  Variation line;
};

}  // namespace yueqi::xiangqi
