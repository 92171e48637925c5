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

constexpr int largest_bias = 12'000;

struct RootMove {
  explicit RootMove(Move its_move) : move(its_move) { line.assign(move, {}); }

  int biased(int plain) const { return is_decisive(plain) ? plain : std::clamp(plain + bias, -most, most); }
  // The reverse, for the bounds of a window.
  int unbiased(int bound) const { return is_decisive(bound) ? bound : std::clamp(bound - bias, -most, most); }

  static constexpr int most = rule_win_score - max_ply - 2;

  Move move;
  int bias = 0;           // added to a score that is not decisive, wherever moves are compared
  int order = -infinity;  // the biased score in the running search, or -infinity if that is only an upper bound
  int score = no_score;   // the last score worth reporting, with its depth and line
  bool is_lower_bound = false;
  int depth = 0;
  int selective_depth = 0;
  std::uint64_t nodes = 0;
  Variation line;
};

}  // namespace yueqi::xiangqi
