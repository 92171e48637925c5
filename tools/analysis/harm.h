// Why a marked move is bad, as far as its lines show it.
#pragma once

#include <string_view>

#include "tools/analysis/review.h"

namespace yueqi::review {

struct Harm {
  std::string_view key;  // for scripts, such as "loses-rook"
  Sentence words;
};

Harm xiangqi_harm(const MoveReview& review);
Harm star_harm(const InputGame& game, const MoveReview& review);

inline Harm harm_of(const InputGame& game, const MoveReview& review) {
  return game.is_on_star() ? star_harm(game, review) : xiangqi_harm(review);
}

}  // namespace yueqi::review
