#pragma once

#include "engine/base/sentence.h"
#include "engine/xiangqi/rules/outcome.h"

namespace yueqi::xiangqi {

// What describe() says, in any language.
Sentence ruling(const Outcome& outcome, const Game& game);

}  // namespace yueqi::xiangqi
