// Why a marked move is bad, as far as its lines show it.
#pragma once

#include <string_view>

#include "tools/analysis/review.h"

namespace yueqi::review {

struct Harm {
  std::string_view key;  // for scripts, such as "loses-rook"
  Sentence words;
};

Harm harm_of(const MoveReview& review);

}  // namespace yueqi::review
