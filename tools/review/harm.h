// Why a marked move is bad, as far as its lines show it.
#pragma once

#include <string_view>

#include "tools/review/review.h"

namespace yueqi::review {

struct Harm {
  std::string_view key;  // for scripts, such as "loses-rook"
  Sentence words;        // with the move that does it
};

Harm xiangqi_harm(const MoveReview& review, vault::Notation notation = vault::Notation::iccs);
Harm star_harm(const Subject& game, const MoveReview& review);

inline Harm harm_of(const Subject& game, const MoveReview& review, vault::Notation notation) {
  return game.traits().board == BoardShape::star ? star_harm(game, review) : xiangqi_harm(review, notation);
}

}  // namespace yueqi::review
